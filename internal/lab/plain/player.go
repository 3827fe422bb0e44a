// Package plain is textbook alpha-beta, as the players classical and compare use
// it: no table, no quiescence search and no forward pruning. It needs only to
// know which of two leaves is better, so a leaf's value need not be a number.
package plain

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// Judge gives leaves values of type V, and orders them.
type Judge[V any] interface {
	// Enter is told of each position whose children are leaves.
	Enter(p games.Position)
	// Leaf values a position.
	Leaf(p games.Position) V
	// Draw is the value of a drawn game.
	Draw() V
	// Ahead reports whether a is better for First than b. No value is ahead of itself.
	Ahead(a, b V) bool
	// Score turns a value into First's score, if it has one.
	Score(v V) (games.Score, bool)
}

// Options are the settings that all the plain players have.
type Options struct {
	Name string
	// MoveOverhead and OnInfo are as in search.Options.
	MoveOverhead time.Duration
	OnInfo       func(search.Info)
}

// Player is a search.Player. Its moves do not depend on earlier searches.
type Player[V any] struct {
	game    *games.Game
	judge   Judge[V]
	options Options

	position games.Position
	clock    clock
	moves    [maxDepth + 1][]games.Move
	lines    [maxDepth + 1][]games.Move
}

const maxDepth = 64

// New returns a player.
func New[V any](game *games.Game, judge Judge[V], options Options) *Player[V] {
	return &Player[V]{game: game, judge: judge, options: options}
}

// Name returns the player's name.
func (s *Player[V]) Name() string { return s.options.Name }

// NewGame does nothing: the player keeps nothing that changes its moves.
func (*Player[V]) NewGame(context.Context) error { return nil }

// Close does nothing: the player holds only memory.
func (*Player[V]) Close() error { return nil }

// RootMoves returns the moves to choose from. If there is no choice to make, it
// returns none, and the answer.
func RootMoves(turn search.Turn) ([]games.Move, search.Result) {
	p, only := turn.Position, turn.Limits.Moves
	if declarer, ok := p.(games.Declarer); ok && len(only) == 0 && declarer.CanDeclare() {
		return nil, search.Result{Declare: true, Scored: true, Score: games.RuleWin}
	}
	moves := p.Moves(games.All, nil)
	if len(moves) == 0 {
		return nil, search.Result{Scored: true, Score: forSide(finalScore(p, 0), p.Side())}
	}
	barred := func(m games.Move) bool { return !slices.Contains(only, m) }
	if allowed := slices.DeleteFunc(slices.Clone(moves), barred); len(allowed) > 0 {
		moves = allowed
	}
	return moves, search.Result{}
}

// Play deepens the search until a limit. When ctx ends it returns the move of
// the last whole depth, along with ctx's error.
func (s *Player[V]) Play(ctx context.Context, turn search.Turn) (search.Result, error) {
	moves, result := RootMoves(turn)
	if len(moves) == 0 {
		return result, ctx.Err()
	}
	limits, side := turn.Limits, turn.Position.Side()
	s.position, s.clock = turn.Position.Clone(), startClock(ctx, limits, side, s.options.MoveOverhead)
	defer s.clock.Release()
	s.order(moves)
	result.Move, result.PV = moves[0], []games.Move{moves[0]}
	for depth := 1; depth <= min(cmp.Or(limits.Depth, maxDepth), maxDepth); depth++ {
		best := s.searchMoves(moves, depth, 0, value[V]{win: -games.Infinity}, value[V]{win: games.Infinity})
		if s.clock.stopped {
			break
		}
		result = search.Result{
			Move: s.lines[0][0], PV: slices.Clone(s.lines[0]), Score: best.win, Scored: true,
			Depth: depth, SelDepth: depth, Nodes: s.clock.nodes, Elapsed: s.clock.Elapsed(),
		}
		if best.win == 0 {
			result.Score, result.Scored = s.judge.Score(best.leaf)
		}
		result.Score = forSide(result.Score, side)
		if s.options.OnInfo != nil {
			s.options.OnInfo(search.Info{Result: result, Rank: 1})
		}
		// Without pruning, the first win or loss that shows is the true one.
		if best.win != 0 || s.clock.shouldFinish(len(moves) == 1) {
			break
		}
		copy(moves[1:], moves[:slices.Index(moves, result.Move)])
		moves[0] = result.Move
	}
	result.Nodes, result.Elapsed = s.clock.nodes, s.clock.Elapsed()
	return result, ctx.Err()
}

// forSide turns First's score into a side's, or back.
func forSide(score games.Score, side games.Side) games.Score {
	if side == games.Second {
		return -score
	}
	return score
}
