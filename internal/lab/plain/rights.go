package plain

import (
	"strings"
	"unicode"

	"github.com/sentei/sentei/games"
)

// Rights returns the third word of a position's notation if it is all letters.
// In FEN that is the castling rights, with First's in capitals. It means rights
// only in a game whose initial position has some.
func Rights(p games.Position) string {
	_, rest, _ := strings.Cut(p.String(), " ")
	_, rest, _ = strings.Cut(rest, " ")
	word, _, _ := strings.Cut(rest, " ")
	if strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return ""
	}
	return word
}
