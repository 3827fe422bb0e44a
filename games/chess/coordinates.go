package chess

import (
	"fmt"

	"github.com/sentei/sentei/games"
)

// FormatMove implements games.Position, in the notation of UCI.
func (p *position) FormatMove(m games.Move) string {
	if m == games.NoMove || m == games.Pass {
		return "0000"
	}
	from, to := origin(m), destination(m)
	if m.Tag() == castlingTag && p.chess960 {
		to, _ = castlingRook(p.castling, to)
	}
	text := append(make([]byte, 0, 5), 'a'+byte(from&7), '1'+byte(from>>3), 'a'+byte(to&7), '1'+byte(to>>3))
	if promoted := m.Promoted(); promoted != 0 {
		text = append(text, kindLetters[promoted]|lowerCase)
	}
	return string(text)
}

// ParseMove implements games.Position. Castling may be written as the king
// taking its rook, or as the king's own move if that is of two squares or more.
func (p *position) ParseMove(text string) (games.Move, error) {
	from, to, promoted, ok := parseCoordinates(text)
	if !ok {
		return games.NoMove, fmt.Errorf("%s is not a move such as e2e4 or a7a8q", excerpt(text))
	}
	if m := p.moveBetween(from, to, promoted); m != games.NoMove {
		return m, nil
	}
	return games.NoMove, fmt.Errorf("illegal move %s in %s", text, p)
}

func parseCoordinates(text string) (from, to square, promoted kind, ok bool) {
	if len(text) == 5 {
		promoted = kindOfLetter(text[4] &^ lowerCase)
	}
	if len(text) != 4 && promoted == 0 {
		return 0, 0, 0, false
	}
	from, fromOK := parseSquare(text[0], text[1])
	to, toOK := parseSquare(text[2], text[3])
	return from, to, promoted, fromOK && toOK
}

// moveBetween returns the legal move that two squares name, or NoMove.
func (p *position) moveBetween(from, to square, promoted kind) move {
	if from == p.kingSquare(p.turn) && promoted == 0 {
		if p.pieces(p.turn, rook)&bit(to) != 0 {
			return p.castleWith(to)
		}
		if distance[from][to&63] > 1 {
			return p.castleTo(to)
		}
	}
	return p.legalMove(from, to, promoted)
}
