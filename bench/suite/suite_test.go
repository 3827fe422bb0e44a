package suite

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/search"
)

// script plays the first of its moves that is legal, and otherwise resigns.
type script struct {
	moves string
	err   error
}

func (script) Name() string                  { return "script" }
func (script) NewGame(context.Context) error { return nil }
func (script) Close() error                  { return nil }

func (s script) Play(_ context.Context, turn search.Turn) (search.Result, error) {
	for word := range strings.FieldsSeq(s.moves) {
		if m, err := turn.Position.ParseMove(word); err == nil {
			return search.Result{Move: m}, s.err
		}
	}
	return search.Result{}, s.err
}

func (s script) member() searchpool.Player {
	return searchpool.Player{Name: s.moves, Open: func(context.Context) (search.Player, error) { return s, nil }}
}

func load(t *testing.T, game *games.Game, text string, o LoadOptions) []*Problem {
	t.Helper()
	path := filepath.Join(t.TempDir(), "suite")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	problems, err := Load(t.Context(), game, path, o)
	if err != nil {
		t.Fatal(err)
	}
	return problems
}

const (
	// Either rook may close the seventh rank, after which the other mates.
	ladder     = "7k/8/8/8/8/8/R7/1R2K3 w - -"
	csvHeading = "PuzzleId,FEN,Moves,Rating,Themes\n"
)

func TestWhatSolvesAProblem(t *testing.T) {
	const (
		mating  = csvHeading + "a,6k1/8/8/8/8/8/R7/1R2K3 b - - 0 1,g8h8 a2a7 h8g8 b1b8,900,mate\n"
		winning = csvHeading + "a,6k1/8/8/8/8/8/R7/1R2K3 b - - 0 1,g8h8 a2a7 h8g8 b1b7,900,crushing\n"
		tsume   = "4k4/9/4P4/9/9/9/9/9/K8 b G 1"
	)
	for _, c := range []struct {
		text, moves string
		solved      bool
		points      int
	}{
		{ladder + " bm Ra7 Rb7;", "b1b7", true, 0},
		{ladder + " bm Raa7!;", "b1b7", false, 0},
		{ladder + " am Ra7;", "b1b7", true, 0},
		{ladder + " am a2a7;", "a2a7", false, 0},
		{ladder + " am Ra7;", "", false, 0},
		{ladder + ` bm Ra7; c8 "10 4"; c9 "a2a7 b1b7";`, "b1b7", false, 4},
		{ladder + ` bm Ra7; c0 "Ra7=10, Rb7=4";`, "a2a7", true, 10},
		{ladder + " dm 2;", "b1b7 a2a8", true, 0},
		{ladder + " bm #2;", "a2a7 b1b8", true, 0},
		{ladder + " dm 2;", "b1b7 a2a3", false, 0},
		{ladder + " dm 2;", "a2a3 b1b8", false, 0},
		{ladder + " dm 1;", "b1b7 a2a8", false, 0},
		{mating, "a2a7 b1b8", true, 0},
		{mating, "b1b7 a2a8", true, 0},
		{mating, "a2a7 b1b2", false, 0},
		{winning, "a2a7 b1b7", true, 0},
		{winning, "a2a7 b1b2", false, 0},
		{tsume, "G*5b", true, 0},
		{tsume, "G*4b", false, 0},
	} {
		game := chess.Game()
		if c.text == tsume {
			game = shogi.Game()
		}
		r, err := Run(t.Context(), game, load(t, game, c.text, LoadOptions{}),
			[]searchpool.Player{script{moves: c.moves}.member()}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if p := r.Players[0]; p.Solved != count(c.solved) || p.Points != c.points {
			t.Errorf("%q answered by %q: %+v", c.text, c.moves, p)
		}
	}
}

// The defence must make a shortest mate take its full length.
func TestDefenceHoldsOutInRealProblems(t *testing.T) {
	game := shogi.Game()
	problems, err := Load(t.Context(), game, testenv.Data(t, "shogi/mate/mate-5-ply.sfen.gz"), LoadOptions{Count: 12})
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range problems {
		if problem.mate != 5 {
			t.Fatalf("%s is taken for a mate in %d", problem.ID, problem.mate)
		}
		p := problem.line.Final()
		v := prover{position: p, byChecks: true, left: math.MaxInt}
		for _, m := range p.Moves(games.All, nil) {
			if p.Make(m).InCheck && v.isMated(4) {
				break
			}
			p.Unmake()
		}
		reply, err := defend(t.Context(), game, p, 3, true)
		if p.Make(reply); err != nil || v.mates(1) || !v.mates(3) {
			t.Errorf("%s: the defence ends in %v, %v", problem.ID, p, err)
		}
	}
}

func TestBadProblemsAreNamed(t *testing.T) {
	var faults []string
	o := LoadOptions{Records: records.Options{OnSkip: func(f *records.Fault) { faults = append(faults, f.Error()) }}}
	problems := load(t, chess.Game(), ladder+" bm Qa1;\n"+ladder+" dm x;\n7k/8/8/8/8/8/P7/4K3 w - -\n"+
		ladder+" bm Ra7;\n", o)
	for i, want := range []string{
		`line 1: bm "Qa1"`, `line 2: the mate's length "x"`, "line 3: the position has no bm",
	} {
		if len(problems) != 1 || len(faults) != 3 || !strings.Contains(faults[i], want) {
			t.Errorf("%d problems, and no %q in %q", len(problems), want, faults)
		}
	}
}

func TestRatingWithASeparatorIsRefused(t *testing.T) {
	row := func(rating string) string { return "a," + ladder + " 0 1,a2a7," + rating + ",endgame\n" }
	problems := load(t, chess.Game(), csvHeading+row("1.925")+row("1925.0"), LoadOptions{})
	if len(problems) != 1 || problems[0].rating != 1925 {
		t.Errorf("%d problems, the first rated %d", len(problems), problems[0].rating)
	}
}

func TestDrawIsEvenOverBandsAndGrows(t *testing.T) {
	text := csvHeading
	for i := range 200 {
		text += fmt.Sprintf("p%d,%s 0 1,a2a7,%d,endgame\n", i, ladder, 1000+10*i)
	}
	game := chess.Game()
	few, many := load(t, game, text, LoadOptions{Count: 5, Seed: 3}),
		load(t, game, text, LoadOptions{Count: 20, Seed: 3})
	for _, p := range few {
		if !slices.ContainsFunc(many, func(other *Problem) bool { return other.ID == p.ID }) {
			t.Errorf("the larger draw lacks %s", p.ID)
		}
	}
	r, err := Run(t.Context(), game, many, []searchpool.Player{
		script{moves: "a2a7"}.member(), script{moves: "b1b7"}.member(),
	}, Options{Jobs: 3})
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Bands) != 5 || slices.ContainsFunc(r.Bands, func(g Group) bool {
		return g.Total != 4 || !slices.Equal(g.Solved, []int{4, 0})
	}) {
		t.Errorf("bands %+v", r.Bands)
	}
	if d := r.Differences; len(d) != 20 || d[0].Answer != "Ra7" || d[0].Played[1] != "Rb7" || r.Players[1].Lost != 20 {
		t.Errorf("players %+v, differences %+v", r.Players, d)
	}
	if bandOf(1200) != 0 || bandOf(1201) != 1 || bandOf(2500) != 3 || bandOf(2501) != 4 {
		t.Error("a band does not end with its top rating")
	}
}

func TestRatingIsRecovered(t *testing.T) {
	random, covered := rand.New(rand.NewPCG(1, 1)), 0
	for range 200 {
		tries := make([]ratedTry, 300)
		for i := range tries {
			rating := 400 + 2600*random.Float64()
			tries[i] = ratedTry{rating, float64(count(random.Float64() < stats.ExpectedScore(2100-rating)))}
		}
		rating, half := fitRating(tries)
		covered += count(math.Abs(rating-2100) < half)
	}
	if covered < 180 || covered > 198 {
		t.Errorf("the interval holds the true rating in %d of 200 runs", covered)
	}
	if rating, half := fitRating([]ratedTry{{1500, 1}}); math.Abs(rating-1690.8) > 0.1 || math.IsInf(half, 0) {
		t.Errorf("a perfect score is rated %v ± %v", rating, half)
	}
}

func TestRunGoesOnWhereItStopped(t *testing.T) {
	game, o := chess.Game(), Options{Dir: t.TempDir()}
	problems := load(t, game, strings.Repeat(ladder+" bm Ra7;\n", 4), LoadOptions{})
	run := func(problems []*Problem, player searchpool.Player) (*Result, error) {
		r, err := Run(t.Context(), game, problems, []searchpool.Player{player}, o)
		plan := matchlog.ReadPlan(os.DirFS(o.Dir))
		if r != nil && (plan.Version == 0 || plan.Finished != (err == nil)) {
			t.Errorf("the error %v leaves the plan %+v", err, plan)
		}
		return r, err
	}
	if _, err := run(problems[:2], script{moves: "a2a7"}.member()); err != nil {
		t.Fatal(err)
	}
	if r, err := run(problems, script{err: os.ErrClosed}.member()); !errors.Is(err, os.ErrClosed) ||
		r.Players[0].Total != 2 {
		t.Errorf("a failed run gives %+v, %v", r, err)
	}
	r, err := run(problems, script{err: &protocol.Fault{Kind: protocol.ErrCrash}}.member())
	if err != nil || r.Players[0].Solved != 2 || r.Players[0].Faults != 2 {
		t.Errorf("the continued run gives %+v, %v", r, err)
	}
	other := script{}.member()
	other.Identity = []journal.Setting{{Name: "limits", Value: "depth 3"}}
	if _, err := run(problems, other); err == nil || !strings.Contains(err.Error(), "player 1 limits") {
		t.Errorf("another player continues the run: %v", err)
	}
}

func FuzzProblem(f *testing.F) {
	f.Add(ladder + ` bm Ra7 Rb7; am Ra8+; dm 2; id "a.1"; c0 "Ra7=10, Rb7=4";`)
	f.Add(csvHeading + "a,6k1/8/8/8/8/8/R7/1R2K3 b - - 0 1,g8h8 a2a7 h8g8 b1b8,900,mate\n")
	game := chess.Game()
	f.Fuzz(func(t *testing.T, text string) {
		for record, err := range game.ReadRecords(strings.NewReader(text)) {
			if err != nil {
				continue
			}
			if p, err := problemOf(game, record); err == nil {
				for _, m := range slices.Concat(p.best, p.avoid, p.solution[:min(1, len(p.solution))]) {
					if !p.line.Final().Legal(m) {
						t.Errorf("%q has an illegal answer", text)
					}
				}
			}
		}
	})
}
