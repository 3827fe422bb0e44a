package shogi

import (
	"fmt"

	"github.com/sentei/sentei/games"
)

// FormatMove writes a move as USI does: 7g7f, 8h2b+ or P*5e.
func (p *position) FormatMove(m games.Move) string {
	text := make([]byte, 0, 5)
	if m.IsDrop() {
		text = append(text, letterOf(sente, demote(m.Piece())), '*')
	} else {
		text = appendSquare(text, m.From())
	}
	text = appendSquare(text, m.To())
	if m.Promoted() != 0 {
		text = append(text, '+')
	}
	return string(text)
}

func appendSquare(text []byte, s games.Square) []byte {
	return append(text, byte('1'+fileOf(s)), byte('a'+rankOf(s)))
}

// ParseMove reads a move in USI, and says which rule an illegal one breaks.
func (p *position) ParseMove(text string) (games.Move, error) {
	m, ok := p.decodeUSI(text)
	if !ok {
		return games.NoMove, fmt.Errorf("%.20q is not a USI move such as 7g7f, 8h2b+ or P*5e", text)
	}
	if f := p.faultOf(m); f != noFault {
		return games.NoMove, fmt.Errorf("illegal move %s: %v", text, f)
	}
	return m, nil
}

func (p *position) decodeUSI(text string) (games.Move, bool) {
	promotes := len(text) == 5 && text[4] == '+'
	if len(text) != 4 && !promotes {
		return games.NoMove, false
	}
	to, ok := parseSquare(text[2:4])
	if !ok {
		return games.NoMove, false
	}
	if text[1] == '*' {
		piece := pieceOfLetter(rune(text[0]))
		return games.NewDrop(to, piece.Kind()), piece != 0 && piece.Side() == sente && !promotes
	}
	from, ok := parseSquare(text[:2])
	return p.boardMove(from, to, promotes), ok
}

func parseSquare(text string) (games.Square, bool) {
	file, rank := int(text[0])-'1', int(text[1])-'a'
	return squareAt(file, rank), onBoard(file, rank)
}

// boardMove returns the move between two squares, legal or not.
func (p *position) boardMove(from, to games.Square, promotes bool) games.Move {
	var promoted games.Kind
	if promotes {
		promoted = p.at(from).Kind() + promotion
	}
	return games.NewMove(from, to, p.at(from).Kind(), p.at(to).Kind(), promoted)
}
