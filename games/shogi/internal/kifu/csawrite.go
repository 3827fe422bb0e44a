package kifu

import "fmt"

// CSA returns the game in CSA 2.2. It ends with the line that separates games.
// The error is for a game beyond the limits of CSAParser.
func (g *Game) CSA() ([]byte, error) {
	if len(g.Moves) > MaxMoves {
		return nil, ErrLongGame
	}
	text := []byte("V2.2\n")
	text = appendValue(text, "N+", g.Players[0])
	text = appendValue(text, "N-", g.Players[1])
	if text = appendTags(text, g.Tags); len(text) > maxHeaders {
		return nil, errLongHeaders
	}
	if g.Start.Number > 1 {
		text = fmt.Appendf(text, "'first-move %d\n", g.Start.Number)
	}
	text = g.Start.appendTo(text)
	for i, m := range g.Moves {
		text = append(m.appendTo(text), '\n')
		if i < len(g.Notes) {
			text = appendNote(text, m.Side, g.Notes[i])
		}
		text = g.appendProse(text, i, "'*", isCSANote)
	}
	if g.Closing != "" {
		text = fmt.Appendf(text, "%%%s\n", g.Closing)
	}
	if g.Ruling != nil {
		text = fmt.Appendf(text, "'outcome %s %q\n", g.Ruling.Result, string(g.Ruling.Ending))
	}
	return append(text, "/\n"...), nil
}
