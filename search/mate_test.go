package search_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/search"
)

type problem struct {
	position games.Position
	plies    int
}

// problems returns the reference mates of up to five plies, or a sample of them.
func problems(t *testing.T, game *games.Game, sample int) (all []problem) {
	if testing.Short() {
		sample *= 4
	}
	files := map[string]int{"chess/suites/mate-lichess.epd": 0}
	if game.Name == "shogi" {
		files = map[string]int{
			"shogi/mate/mate-1-ply.sfen.gz": 1, "shogi/mate/mate-3-ply.sfen.gz": 3, "shogi/mate/mate-5-ply.sfen.gz": 5,
		}
	}
	for name, plies := range files {
		for record, err := range records.Read(t.Context(), game, []string{testenv.Data(t, name)},
			records.Options{Strict: true}) {
			if err != nil {
				t.Fatal(err)
			}
			if moves, err := strconv.Atoi(record.Tag("dm")); err == nil {
				plies = 2*moves - 1
			}
			if plies <= 5 && (testenv.Exhaustive() || record.Line%sample == 0) {
				all = append(all, problem{record.Start, plies})
			}
		}
	}
	if len(all) == 0 {
		t.Fatal("no problems were read")
	}
	return all
}

// forcesMate is a plain proof search: whether the mover mates within plies.
func forcesMate(p games.Position, plies int) bool {
	moves := p.Moves(games.All, nil)
	checker := p.(games.Checker)
	quiet := slices.DeleteFunc(slices.Clone(moves), checker.GivesCheck)
	moves = slices.DeleteFunc(moves, func(m games.Move) bool { return !checker.GivesCheck(m) })
	// Shogi is also won by leaving the opponent no move, but never in these tests.
	if plies > 1 {
		moves = append(moves, quiet...)
	}
	return slices.ContainsFunc(moves, func(m games.Move) bool { return mates(p, m, plies) })
}

// mates reports whether m, followed by the best play, mates within plies.
func mates(p games.Position, m games.Move, plies int) bool {
	p.Make(m)
	defer p.Unmake()
	replies := p.Moves(games.All, nil)
	if len(replies) == 0 {
		return p.Outcome().Result == games.WinFor(p.Side().Other())
	}
	return plies > 1 && !slices.ContainsFunc(replies, func(reply games.Move) bool {
		p.Make(reply)
		defer p.Unmake()
		return !forcesMate(p, plies-2)
	})
}

func TestFindsEveryShortMateWithPruningOff(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *games.Game) {
		// Extensions and quiescence skip nothing, and find the mates sooner.
		params := search.Exact()
		params["extension"], params["quiescence"] = 1, 1
		s := newSearcher(t, game, search.Options{Preset: "none", Params: params, HashMB: 8})
		all := problems(t, game, 50)
		for _, problem := range all {
			result := s.Search(t.Context(), problem.position, search.Limits{Depth: problem.plies, Mate: problem.plies})
			if plies, ok := games.MatePlies(result.Score); !ok || plies < 1 || plies > problem.plies {
				t.Errorf("%s: score %d, want a mate within %d plies", problem.position, result.Score, problem.plies)
			}
		}
		t.Logf("%d problems", len(all))
	})
}

func TestNoPresetReportsAFalseMate(t *testing.T) {
	// A longer mate takes too long to prove; it goes through the same code.
	const longest = 5
	forEachGame(t, func(t *testing.T, game *games.Game) {
		// After a wrong first move most problems are a near miss.
		var positions []games.Position
		for i, problem := range problems(t, game, 40) {
			missed := problem.position.Clone()
			moves := missed.Moves(games.All, nil)
			missed.Make(moves[i%len(moves)])
			positions = append(positions, problem.position, missed)
		}
		for _, preset := range search.Presets() {
			s, proved := newSearcher(t, game, search.Options{Preset: preset}), 0
			for i, p := range positions {
				// Small limits stop the search in the middle of an early iteration.
				result := s.Search(t.Context(), p, search.Limits{Nodes: 4000 >> (i / 2 % 7)})
				plies, ok := games.MatePlies(result.Score)
				if !ok || plies == 0 || plies > longest || plies < -longest {
					continue
				}
				if proved++; plies > 0 && !mates(p, result.Move, plies) || plies < 0 && !isMated(p, -plies) {
					t.Errorf("%s, %s: reports a mate in %d plies that is not there", preset, p, plies)
				}
			}
			if t.Logf("%s: %d mates proved", preset, proved); proved == 0 {
				t.Errorf("%s found no mate to check", preset)
			}
		}
	})
}

func TestInterruptedIterationReportsNoFalseMate(t *testing.T) {
	game := chess.Game()
	// Taking the pawn looks best at first, and allows mate on the back rank.
	p := parse(t, game, "3r2k1/5ppp/8/8/8/8/p4PPP/R5K1 w - - 0 1")
	for nodes := range uint64(150) {
		result := newSearcher(t, game, search.Options{Preset: "hand", HashMB: 1}).Search(t.Context(), p,
			search.Limits{Nodes: nodes + 1})
		if checkLine(t, p, result); result.Score < -games.MaxEval {
			t.Fatalf("after %d nodes: score %d", nodes+1, result.Score)
		}
	}
}

func isMated(p games.Position, plies int) bool {
	return !slices.ContainsFunc(p.Moves(games.All, nil), func(m games.Move) bool {
		p.Make(m)
		defer p.Unmake()
		return !forcesMate(p, plies-1)
	})
}

func TestMateDistancePruningKeepsTheMateAndSavesNodes(t *testing.T) {
	game := chess.Game()
	p := parse(t, game, "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1")
	var nodes [2]uint64
	for on := range nodes {
		s := newSearcher(t, game, search.Options{Preset: "none", Params: map[string]int{"mate_distance": on}})
		result := s.Search(t.Context(), p, search.Limits{Depth: 9})
		if nodes[on] = result.Nodes; result.Score != games.Mate-3 {
			t.Errorf("switch at %d: score %d, want a mate in 3 plies", on, result.Score)
		}
	}
	if nodes[1] >= nodes[0] {
		t.Errorf("%d nodes with it, %d without", nodes[1], nodes[0])
	}
}

func TestFinishedGames(t *testing.T) {
	for _, c := range []struct {
		game *games.Game
		line string
		want search.Result
	}{
		{chess.Game(), "startpos moves f2f3 e7e5 g2g4 d8h4", search.Result{Score: -games.Mate}},
		{chess.Game(), "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", search.Result{}},
		{shogi.Game(), "RBGGSS2K/+P+P+P+P5/9/9/9/9/9/9/8k b RB 1", search.Result{Declare: true, Score: games.RuleWin}},
	} {
		got := newSearcher(t, c.game, search.Options{Preset: "hand"}).Search(t.Context(), parse(t, c.game, c.line),
			search.Limits{Depth: 3})
		if got.Move != games.NoMove || got.Score != c.want.Score || got.Declare != c.want.Declare {
			t.Errorf("%s: got %+v, want %+v", c.line, got, c.want)
		}
	}
}

func TestATryIsFoundEarlyAndNotPutOff(t *testing.T) {
	game, err := shogi.Game().WithRules(map[string]string{"entering-king": "try"})
	if err != nil {
		t.Fatal(err)
	}
	for line, plies := range map[string]int{"9/4K4/9/9/9/9/9/9/k8 b Pp 1": 1, "9/9/3K5/9/9/9/9/9/k8 b Pp 1": 3} {
		s := newSearcher(t, game, search.Options{Preset: "none"})
		got := s.Search(t.Context(), parse(t, game, line), search.Limits{Depth: 7})
		if got.Score != games.RuleWin-plies {
			t.Errorf("%s: the score is %d, want a win by rule in %d plies", line, got.Score, plies)
		}
	}
}
