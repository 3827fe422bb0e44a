package suite

import (
	"context"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// What one defending move may cost: in positions of the exhaustive search, and in
// nodes of the ordinary one that takes over.
const (
	proofPositions = 300_000
	fallbackNodes  = 50_000
)

// mated reports whether the side to move has lost for want of a move.
func mated(p games.Position) bool {
	return p.Outcome().Result == games.WinFor(p.Side().Other()) && len(p.Moves(games.All, nil)) == 0
}

// defend returns the move that puts off mate longest, when the attacker has so
// many plies left after it. It returns NoMove if a move is proven to escape.
func defend(ctx context.Context, game *games.Game, p games.Position, plies int, byChecks bool) (games.Move, error) {
	proof := prover{position: p, byChecks: byChecks, left: proofPositions}
	moves := p.Moves(games.All, nil)
	for within := 1; within <= plies && len(moves) > 1 && proof.left > 0; within += 2 {
		var lasting []games.Move
		for _, m := range moves {
			p.Make(m)
			lost := proof.mates(within)
			p.Unmake()
			if lost {
				continue
			}
			if within == plies && !byChecks && proof.left > 0 {
				return games.NoMove, nil
			}
			lasting = append(lasting, m)
		}
		if len(lasting) == 0 {
			return moves[0], nil
		}
		moves = lasting
	}
	if len(moves) == 1 {
		return moves[0], nil
	}
	searcher, err := search.New(game, search.Options{Preset: pruning.None, HashMB: 1})
	if err != nil {
		return games.NoMove, err
	}
	return searcher.Search(ctx, p, search.Limits{Nodes: fallbackNodes, Depth: plies + 1, Moves: moves}).Move, ctx.Err()
}

// prover is an exhaustive search for mate. Once it has no positions left, it
// finds none.
type prover struct {
	position games.Position
	// byChecks lets the attacker play nothing but checks.
	byChecks bool
	left     int
	stack    []games.Move
}

// moves pushes the legal moves. The caller pops them.
func (v *prover) moves() []games.Move {
	v.left--
	from := len(v.stack)
	v.stack = v.position.Moves(games.All, slices.Grow(v.stack, games.MaxMoves))
	return v.stack[from:]
}

func (v *prover) pop(moves []games.Move) { v.stack = v.stack[:len(v.stack)-len(moves)] }

// mates reports whether the side to move mates within so many plies.
func (v *prover) mates(plies int) bool {
	moves := v.moves()
	defer v.pop(moves)
	checker, hasChecks := v.position.(games.Checker)
	for _, checks := range []bool{true, false} {
		if !checks && (v.byChecks || plies == 1) {
			break
		}
		for _, m := range moves {
			if v.left <= 0 || (!hasChecks || checker.GivesCheck(m)) != checks {
				continue
			}
			v.position.Make(m)
			won := v.isMated(plies - 1)
			v.position.Unmake()
			if won {
				return true
			}
		}
	}
	return false
}

func (v *prover) isMated(plies int) bool {
	moves := v.moves()
	defer v.pop(moves)
	if len(moves) == 0 {
		return mated(v.position)
	}
	return plies > 0 && !slices.ContainsFunc(moves, func(m games.Move) bool {
		v.position.Make(m)
		defer v.position.Unmake()
		return !v.mates(plies - 1)
	})
}
