package othello

import (
	"fmt"
	"strings"

	"github.com/sentei/sentei/games"
)

// letters holds the sides' discs, by games.Side.
const letters = "XO"

// parse reads the squares a1, b1 … h8 as X (Black), O (White) or -, and then
// the letter of the side to move.
func parse(text string) (games.Position, error) {
	words := strings.Fields(text)
	if len(words) != 2 || len(words[0]) != 64 {
		return nil, fmt.Errorf("position %q: want 64 squares, a space and the side to move", text)
	}
	if words[1] != "X" && words[1] != "O" {
		return nil, fmt.Errorf("position %q: the side to move is %q, want X or O", text, words[1])
	}
	var discs [2]bitboard
	for square, letter := range words[0] {
		if owner := strings.IndexRune(letters, letter); owner >= 0 {
			discs[owner] |= 1 << square
		} else if letter != '-' {
			return nil, fmt.Errorf("position %q: %s holds %q, want X, O or -", text, squareName(games.Square(square)),
				letter)
		}
	}
	side := games.Side(strings.Index(letters, words[1]))
	return newPosition(discs[side], discs[side.Other()], side), nil
}

func (p *position) String() string {
	text := make([]byte, 0, 66)
	for square := range 64 {
		switch {
		case p.own>>square&1 != 0:
			text = append(text, letters[p.side])
		case p.enemy>>square&1 != 0:
			text = append(text, letters[p.side.Other()])
		default:
			text = append(text, '-')
		}
	}
	return string(append(text, ' ', letters[p.side]))
}

func (p *position) FormatMove(m games.Move) string {
	if m == games.Pass {
		return "pass"
	}
	return squareName(m.To())
}

func (p *position) ParseMove(text string) (games.Move, error) {
	for _, m := range p.Moves(games.All, nil) {
		if strings.EqualFold(text, p.FormatMove(m)) {
			return m, nil
		}
	}
	return games.NoMove, fmt.Errorf("%q is not a legal move in %s", text, p)
}

func squareName(square games.Square) string {
	return string([]byte{'a' + byte(square%8), '1' + byte(square/8)})
}
