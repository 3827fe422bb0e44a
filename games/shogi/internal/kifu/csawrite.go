package kifu

import (
	"fmt"
	"strings"
)

// lastMoveMark starts the lines of a move that only this package is to read.
const lastMoveMark = "'last-move "

// CSA returns the game in CSA 3.0. It ends with the line that separates games.
// The error is for a game beyond the limits of CSAParser.
func (g *Game) CSA() ([]byte, error) {
	if len(g.Moves) > MaxMoves {
		return nil, ErrLongGame
	}
	text := []byte("'CSA encoding=UTF-8\nV3.0\n")
	text = appendValue(text, "N+", g.Players[0])
	text = appendValue(text, "N-", g.Players[1])
	if text = appendTags(text, g.Tags); len(text) > maxHeaders {
		return nil, errLongHeaders
	}
	if g.Start.Number > 1 {
		text = fmt.Appendf(text, "'first-move %d\n", g.Start.Number)
	}
	text = g.appendProse(g.Start.appendTo(text), -1, "'*", isCSANote)
	for i, m := range g.Moves {
		start := len(text)
		text = append(m.appendTo(text), '\n')
		if i < len(g.Notes) {
			text = appendNote(text, m.Side, g.Notes[i])
		}
		text = g.appendProse(text, i, "'*", isCSANote)
		if g.resignsEarly && i == len(g.Moves)-1 {
			lines := string(text[start:])
			text = text[:start]
			for line := range strings.Lines(lines) {
				text = append(append(text, lastMoveMark...), line...)
			}
		}
	}
	if g.Closing != "" {
		text = fmt.Appendf(text, "%%%s\n", g.Closing)
	}
	if g.Ruling != nil {
		text = fmt.Appendf(text, "'outcome %s %q\n", g.Ruling.Result, string(g.Ruling.Ending))
	}
	return append(text, "/\n"...), nil
}
