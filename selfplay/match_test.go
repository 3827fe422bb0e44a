package selfplay

import (
	"encoding/json"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/journal/matchlog"
)

func TestAMatchIsTheSameWhateverTheJobs(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		alone := cheapMatch(t, 6, "hand", "none")
		many, reseeded := alone, alone
		alone.Dir, many.Dir, many.Jobs, reseeded.Seed = t.TempDir(), t.TempDir(), 5, 2
		want, _ := playMatch(t, game, alone)
		got, _ := playMatch(t, game, many)
		if timeless(t, got) != timeless(t, want) ||
			timelessGames(t, game, many.Dir) != timelessGames(t, game, alone.Dir) {
			t.Errorf("%s: five jobs give\n%vand one gives\n%v", game.Name, got, want)
		}
		if other, _ := playMatch(t, game, reseeded); timeless(t, other) == timeless(t, want) {
			t.Errorf("%s: the seed changes nothing", game.Name)
		}
		wantAgreement(t, game, many.Dir, got)

		const bookPlies = 8 // No generated opening is shorter.
		saved := savedGames(t, game, alone.Dir)
		if len(saved) != 12 || saved[2].Players != [2]string{"hand", "none"} ||
			saved[3].Players != [2]string{"none", "hand"} ||
			!slices.Equal(saved[2].Moves[:bookPlies], saved[3].Moves[:bookPlies]) {
			t.Fatalf("%s: the games are not colour-swapped pairs", game.Name)
		}
		notes := saved[0].Notes
		if last := notes[len(notes)-1]; !notes[0].Book || last.Book || !last.Scored || last.Nodes == 0 ||
			got.Players[0].Depth == 0 {
			t.Errorf("%s: the first note is %+v and the last %+v", game.Name, notes[0], last)
		}
	}
}

func TestAnSPRTStopsAtItsFirstVerdict(t *testing.T) {
	for _, c := range []struct {
		first, second, model, verdict string
	}{{"hand,nodes=700", "hand,depth=1", "", "H1"}, {"hand,depth=1", "hand,nodes=700", "logistic", "H0"}} {
		o := cheapMatch(t, 0, c.first, c.second)
		o.SPRT, o.Dir, o.Jobs = &SPRT{Elo1: 150, Model: c.model}, t.TempDir(), 4
		var verdicts []string
		o.Standing = func(r MatchResult) { verdicts = append(verdicts, r.Verdict) }
		result, _ := playMatch(t, chess.Game(), o)
		if result.Verdict != c.verdict || slices.Index(verdicts, c.verdict) != len(verdicts)-1 {
			t.Fatalf("verdicts %q, want %s at the end\n%v", verdicts, c.verdict, result)
		}
		wantAgreement(t, chess.Game(), o.Dir, result)
		if again, _ := playMatch(t, chess.Game(), o); timeless(t, again) != timeless(t, result) {
			t.Errorf("a decided match went on:\n%v", again)
		}
		o.Dir, o.Jobs = "", 1
		if alone, _ := playMatch(t, chess.Game(), o); timeless(t, alone) != timeless(t, result) {
			t.Errorf("one job gives\n%vand four give\n%v", alone, result)
		}
	}
}

func TestEveryPairEvenGivesFiniteNumbers(t *testing.T) {
	o := cheapMatch(t, 10, "hand", "hand")
	o.SPRT = &SPRT{Elo1: 5}
	result, _ := playMatch(t, chess.Game(), o)
	if result.Pentanomial != [5]int{2: 10} || result.Elo != 0 || result.Players[1].Name != "hand#2" {
		t.Errorf("a player against itself:\n%v", result)
	}
	// The encoder refuses NaN and infinity.
	if _, err := json.Marshal(result); err != nil {
		t.Error(err)
	}
}

func TestTheTableSaysWhatIsNoise(t *testing.T) {
	for counts, want := range map[[5]int]string{
		{0, 0, 0, 0, 3}:      "within noise",
		{0, 0, 6, 4, 0}:      "within noise",
		{10, 20, 40, 22, 12}: "within noise",
		{5, 10, 40, 30, 15}:  "is stronger",
		{15, 30, 40, 10, 5}:  "is weaker",
	} {
		wantPhrases(t, MatchResult{Pairing: NewPairing(counts)}.String(), want)
	}
	few := NewPairing([5]int{3: 2})
	for _, result := range []MatchResult{{Pairing: few}, {Pairings: []Pairing{*few}}} {
		if text := result.String(); !strings.Contains(text, "+190.3 (-") || !strings.Contains(text, "within noise") {
			t.Errorf("want the ends of a wide interval for two pairs:\n%s", text)
		}
	}
}

func TestTournaments(t *testing.T) {
	for gauntlet, pairings := range map[bool]int{false: 3, true: 2} {
		o := cheapMatch(t, 4, "hand,depth=1,name=weak", "hand,nodes=2000,name=strong", "hand,name=middling")
		o.Gauntlet, o.Dir, o.Jobs = gauntlet, t.TempDir(), 2
		result, _ := playMatch(t, chess.Game(), o)
		if result.Pairing != nil || len(result.Pairings) != pairings || result.Pairings[pairings-1].Games != 8 {
			t.Fatalf("gauntlet %v:\n%v", gauntlet, result)
		}
		weak := slices.IndexFunc(result.Ratings, func(r Rating) bool { return r.Name == "weak" })
		if best := result.Ratings[0]; best.Name != "strong" || best.Score <= 0.5 || result.Ratings[weak].Games != 16 {
			t.Errorf("gauntlet %v:\n%v", gauntlet, result)
		}
		wantPhrases(t, result.String(), "v 3", "1  strong")
		wantAgreement(t, chess.Game(), o.Dir, result)
	}
}

func TestABudgetCountsOverAllRuns(t *testing.T) {
	o := cheapMatch(t, 0, "hand", "none")
	o.Budget, o.Dir = 100*time.Millisecond, t.TempDir()
	var done, total int
	o.Progress = func(d, t int) { done, total = d, t }
	first, _ := playMatch(t, chess.Game(), o)
	if first.Games == 0 || done != first.Games/2 || total < done {
		t.Errorf("%d games, and a progress of %d of %d", first.Games, done, total)
	}
	o.Budget /= 2
	if again, _ := playMatch(t, chess.Game(), o); again.Games != first.Games {
		t.Errorf("%d games after the budget was spent on %d", again.Games, first.Games)
	}
	o.Budget, o.Pairs = time.Hour, first.Games/2+1
	if more, _ := playMatch(t, chess.Game(), o); more.Games != first.Games+2 {
		t.Errorf("%d games with a larger budget, want %d", more.Games, first.Games+2)
	}
}

// In the bubble the games take no time, so the budget runs out just after a pair was stored.
func TestAMatchThatSpentItsBudgetPlaysNoMoreWhenItIsRunAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := cheapMatch(t, 5, "hand", "none")
		o.Budget, o.Dir, o.Jobs = 2500*time.Millisecond, t.TempDir(), 1
		o.Progress = func(int, int) { time.Sleep(time.Second) }
		first, _ := playMatch(t, chess.Game(), o)
		o.Progress = nil
		if again, _ := playMatch(t, chess.Game(), o); first.Games != 6 || again.Games != 6 {
			t.Errorf("%d games, and then %d, want 6", first.Games, again.Games)
		}
	})
}

func TestASlowPairHoldsUpNoOthersUntilTheyAreFarAhead(t *testing.T) {
	l := matchlog.New(make([]matchlog.Player, 2), false, nil, 0)
	s := newSchedule(l, 0, 0)
	slow, _ := s.take()
	for !s.tooFarAhead(2) {
		pair, _ := s.take()
		if err := l.Add(&matchlog.Entry{Pair: pair, Games: make([]matchlog.Game, 2)}); err != nil {
			t.Fatal(err)
		}
	}
	if l.Done()-l.Next != 2*lead-1 || l.Next != 0 {
		t.Errorf("%d pairs wait, and %d were counted", l.Done()-l.Next, l.Next)
	}
	if err := l.Add(&matchlog.Entry{Pair: slow, Games: make([]matchlog.Game, 2)}); err != nil || l.Done() != l.Next ||
		s.tooFarAhead(2) {
		t.Errorf("%d pairs still wait, error %v", l.Done()-l.Next, err)
	}
	wantRefusal(t, l.Add(&matchlog.Entry{Pair: 3}), "twice")
}

func TestMoreThreadsThanCoresIsWarnedOf(t *testing.T) {
	o := cheapMatch(t, 1, "hand,threads=2", "hand,tc=60,nodes=100")
	o.Jobs = runtime.GOMAXPROCS(0)
	_, warnings := playMatch(t, chess.Game(), o)
	wantPhrases(t, warnings, "times threads (2) exceed the cores", "lose on time")
	if _, warnings := playMatch(t, chess.Game(), cheapMatch(t, 1, "hand", "none")); warnings != "" {
		t.Errorf("a plain match warns: %s", warnings)
	}
}

func TestEveryKindOfLimitIsPlayable(t *testing.T) {
	for _, text := range []string{"depth=2", "movetime=1ms", "tc=0.05+0.001", "tc=3/0.01", "byoyomi=2ms"} {
		for _, cpu := range []bool{false, true} {
			o := cheapMatch(t, 1, "hand,"+text, "none,"+text)
			o.CPUClock, o.TimeMargin, o.Adjudication.MaxPlies = cpu, time.Minute, 20
			result, _ := playMatch(t, shogi.Game(), o)
			if player := result.Players[0]; result.Games != 2 || player.Nodes == 0 || player.Forfeits != 0 ||
				player.Limits != text {
				t.Errorf("%s, cpu %v:\n%v", text, cpu, result)
			}
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*MatchOptions){
		"two players or more":  func(o *MatchOptions) { o.Players = o.Players[:1] },
		"number of pairs":      func(o *MatchOptions) { o.Pairs = -1 },
		"cannot be negative":   func(o *MatchOptions) { o.Jobs = -1 },
		"increment or byoyomi": func(o *MatchOptions) { o.Limits = Limits{Increment: 1, Byoyomi: 1} },
		"never ends":           func(o *MatchOptions) { o.SPRT = &SPRT{} },
		"wrong order":          func(o *MatchOptions) { o.SPRT = &SPRT{Elo0: 5} },
		"not more": func(o *MatchOptions) {
			o.SPRT, o.Players = &SPRT{Elo1: 5}, slices.Repeat(o.Players, 2)
		},
		"a file of openings":     func(o *MatchOptions) { o.OpeningPlies = 8 },
		"ply of adjudication":    func(o *MatchOptions) { o.Adjudication.DrawScore = -1 },
		`parameter "nosuchname"`: func(o *MatchOptions) { o.Players[1].Params = map[string]int{"nosuchname": 1} },
	} {
		o := cheapMatch(t, 1, "hand", "none")
		spoil(&o)
		_, err := Match(t.Context(), chess.Game(), o)
		if wantRefusal(t, err, want); !errors.Is(err, ErrOptions) {
			t.Errorf("%v is no ErrOptions", err)
		}
	}
}

// BenchmarkMatch measures a pair of the cheapest games, with its opening and saving.
func BenchmarkMatch(b *testing.B) {
	o := cheapMatch(b, b.N, "hand,depth=1", "none,depth=1")
	o.Dir = b.TempDir()
	b.ReportAllocs()
	playMatch(b, chess.Game(), o)
}
