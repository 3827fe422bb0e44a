package openings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// Handicap is what sets apart a match whose players keep their sides.
type Handicap struct {
	// Giver is the first player's side.
	Giver games.Side
	// Start is nil if the openings hold the handicap.
	Start games.Position
	// Text stands for it in a journal, however it was named.
	Text string
}

// NewHandicap reads a handicap's name, a position, "first" or "second". It returns nil for "".
func NewHandicap(game *games.Game, name string) (*Handicap, error) {
	side := slices.Index([]string{"first", "second"}, name)
	switch {
	case name == "":
		return nil, nil
	case side >= 0:
		return &Handicap{Giver: games.Side(side), Text: name}, nil
	}
	position, named := game.Handicaps[strings.ToLower(name)]
	if !named {
		position = name
	}
	line, err := game.ParseLine(position)
	if err != nil {
		names := append([]string{"first", "second"}, slices.Sorted(maps.Keys(game.Handicaps))...)
		return nil, fmt.Errorf("the handicap %q is none of %s, and no position: %w",
			name, strings.Join(names, ", "), err)
	}
	if len(line.Moves) > 0 || line.Start.Outcome().Result != games.Undecided {
		return nil, fmt.Errorf("the handicap %q must be a position without moves, in which the game is not over",
			name)
	}
	return &Handicap{Giver: line.Start.Side(), Start: line.Start, Text: line.Start.String()}, nil
}

// Check refuses a book whose openings would be played without the handicap.
func (h *Handicap) Check(b *Book) error {
	if h == nil || h.Start == nil || b == nil {
		return nil
	}
	for i := range b.Lines {
		opening, err := b.Opening(i)
		if err != nil {
			return err
		}
		if opening.Start.Status().Key != h.Start.Status().Key {
			return fmt.Errorf("the opening %.80q does not start from the handicap; for a book that holds it, give "+
				"the giver's side: first or second", b.Lines[i])
		}
	}
	return nil
}
