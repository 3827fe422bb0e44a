package plain

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/search"
)

// noise values a position by its key.
type noise struct{ Numbers[int] }

func (noise) Enter(games.Position)            {}
func (noise) Leaf(p games.Position) int       { return int(p.Status().Key%2001) - 1000 }
func (noise) Draw() int                       { return 0 }
func (noise) Score(v int) (games.Score, bool) { return v, true }

// negamax searches every move.
func negamax(p games.Position, depth, ply int) games.Score {
	moves := p.Moves(games.All, nil)
	switch {
	case ply > 0 && p.Status().Verdict == games.Drawn:
		return 0
	case len(moves) == 0:
		return forSide(finalScore(p, ply), p.Side())
	case depth == 0:
		return forSide(noise{}.Leaf(p), p.Side())
	}
	best := -games.Infinity
	for _, m := range moves {
		p.Make(m)
		best = max(best, -negamax(p, depth-1, ply+1))
		p.Unmake()
	}
	return best
}

func play(t *testing.T, game *games.Game, p games.Position, limits search.Limits) search.Result {
	t.Helper()
	result, err := New[int](game, noise{}, Options{}).Play(t.Context(), search.Turn{Position: p, Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAlphaBetaEqualsMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		p := game.Start()
		for range 16 {
			result := play(t, game, p, search.Limits{Depth: 3})
			if want := negamax(p, 3, 0); result.Score != want {
				t.Fatalf("%s: score %d, want %d", p, result.Score, want)
			}
			end := games.Record{Start: p, Moves: result.PV}.Final()
			if got := forSide(forSide(negamax(end, 0, len(result.PV)), end.Side()), p.Side()); got != result.Score {
				t.Fatalf("%s: the line ends at %d, not at the score %d", p, got, result.Score)
			}
			moves := p.Moves(games.All, nil)
			p.Make(moves[random.IntN(len(moves))])
		}
	}
}

func TestMatesAndEndedGames(t *testing.T) {
	game := chess.Game()
	for fen, want := range map[string]games.Score{
		"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1":  games.Mate - 1,
		"8/8/8/8/8/1k6/3r4/K7 w - - 0 1":     2 - games.Mate,
		"R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1":  -games.Mate,
		"7k/5Q2/6K1/8/8/8/8/8 b - - 0 1":     0,
		"r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 30": games.Mate - 1,
	} {
		p, err := game.Parse(fen)
		if err != nil {
			t.Fatal(err)
		}
		if got := play(t, game, p, search.Limits{Depth: 4}); got.Score != want || !got.Scored {
			t.Errorf("%s: score %d, want %d", fen, got.Score, want)
		}
	}
}

func TestEveryLimitLeavesALegalMove(t *testing.T) {
	game := chess.Game()
	p := game.Start()
	last := p.Moves(games.All, nil)[19]
	hit := make(chan struct{})
	close(hit)
	for _, limits := range []search.Limits{
		{Nodes: 1}, {Nodes: 777}, {MoveTime: time.Millisecond, CPUClock: true},
		{MoveTime: time.Millisecond, PonderHit: hit},
		{Clocks: [2]search.Clock{{Remaining: 1}}}, {Clocks: [2]search.Clock{{Byoyomi: time.Millisecond}}},
		{Depth: 2, Moves: []games.Move{last}},
	} {
		r := play(t, game, p, limits)
		if !p.Legal(r.Move) || limits.Nodes > 0 && r.Nodes != limits.Nodes || limits.Moves != nil && r.Move != last {
			t.Errorf("%+v gave %+v", limits, r)
		}
	}
	// While it ponders, no time limit holds.
	if r := play(t, game, p, search.Limits{Depth: 3, MoveTime: 1, PonderHit: make(chan struct{})}); r.Depth != 3 {
		t.Errorf("pondering stopped at depth %d", r.Depth)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := New[int](game, noise{}, Options{OnInfo: func(search.Info) { cancel() }}).Play(ctx,
		search.Turn{Position: p})
	if !errors.Is(err, context.Canceled) || r.Depth != 1 || !p.Legal(r.Move) {
		t.Errorf("a stop gave %+v and %v", r, err)
	}
}
