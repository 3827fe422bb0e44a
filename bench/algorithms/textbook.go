package algorithms

import (
	"context"
	"slices"

	"github.com/sentei/sentei/games"
)

// walk is one search by a textbook method. None shares code with package search,
// so each checks the other.
type walk struct {
	ctx       context.Context
	game      *games.Game
	position  games.Position
	evaluator games.Evaluator
	// lists has a buffer for each ply.
	lists [][]games.Move
	// nodes counts the moves made. Beyond most, the score is worthless.
	nodes, most uint64
	best        games.Move
	// ordered makes alphaBeta try the dearest captures first.
	ordered bool
}

// enter returns the moves to search, or else none and the mover's score.
func (w *walk) enter(depth, ply int) ([]games.Move, games.Score) {
	if ply > 0 {
		const pollEvery = 1 << 12
		if w.nodes++; w.nodes%pollEvery == 0 && w.ctx.Err() != nil {
			w.most = 0
		}
		switch verdict := w.position.Status().Verdict; {
		case w.nodes > w.most, verdict == games.Drawn:
			return nil, 0
		case verdict == games.Won:
			return nil, games.RuleWin - ply
		case verdict == games.Lost:
			return nil, ply - games.RuleWin
		}
	}
	if ply == len(w.lists) {
		w.lists = append(w.lists, make([]games.Move, 0, games.MaxMoves))
	}
	moves := w.position.Moves(games.All, w.lists[ply])
	switch {
	case len(moves) > 0 && depth > 0:
		return moves, 0
	case len(moves) > 0:
		return nil, w.evaluator.Evaluate(w.position)
	}
	switch w.position.Outcome().Result {
	case games.Draw:
		return nil, 0
	case games.WinFor(w.position.Side()):
		return nil, games.Mate - ply
	}
	return nil, ply - games.Mate
}

func (w *walk) choose(m games.Move, ply int) {
	if ply == 0 {
		w.best = m
	}
}

// minimax scores every position for the side at the root, which maximises.
func (w *walk) minimax(depth, ply int) games.Score {
	maximising := ply%2 == 0
	moves, best := w.enter(depth, ply)
	if !maximising {
		best = -best
	}
	for i, m := range moves {
		w.position.Make(m)
		score := w.minimax(depth-1, ply+1)
		w.position.Unmake()
		if i == 0 || maximising && score > best || !maximising && score < best {
			best = score
			w.choose(m, ply)
		}
	}
	return best
}

// negamax scores every position for its own mover, so both sides maximise.
func (w *walk) negamax(depth, ply int) games.Score {
	moves, best := w.enter(depth, ply)
	for i, m := range moves {
		w.position.Make(m)
		score := -w.negamax(depth-1, ply+1)
		w.position.Unmake()
		if i == 0 || score > best {
			best = score
			w.choose(m, ply)
		}
	}
	return best
}

// alphaBeta is negamax that leaves a position once the opponent would avoid it.
func (w *walk) alphaBeta(alpha, beta games.Score, depth, ply int) games.Score {
	moves, best := w.enter(depth, ply)
	if w.ordered {
		slices.SortStableFunc(moves, func(a, b games.Move) int { return w.promise(b) - w.promise(a) })
	}
	for i, m := range moves {
		w.position.Make(m)
		score := -w.alphaBeta(-beta, -alpha, depth-1, ply+1)
		w.position.Unmake()
		if i == 0 || score > best {
			best = score
			w.choose(m, ply)
		}
		if alpha = max(alpha, best); alpha >= beta {
			break
		}
	}
	return best
}

// promise ranks captures by the dearest victim, then by the cheapest attacker.
func (w *walk) promise(m games.Move) int {
	if m.Captured() == 0 {
		return 0
	}
	return 64*w.game.Kinds[m.Captured()].Capture - w.game.Kinds[m.Piece()].Value
}
