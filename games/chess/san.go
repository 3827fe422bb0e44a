package chess

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sentei/sentei/games"
)

var (
	errNotAMove  = errors.New("not a move")
	errIllegal   = errors.New("illegal move")
	errAmbiguous = errors.New("ambiguous move")
	errNullCheck = errors.New("null move while in check")

	// ornaments turns figurines, typography and en passant marks into plain SAN.
	ornaments = strings.NewReplacer("♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "",
		"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "", "×", "x", "–", "-", "e.p.", "", "ep", "")
)

// parseSAN reads a move of a record: standard or long algebraic notation, UCI
// notation or a null move. It trusts no mark for check or capture.
func (p *position) parseSAN(text string) (move, error) {
	m, err := p.matchSAN(text)
	if err == nil {
		return m, nil
	}
	if plain := ornaments.Replace(text); plain != text {
		if m, err = p.matchSAN(plain); err == nil {
			return m, nil
		}
	}
	return games.NoMove, fmt.Errorf("%w: %s in %s", err, excerpt(text), p)
}

func (p *position) matchSAN(text string) (move, error) {
	for text != "" && isMark(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	if len(text) < 2 {
		return games.NoMove, errNotAMove
	}
	piece := kindOfLetter(text[0])
	if piece != 0 {
		text = text[1:]
	} else if text[0]-'a' >= 8 {
		return p.matchSpecial(text)
	}
	promoted := kindOfLetter(text[len(text)-1] &^ lowerCase)
	if promoted != 0 {
		text = strings.TrimRight(text[:len(text)-1], "=/")
	}
	if len(text) < 2 {
		return games.NoMove, errNotAMove
	}
	to, ok := parseSquare(text[len(text)-2], text[len(text)-1])
	hint := text[:len(text)-2]
	origins := everySquare
	if hint != "" && hint[0]-'a' < 8 {
		origins, hint = fileOf(square(hint[0]-'a')), hint[1:]
	} else if piece <= pawn {
		origins = fileOf(to)
	}
	if hint != "" && hint[0]-'1' < 8 {
		origins, hint = origins&rankOf(8*square(hint[0]-'1')), hint[1:]
	}
	if !ok || hint != "" && hint != "x" && hint != "-" && hint != ":" {
		return games.NoMove, errNotAMove
	}
	if from := first(origins); !several(origins) && (piece == 0 || piece == p.kindAt(from)) {
		return legalOrError(p.moveBetween(from, to, promoted))
	}
	if piece <= pawn {
		return p.onlyMove(p.pieces(p.turn, pawn)&origins, to, promoted)
	}
	return p.onlyMove(p.pieces(p.turn, piece)&origins&reach[white][piece][to], to, promoted)
}

func isMark(c byte) bool { return c == '+' || c == '#' || c == '!' || c == '?' }

// matchSpecial reads castling and null moves.
func (p *position) matchSpecial(text string) (move, error) {
	home := relative(p.turn, 0)
	switch text {
	case "O-O", "0-0", "o-o", "OO":
		return legalOrError(p.castleTo(home | kingsideFile))
	case "O-O-O", "0-0-0", "o-o-o", "OOO":
		return legalOrError(p.castleTo(home | queensideFile))
	case "--", "Z0", "0000", "@@@@":
		if p.checkers != 0 {
			return games.NoMove, errNullCheck
		}
		return games.Pass, nil
	}
	return games.NoMove, errNotAMove
}

// onlyMove returns the one legal move from any of the origins to the square.
func (p *position) onlyMove(origins bitboard, to square, promoted kind) (move, error) {
	found := games.NoMove
	for ; origins != 0; origins &= origins - 1 {
		if m := p.legalMove(first(origins), to, promoted); m != games.NoMove {
			if found != games.NoMove {
				return games.NoMove, errAmbiguous
			}
			found = m
		}
	}
	return legalOrError(found)
}

func legalOrError(m move) (move, error) {
	if m == games.NoMove {
		return m, errIllegal
	}
	return m, nil
}

// Notate implements games.Notator, in standard algebraic notation.
func (p *position) Notate(m games.Move) string {
	defer p.Unmake()
	return p.playSAN(m)
}

// playSAN makes a legal move or Pass, and returns it in standard algebraic notation.
func (p *position) playSAN(m move) string {
	text := p.appendSAN(make([]byte, 0, 8), m)
	if p.Make(m).InCheck {
		if p.hasMove() {
			text = append(text, '+')
		} else {
			text = append(text, '#')
		}
	}
	return string(text)
}

func (p *position) appendSAN(text []byte, m move) []byte {
	from, to, piece := origin(m), destination(m), m.Piece()
	switch {
	case m == games.Pass:
		return append(text, "--"...)
	case m.Tag() == castlingTag && to&7 == kingsideFile:
		return append(text, "O-O"...)
	case m.Tag() == castlingTag:
		return append(text, "O-O-O"...)
	case piece != pawn:
		text = p.appendOrigin(append(text, kindLetters[piece]), from, to)
	case m.Captured() != 0:
		text = append(text, squareName(from)[0])
	}
	if m.Captured() != 0 {
		text = append(text, 'x')
	}
	text = append(text, squareName(to)...)
	if m.Promoted() != 0 {
		text = append(text, '=', kindLetters[m.Promoted()])
	}
	return text
}

// appendOrigin writes as much of the origin as tells the piece from its rivals.
func (p *position) appendOrigin(text []byte, from, to square) []byte {
	var rivals bitboard
	for b := p.pieces(p.turn, p.kindAt(from)) &^ bit(from); b != 0; b &= b - 1 {
		if p.legalMove(first(b), to, 0) != games.NoMove {
			rivals |= b & -b
		}
	}
	switch name := squareName(from); {
	case rivals == 0:
		return text
	case rivals&fileOf(from) == 0:
		return append(text, name[0])
	case rivals&rankOf(from) == 0:
		return append(text, name[1])
	default:
		return append(text, name...)
	}
}
