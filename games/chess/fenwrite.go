package chess

import (
	"strconv"

	"github.com/sentei/sentei/games"
)

// String implements games.Position. It shows an en passant square only where
// the capture is legal, and castling rights as X-FEN.
func (p *position) String() string {
	text := p.appendBoard(make([]byte, 0, 96))
	text = append(text, ' ', "wb"[p.turn&1], ' ')
	text = append(p.appendCastling(text), ' ')
	if p.enPassant != 0 {
		text = append(text, squareName(square(p.enPassant))...)
	} else {
		text = append(text, '-')
	}
	text = strconv.AppendInt(append(text, ' '), int64(p.clock), 10)
	return string(strconv.AppendInt(append(text, ' '), int64(p.moveNumber()), 10))
}

func (p *position) appendBoard(text []byte) []byte {
	for i := range square(64) {
		if i > 0 && i&7 == 0 {
			text = append(text, '/')
		}
		switch piece := p.board[relative(black, i)]; {
		case piece != 0:
			text = append(text, sideLetter(piece.Side(), kindLetters[piece.Kind()]))
		case i&7 != 0 && text[len(text)-1] <= '8':
			text[len(text)-1]++
		default:
			text = append(text, '1')
		}
	}
	return text
}

func (p *position) appendCastling(text []byte) []byte {
	if p.castling == 0 {
		return append(text, '-')
	}
	for us := range side(2) {
		k := p.kingSquare(us)
		for _, letter := range []byte("KQ") {
			right := p.castling & homeRank(us) & wing(k, letter == 'K')
			if right == 0 {
				continue
			}
			if right != outermost(p.pieces(us, rook), k, letter == 'K') {
				letter = 'A' + byte(first(right)&7)
			}
			text = append(text, sideLetter(us, letter))
		}
	}
	return text
}

func sideLetter(us games.Side, upper byte) byte { return upper + lowerCase*byte(us) }
