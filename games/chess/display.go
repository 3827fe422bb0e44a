package chess

import (
	"strings"

	"github.com/sentei/sentei/games"
)

func display() games.Display {
	return games.Display{
		Style: games.Figures,
		Sides: [2]string{sideName(white), sideName(black)},
		Files: strings.Split("abcdefgh", ""),
		Ranks: strings.Split("12345678", ""),
	}
}
