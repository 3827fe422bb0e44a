package blunder

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/lab/training"
)

func source(t *testing.T, text string) training.Source {
	return records.Read(t.Context(), chess.Game(), []string{"-"}, records.Options{Stdin: strings.NewReader(text)})
}

func parse(t *testing.T, text string) (list []Game) {
	for g, err := range source(t, text) {
		list = append(list, Game{must(g, err)})
	}
	return list
}

func evalIn(comment string) float64 {
	return training.Evals(games.Record{Moves: make([]games.Move, 1), Comments: []string{comment}})[1]
}

func TestComments(t *testing.T) {
	for comment, want := range map[string]string{
		"[%eval 0.17] [%clk 0:05:00]":              "17 300",
		"(0.2 → 0.9) Blunder. [%eval -1.5,22]":     "-150 NaN",
		"[%clk 1:02:03.5][%eval #-3]":              "-1000 3723.5",
		"[%eval 55.1] [%clkc 18179]":               "1000 181.79",
		"[%eval #0] [%clk 0:00:00]":                "NaN 0",
		"[%eval inf] [%clk -0:01] [%evaluation 3]": "NaN NaN",
		"[%eval 3": "NaN NaN",
	} {
		if got := fmt.Sprint(evalIn(comment), clockIn(comment)); got != want {
			t.Errorf("%s gives %s, want %s", comment, got, want)
		}
	}
}

func FuzzComments(f *testing.F) {
	f.Add("[%eval #-3] [%clk 0:05:00] [%clkc 1e8]")
	f.Fuzz(func(t *testing.T, comment string) {
		if eval, clock := evalIn(comment), clockIn(comment); math.Abs(eval) > 1000 || clock < 0 ||
			math.IsInf(clock, 0) {
			t.Errorf("eval %v, clock %v", eval, clock)
		}
	})
}

func TestCommentsStayWithTheirGame(t *testing.T) {
	list := parse(t, "1. e4 {a} e5 (1... c5 {b}) {c} *\n\n[Event \"bad\"]\n\n1. e4 {d} e4 *\n\n"+
		chess.Game().Start().String()+"\n\n1. d4 {e} *\n")
	var got []string
	for _, g := range list {
		got = append(got, strings.Join(g.Comments, ""))
	}
	if strings.Join(got, "|") != "ac||e" {
		t.Errorf("comments %q", got)
	}
}

func TestFilters(t *testing.T) {
	var text strings.Builder
	for i, tags := range [][4]string{
		{"ann", "1100", "2000", "180+0"}, {"ann", "1999", "?", "120+2"}, {"ann", "1500", "1500", "40/7200:3600"},
		{"ann", "1500", "1099", "?"},
		{"bo", "1500", "1500", "120+1"}, {"bo", "1500", "1500", "-"}, {"bo", "1500", "1500", "1/86400"},
		{"bo", "1099", "2000", "300+0"},
	} {
		fmt.Fprintf(&text, "[White %q]\n[WhiteElo %q]\n[BlackElo %q]\n[TimeControl %q]\n\n1. %c3 {[%%eval 0]} *\n\n",
			tags[0], tags[1], tags[2], tags[3], 'a'+i)
	}
	text.WriteString("[WhiteElo \"1500\"]\n\n1. e4 *\n\n[WhiteElo \"1500\"]\n\n1. a3 {[%eval 0]} *\n")
	s := newSelector(Options{PlayerGames: 2})
	var sides [][2]bool
	for _, g := range parse(t, text.String()) {
		if c, ok := s.choose(g); ok {
			sides = append(sides, c.sides)
		}
	}
	c := s.census
	if got := fmt.Sprint(sides, c.Speed, c.Rating, c.Capped, c.Unscored,
		c.Duplicates); got != "[[true false] [true false] [false true]] 3 1 1 1 1" {
		t.Errorf("got %s", got)
	}
}

const (
	opening = "[WhiteElo \"1400\"]\n[BlackElo \"1450\"]\n[TimeControl \"300+0\"]\n[UTCTime \"12:30:00\"]\n%s\n\n" +
		"1. e4 {[%%eval 0.2] [%%clk 0:05:00]} e5 {[%%eval 0.3] [%%clk 0:05:00]} 2. " +
		"Qh5 {[%%eval -0.2] [%%clk 0:04:50]} " +
		"Nc6 {[%%eval -0.1] [%%clk 0:04:00]} 3. Bc4 {[%%eval -0.3] [%%clk 0:04:45]} %s\n"
	defended = "g6! {[%eval -0.3] [%clk 0:03:59]} 4. Qf3 {[%eval -0.4] [%clk 0:04:00]} 0-1"
	mated    = "Nf6?? $4 {Blunder. [%eval #1] [%clk 0:00:01]} 4. Qxf7# {[%clk 0:04:44]} 1-0"
)

// samplesOf returns a sample for each move that has a label.
func samplesOf(t *testing.T, text string) []*sample {
	o := DefaultOptions()
	o.KeepSound = 1
	d := must(collect(t.Context(), chess.Game(), source(t, text), newScout(chess.Game(), rootDepth), o))
	return append(d.known(), d.test...)
}

func TestNoFeatureSeesTheMoveOrWhatFollows(t *testing.T) {
	sound := samplesOf(t, fmt.Sprintf(opening, `[Result "0-1"] [Termination "Time forfeit"] [BlackRatingDiff "+9"]`,
		defended))[4]
	lost := samplesOf(t, fmt.Sprintf(opening, `[Result "1-0"] [BlackRatingDiff "-9"]`, mated))
	if len(lost) != 6 || countErrors(lost) != 1 || !lost[4].isError || sound.isError || sound.played == lost[4].played {
		t.Fatalf("%d samples with %d errors", len(lost), countErrors(lost))
	}
	if a, b := fmt.Sprint(sound.row, sound.menu), fmt.Sprint(lost[4].row, lost[4].menu); a != b {
		t.Errorf("the features differ:\n%s\n%s", a, b)
	}
	wantFeatures(t, sound, map[string]string{
		"clock": "240", "share of the clock left": "80", "hour of the day": "12.5", "rating": "1450",
		"opponent's rating": "1400",
		"evaluation":        "30", "evaluation -1": "10", "evaluation -4": "-20", "move number": "3",
		"legal moves": "28", "lost by the mover's earlier move, by the engine": "0.918547",
	})
}

func TestUnknownClocksAreNotZero(t *testing.T) {
	s := samplesOf(t, "[WhiteElo \"1400\"]\n\n1. e4 {[%eval 0.2]} e5 {[%eval 0.3]} 2. Nf3 {[%eval 0.2]} *\n")[0]
	wantFeatures(t, s, map[string]string{
		"clock": "NaN", "share of the clock left": "NaN", "opponent's rating": "NaN", "evaluation -2": "NaN",
	})
}

func wantFeatures(t *testing.T, s *sample, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for i, f := range features() {
		got[f.name] = fmt.Sprint(s.row[i])
	}
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s is %s, want %s", name, got[name], want[name])
		}
	}
}
