package sequence

import (
	"context"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/plain"
	"github.com/sentei/sentei/search"
)

type player struct {
	model *Model
	name  string
}

// NewPlayer returns a player that makes the likeliest legal move. It does not
// search, so it needs no limits and gives no score. It knows a position only by
// the turn's moves, which it takes to begin at the initial position.
func (m *Model) NewPlayer(name string) search.Player { return player{m, name} }

func (p player) Name() string                { return p.name }
func (player) NewGame(context.Context) error { return nil }
func (player) Close() error                  { return nil }

func (p player) Play(ctx context.Context, turn search.Turn) (search.Result, error) {
	start := time.Now()
	moves, result := plain.RootMoves(turn)
	if len(moves) == 0 {
		return result, ctx.Err()
	}
	move, _ := p.model.choose(p.model.predict(turn.Start, turn.Moves), turn.Position.Clone(), moves)
	return search.Result{
		Move: move, PV: []games.Move{move}, Depth: 1, SelDepth: 1, Nodes: 1, Elapsed: time.Since(start),
	}, ctx.Err()
}
