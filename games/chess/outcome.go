package chess

import "github.com/sentei/sentei/games"

// fiftyMoves is the rule's limit in plies.
const fiftyMoves = 100

// Outcome implements games.Position. A draw that a player could claim, by
// threefold repetition or fifty moves, ends the game at once.
func (p *position) Outcome() games.Outcome {
	var ending games.Ending
	switch stuck := !p.hasMove(); {
	case stuck && p.checkers != 0:
		return games.Outcome{Result: games.WinFor(p.turn.Other()), Ending: games.Checkmate}
	case stuck:
		ending = games.Stalemate
	case p.insufficientMaterial():
		ending = games.InsufficientMaterial
	case p.repeated(2):
		ending = games.Repetition
	case p.clock >= fiftyMoves:
		ending = games.FiftyMoves
	default:
		return games.Outcome{}
	}
	return games.Outcome{Result: games.Draw, Ending: ending}
}

// judge gives the search its verdict.
func (p *position) judge() games.Verdict {
	if p.repeated(1) || p.insufficientMaterial() || p.clock >= fiftyMoves && (p.checkers == 0 || p.hasMove()) {
		return games.Drawn
	}
	return games.Open
}

// repeated reports whether the position has stood at least this often before.
func (p *position) repeated(times int) bool {
	recent := p.history[len(p.history)-int(p.reversible):]
	for i := len(recent) - 4; i >= 0; i -= 2 {
		if recent[i].key == p.key {
			if times--; times == 0 {
				return true
			}
		}
	}
	return false
}

// insufficientMaterial reports whether no series of moves could mate: there is
// at most one minor piece, or only bishops on squares of one colour.
func (p *position) insufficientMaterial() bool {
	if p.kinds[pawn]|p.kinds[rook]|p.kinds[queen] != 0 {
		return false
	}
	knights, bishops := p.kinds[knight], p.kinds[bishop]
	return !several(knights|bishops) || knights == 0 && (bishops&darkSquares == 0 || bishops&^darkSquares == 0)
}

// CanWin implements games.Contender, by the material. A lone knight, or bishops
// of one colour, mate only a king that its own pieces hem in.
func (p *position) CanWin(side games.Side) bool {
	own := p.sides[side] &^ p.kinds[king]
	knights, bishops := p.kinds[knight], p.kinds[bishop]
	switch {
	case own == 0:
		return false
	case own&^bishops == 0:
		return p.kinds[pawn]|knights != 0 || bishops&darkSquares != 0 && bishops&^darkSquares != 0
	case own&^knights == 0 && !several(own):
		// A queen that blocks the king can take the knight.
		return p.sides[side.Other()]&^(p.kinds[king]|p.kinds[queen]) != 0
	}
	return true
}
