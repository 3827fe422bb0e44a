package report

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/watch"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/selfplay"
)

func TestUsersNamesStayText(t *testing.T) {
	origin := Origin{
		Game: hostile, Command: []string{"sentei", "hand,name=" + hostile, "it's"},
		Settings: []Fact{{hostile, hostile}},
	}
	other := `"><img src=x>&amp;` + "\x00\u202e\xff"
	m, path := pairingOf(t, hostile, other, nil, 1, 4, 2, 1)
	m.Players[0].Forfeits, m.Repeated = 1, 1
	match := render(t, matchPage(selfplay.MatchResult{Pairing: m}, path), origin)
	wantText(t, match.prose, hostile+` is within noise of "><img src=x>&amp;\u0000\u202e`,
		`sentei 'hand,name=`+hostile+`' 'it'\''s'`)
	wantText(t, match.plots, "<script>alert(1)")

	field := render(t, matchPage(selfplay.MatchResult{
		Pairings: []selfplay.Pairing{*m, {}},
		Ratings:  []selfplay.Rating{{Name: hostile, Games: 6}, {Name: "idle"}, {Name: other, Games: 6}},
	}, nil), origin)
	wantText(t, field.prose, hostile+" leads the 2 players")
	wantText(t, field.plots, hostile)

	tuned := selfplay.TuneResult{Pairs: 1, Changes: []selfplay.TuneChange{{Name: hostile, Max: 1}}}
	wantText(t, render(t, tuningPage(tuned, []watch.Point{{Values: []float64{0}}}, nil), Origin{}).prose, hostile)

	training := smallTraining()
	training.Model.Inputs[1].Name, training.Model.Features[0].Inputs[1] = hostile, hostile
	training.Model.Features[0].Name = other
	training.Model.Origin = map[string]string{hostile: other}
	wantText(t, render(t, ForTraining(training), origin).plots, hostile)
}

func TestAReportOpensWithItsAnswerAndWhatToDo(t *testing.T) {
	test := &selfplay.SPRT{Elo1: 50}
	for _, c := range []struct {
		verdict, advice string
		test            *selfplay.SPRT
		times           int
		pairs           []int
	}{
		// Three quarters of the points are 400 log10(3) Elo.
		{"a is stronger than b: +190.8 ± ", "Keep a", nil, 400, []int{4, 2}},
		{"a is weaker than b: -190.8 ± ", "Keep b", nil, 400, []int{0, 2}},
		{"a is within noise of b: +0.0 ± ", "more pairs", nil, 50, []int{1, 3}},
		{"a is within noise of b: +", "more pairs", nil, 1, []int{4}},
		{"or more) Elo at 95%, in 60 games.", "Keep a", nil, 30, []int{4}},
		{"The test of a against b is undecided: so far +0", "to go on", test, 1, []int{2}},
		{
			"passes: the lead of a over b is nearer to 50 than to 0 normalised Elo, at a risk of 5%.", "Keep a", test,
			50, []int{4, 2},
		},
		{
			"fails: the lead of a over b is nearer to 0 than to 50 normalised Elo, at a risk of 5%.", "Keep b", test,
			50, []int{0, 2},
		},
	} {
		m, path := pairingOf(t, "a", "b", c.test, c.times, c.pairs...)
		p := matchPage(selfplay.MatchResult{Pairing: m}, path)
		wantText(t, render(t, p, Origin{}).prose, p.verdict, p.advice)
		if !strings.Contains(p.verdict, c.verdict) || !strings.Contains(p.advice, c.advice) {
			t.Errorf("the answer is %q and %q, want %q and %q", p.verdict, p.advice, c.verdict, c.advice)
		}
	}
}

func TestNoWinnerIsNamedWithoutAResult(t *testing.T) {
	for want, spoil := range map[string]func(*selfplay.Pairing){
		"Unfinished. ":     func(*selfplay.Pairing) {},
		"handicap":         func(m *selfplay.Pairing) { m.Handicap = true },
		"forfeits decide":  func(m *selfplay.Pairing) { m.Forfeited = true },
		"a took twice the": func(m *selfplay.Pairing) { m.Unfair = "a took twice the time" },
	} {
		m, path := pairingOf(t, "a", "b", nil, 400, 4, 2)
		spoil(m)
		p := matchPage(selfplay.MatchResult{Pairing: m}, path).unless(want != "Unfinished. ")
		if !strings.Contains(p.verdict, want) || p.tone == inkGood || strings.Contains(p.advice, "Keep") {
			t.Errorf("the answer is %q and %q, in %s", p.verdict, p.advice, p.tone)
		}
	}
}

func TestSPRTPathRunsFromZeroToTheResultBetweenItsBounds(t *testing.T) {
	m, path := pairingOf(t, "a", "b", &selfplay.SPRT{Elo1: 50, Alpha: 0.05, Beta: 0.1}, 1, 3, 1, 4)
	c := drawingOf[*chart](t, matchPage(selfplay.MatchResult{Pairing: m}, path), "SPRT")
	wantPoints(t, "path", c.points(solidLine, inkOwn), point(0, 0), point(1, path[0].Values[2]),
		point(2, path[1].Values[2]), point(3, *m.LLR))
	wantPoints(t, "upper bound", c.points(dashedLine, inkGood)[:1], point(0, math.Log(0.9/0.05)))
	wantPoints(t, "lower bound", c.points(dashedLine, inkBad)[:1], point(0, math.Log(0.1/0.95)))
}

func TestAMatchOfSingleGamesSpeaksOfNoPairs(t *testing.T) {
	for _, test := range []*selfplay.SPRT{nil, {Elo1: 5}} {
		m, path := pairingOf(t, "a", "b", test, 20, 0, 4)
		m.Singles, m.Openings, m.Effective = true, 5, 30
		page := render(t, matchPage(selfplay.MatchResult{Pairing: m}, path), Origin{})
		if text := fmt.Sprint(page); strings.Contains(text, "pairs") || !strings.Contains(text, "as games came in") {
			t.Errorf("the page says %s", text)
		}
	}
}

func TestRunIsJudgedAgainstHandAtEqualTime(t *testing.T) {
	none, _ := pairingOf(t, "learned", "none", nil, 30, 4, 2)
	nodes, _ := pairingOf(t, "learned", "hand", nil, 30, 1, 3)
	hand, path := pairingOf(t, "learned", "hand", nil, 30, 0, 2)
	matches := []RunMatch{
		{Equal: "time", Pairing: none}, {Equal: "nodes", Pairing: nodes}, {Equal: "time", Pairing: hand},
	}
	p := ForTraining(smallTraining())
	p.describeGames("a.sentei", matches, mainMatch(matches), path)
	text := render(t, p, Origin{})
	wantText(t, text.prose, "At equal time the learned model is weaker than the hand rules: -19",
		"is stronger than the search without pruning", "90%")
	wantText(t, text.plots, "hand, equal nodes", "900k learned", "1.00M opponent", "7.5 learned")

	c := drawingOf[*chart](t, p, "Elo against each")
	ends, dot := c.points(thickLine, inkBad), c.points(dots, inkBad)[0]
	if dot.X != hand.Elo || math.Abs(ends[1].X-ends[0].X-2*hand.Elo95) > 1e-9 ||
		c.points(dots, inkGood)[0].X != none.Elo {
		t.Errorf("%g ± %g is drawn as %v in %v", hand.Elo, hand.Elo95, dot, ends)
	}
	wantPoints(t, "end of the path", drawingOf[*chart](t, p, "Elo against hand").points(dots, inkOwn),
		point(60, hand.Elo))
}

func TestAnEnginesRunHasAVerdictOnlyAtEqualTime(t *testing.T) {
	m, path := pairingOf(t, "mine+model", "mine", nil, 30, 4, 2)
	for equal, want := range map[string]string{"time": "is stronger", "nodes": "No answer", "depth": "No answer"} {
		p := ForTraining(smallTraining())
		p.describeGames("a.sentei", []RunMatch{{Equal: equal, Pairing: m}}, 0, path)
		if timed := equal == "time"; !strings.Contains(p.verdict, want) || (p.tone == inkGood) != timed ||
			strings.Contains(p.advice, "compile it in") != timed {
			t.Errorf("at equal %s: %s %s", equal, p.verdict, p.advice)
		}
	}
}

func TestPapersRunIsJudgedAgainstFutility(t *testing.T) {
	none, _ := pairingOf(t, "paper", "none", nil, 30, 4, 2)
	futility, path := pairingOf(t, "paper", "futility", nil, 30, 0, 2)
	matches := []RunMatch{{Equal: "time", Pairing: none}, {Equal: "time", Pairing: futility}}
	p := ForTraining(smallTraining())
	p.describeGames("a.sentei", matches, mainMatch(matches), path)
	text := render(t, p, Origin{})
	wantText(t, text.prose, "At equal time the paper's model is weaker than futility pruning")
	wantText(t, text.plots, "900k paper", "Elo of the paper's model")
	if strings.Contains(text.plots, "learned") || strings.Contains(text.prose, "adds a match at equal nodes") {
		t.Error("the page describes a run of the preset learned")
	}
}

func TestRunTellsOfItsThresholds(t *testing.T) {
	for want, changes := range map[string][]string{
		"keeps the game's": nil,
		"logit: learned.rest.base -13, learned.rest.slope +4.": {"learned.rest.base -13", "learned.rest.slope +4"},
	} {
		p, err := ForRun(smallTraining(), &Calibration{
			1200, &selfplay.Pairing{Games: 80, Pentanomial: [5]int{10, 0, 20, 0, 10}}, changes,
		}, nil, true)
		if err != nil {
			t.Fatal(err)
		}
		wantText(t, render(t, p, Origin{}).prose, "on 1,200 games", "scored +0.0 ± ", "in 80 more", want)
	}
}

func TestTrainingPlotsItsCurves(t *testing.T) {
	training := smallTraining()
	training.Report.Decisions = []learn.DecisionReport{
		{Decision: "rest", Fitted: true, Measured: 9, Metrics: learn.Metrics{WronglyPruned: 0.03}},
		{Decision: "prune", Fitted: true, Measured: 9, Metrics: learn.Metrics{WronglyPruned: 0.5}},
	}
	// Chess does not use the decision prune, so the headline leaves it out.
	wantText(t, render(t, ForTraining(training), Origin{}).prose, "wrongly prunes 3.0% by the decision rest.",
		"prune, which this game switches off")
	training.Game = new(games.Game)
	p := ForTraining(training)
	// A fifth of the way from 10% to 100%.
	wantText(t, render(t, p, Origin{}).prose, "wrongly prunes 28.0% of the moves that matter, where they prune 40.0%")
	wantText(t, render(t, p, Origin{}).plots, "all rules (nodes saved: 60.0%)", "late-move rule (nodes saved: 25.0%)")
	tradeoff := drawingOf[*chart](t, p, "Wrongly pruned")
	wantPoints(t, "model", tradeoff.points(solidLine, inkOwn), point(0, 0), point(0.5, 0.1), point(1, 1))
	wantPoints(t, "rules", tradeoff.points(dots, inkRival), point(0.6, 0.4), point(0.25, 0.2))
	wantPoints(t, "learning", drawingOf[*chart](t, p, "Learning").points(dots, inkOwn), point(300, 0.8),
		point(900, 0.9))
	wantPoints(t, "calibration", drawingOf[*chart](t, p, "Calibration").points(dots, inkOwn), point(0.001, 0),
		point(0.2, 0.3))

	const want = "&{gap depth [under −8 −8 to 39] [1 2] [[1 -1] [2 -2]]}"
	if got := fmt.Sprint(drawingOf[*heatMap](t, p, "margin")); got != want {
		t.Errorf("the heat map is %s, want %s", got, want)
	}
}

func TestTuningPlotsEachParametersOwnPath(t *testing.T) {
	result := selfplay.TuneResult{Pairs: 2, Changes: []selfplay.TuneChange{
		{Name: "still", Untuned: 5, Tuned: 5, Max: 9}, {Name: "moved", Untuned: 100, Tuned: 120, Max: 600},
	}}
	var path []watch.Point
	for pairs, value := range []float64{100, 130, 115, 999} {
		path = append(path, watch.Point{Pairs: pairs, Values: []float64{5, value}})
	}
	p := tuningPage(result, path, nil)
	wantText(t, render(t, p, Origin{}).prose, "Tuning on 2 pairs changed 1 of 2 parameters, and no match")
	c := p.sections[0].Figures[0].drawing.(*chart)
	wantPoints(t, "path", c.points(solidLine, inkOwn), point(0, 100), point(1, 130), point(2, 115))
	wantPoints(t, "tuned", c.points(dots, inkRival), point(2, 120))
}

func TestSVGPutsAPointAtItsTicks(t *testing.T) {
	c := &chart{x: axis{max: 10}, y: axis{min: 100, max: 200}}
	c.add(solidLine, inkOwn, point(2, 120), point(8, 180))
	svg := string(c.svg(""))
	at := func(pattern string) (x, y float64) {
		match := regexp.MustCompile(pattern).FindStringSubmatch(svg)
		if match == nil {
			t.Fatalf("no %s in %s", pattern, svg)
		}
		x, _ = strconv.ParseFloat(match[1], 64)
		y, _ = strconv.ParseFloat(match[2], 64)
		return x, y
	}
	const tick = `x="([0-9.]+)" y="([0-9.]+)"[^>]*>%s<`
	x, y := at(`line own[^>]*L([0-9.]+) ([0-9.]+)"`)
	left, _ := at(fmt.Sprintf(tick, "8"))
	_, baseline := at(fmt.Sprintf(tick, "180"))
	_, lower := at(fmt.Sprintf(tick, "120"))
	if math.Abs(x-left-3.3) > 1 || math.Abs(baseline-y-4) > 2 || lower <= baseline {
		t.Errorf("the point is at %g, %g, and its ticks start at %g and stand on %g", x, y, left, baseline)
	}
}

func TestSaveReplacesOnlyItsOwnReport(t *testing.T) {
	dir := t.TempDir()
	save := func(model string) (string, error) {
		training := smallTraining()
		training.Path = filepath.Join(dir, model)
		path, err := ForTraining(training).Save(dir, Origin{})
		return filepath.Base(path), err
	}
	for _, step := range [][2]string{{"a", FileName}, {"b", "b." + FileName}, {"a", FileName}, {"b", "b." + FileName}} {
		if got, err := save(step[0]); got != step[1] || err != nil {
			t.Fatalf("the report of %s is %s, want %s; error %v", step[0], got, step[1], err)
		}
	}
	users := filepath.Join(dir, "c."+FileName)
	if err := os.WriteFile(users, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := save("c")
	if kept, _ := os.ReadFile(users); err == nil || string(kept) != "mine" {
		t.Errorf("saving over a user's file returned %v, and left %.20q", err, kept)
	}
}
