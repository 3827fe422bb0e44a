package plain

import (
	"cmp"
	"slices"

	"github.com/sentei/sentei/games"
)

// value is a leaf's value, unless win is not zero: then the game is decided, and
// win is First's score.
type value[V any] struct {
	win  games.Score
	leaf V
}

// prefers reports whether a side would rather have a than b.
func (s *Player[V]) prefers(side games.Side, a, b *value[V]) bool {
	if side == games.Second {
		a, b = b, a
	}
	if a.win != 0 || b.win != 0 {
		return a.win > b.win
	}
	return s.judge.Ahead(a.leaf, b.leaf)
}

// searchMoves returns the value of the best move, kept within the bounds: low is
// what First is already sure of, and high what Second is.
func (s *Player[V]) searchMoves(moves []games.Move, depth, ply int, low, high value[V]) value[V] {
	side, own, opponents := s.position.Side(), &low, &high
	if side == games.Second {
		own, opponents = opponents, own
	}
	if depth == 1 {
		s.judge.Enter(s.position)
	}
	for _, m := range moves {
		if !s.clock.allowsNode() {
			break
		}
		v := s.searchNode(s.position.Make(m), depth-1, ply+1, low, high)
		s.position.Unmake()
		if !s.prefers(side, &v, own) {
			continue
		}
		if !s.prefers(side, opponents, &v) {
			return *opponents
		}
		*own = v
		s.lines[ply] = append(append(s.lines[ply][:0], m), s.lines[ply+1]...)
	}
	return *own
}

func (s *Player[V]) searchNode(status games.Status, depth, ply int, low, high value[V]) value[V] {
	p := s.position
	s.lines[ply] = s.lines[ply][:0]
	switch status.Verdict {
	case games.Drawn:
		return s.decided(0)
	case games.Won:
		return s.decided(forSide(games.RuleWin-ply, p.Side()))
	case games.Lost:
		return s.decided(forSide(ply-games.RuleWin, p.Side()))
	}
	// A leaf in check may be mate.
	if depth > 0 || status.InCheck {
		if s.moves[ply] = p.Moves(games.All, s.moves[ply][:0]); len(s.moves[ply]) == 0 {
			return s.decided(finalScore(p, ply))
		}
	}
	if depth == 0 {
		return value[V]{leaf: s.judge.Leaf(p)}
	}
	s.order(s.moves[ply])
	return s.searchMoves(s.moves[ply], depth, ply, low, high)
}

func (s *Player[V]) decided(score games.Score) value[V] {
	if score == 0 {
		return value[V]{leaf: s.judge.Draw()}
	}
	return value[V]{win: score}
}

// finalScore is First's score where there is no legal move.
func finalScore(p games.Position, ply int) games.Score {
	switch p.Outcome().Result {
	case games.FirstWins:
		return games.Mate - ply
	case games.SecondWins:
		return ply - games.Mate
	}
	return 0
}

// order puts captures first, the dearest victim and then the cheapest captor
// leading. That saves nodes and changes no value.
func (s *Player[V]) order(moves []games.Move) {
	kinds := s.game.Kinds
	gain := func(m games.Move) games.Score {
		if m.Captured() == 0 {
			return 0
		}
		return 64*kinds[m.Captured()].Value - kinds[m.Piece()].Value
	}
	slices.SortStableFunc(moves, func(a, b games.Move) int { return cmp.Compare(gain(b), gain(a)) })
}

// Numbers supplies the part of a Judge whose values are numbers.
type Numbers[N cmp.Ordered] struct{}

// Ahead implements Judge.
func (Numbers[N]) Ahead(a, b N) bool { return a > b }
