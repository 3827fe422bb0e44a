package games

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ParseLine reads a position and the moves played from it, as the position
// command of UCI and USI gives them:
//
//	[position] startpos [moves MOVE...]
//	[position] [fen|sfen] POSITION [moves MOVE...]
func (g *Game) ParseLine(line string) (Record, error) {
	words := strings.Fields(line)
	if len(words) > 0 && words[0] == "position" {
		words = words[1:]
	}
	var moves []string
	if i := slices.Index(words, "moves"); i >= 0 {
		words, moves = words[:i], words[i+1:]
	}
	start, err := g.parseStart(words)
	if err != nil {
		return Record{}, err
	}
	record := Record{Start: start}
	if len(moves) == 0 {
		return record, nil
	}
	p := start.Clone()
	record.Moves = make([]Move, len(moves))
	for i, text := range moves {
		if record.Moves[i], err = p.ParseMove(text); err != nil {
			return Record{}, fmt.Errorf("ply %d: %w", i+1, err)
		}
		p.Make(record.Moves[i])
	}
	return record, nil
}

func (g *Game) parseStart(words []string) (Position, error) {
	if len(words) > 0 && (words[0] == "fen" || words[0] == "sfen") {
		words = words[1:]
	}
	switch {
	case len(words) == 0:
		return nil, errors.New("no position given")
	case words[0] != "startpos":
		return g.Parse(strings.Join(words, " "))
	case len(words) > 1:
		return nil, fmt.Errorf(`expected "moves" after startpos, found %q`, words[1])
	}
	return g.Start(), nil
}

// FormatLine writes a record's start and moves in the form that ParseLine reads.
func (g *Game) FormatLine(record Record) string {
	var line strings.Builder
	if start := record.Start.String(); start == g.Start().String() {
		line.WriteString("startpos")
	} else {
		line.WriteString(start)
	}
	if len(record.Moves) == 0 {
		return line.String()
	}
	line.WriteString(" moves")
	p := record.Start.Clone()
	for _, m := range record.Moves {
		line.WriteByte(' ')
		line.WriteString(p.FormatMove(m))
		p.Make(m)
	}
	return line.String()
}
