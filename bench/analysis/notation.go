package analysis

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
)

// Notate writes a move as people read it, or else as engines do.
func Notate(p games.Position, m games.Move) string {
	if notator, ok := p.(games.Notator); ok {
		return notator.Notate(m)
	}
	return p.FormatMove(m)
}

// FirstNumber returns the number of the move to be made in p. That is the count
// that ends a FEN, an SFEN, and any other notation whose first position ends in a 1.
func FirstNumber(game *games.Game, p games.Position) int {
	text := p.String()
	number, err := strconv.Atoi(text[strings.LastIndexByte(text, ' ')+1:])
	if err != nil || !strings.HasSuffix(game.Start().String(), " 1") {
		return 1
	}
	return max(number, 1)
}

// moveNumber numbers the move of that index.
func moveNumber(game *games.Game, start games.Position, index int) string {
	if game.Display.NumbersPlies {
		return strconv.Itoa(index+1) + "."
	}
	ply := index + int(start.Side())
	return strconv.Itoa(FirstNumber(game, start)+ply/2) + [2]string{".", "..."}[ply%2]
}

// ScoreText writes a score in pawns, or as "#" and the winner's moves to mate.
func ScoreText(score games.Score) string {
	switch plies, mate := games.MatePlies(score); {
	case mate && score > 0:
		return fmt.Sprintf("#%d", (plies+1)/2)
	case mate:
		return fmt.Sprintf("#-%d", (1-plies)/2)
	}
	return fmt.Sprintf("%.2f", float64(score)/100)
}
