package selfplay

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// handicap is what sets apart a match whose players keep their sides.
type handicap struct {
	// giver is the first player's side.
	giver games.Side
	// start is nil if the openings hold the handicap.
	start games.Position
	// text stands for it in a journal, however it was named.
	text string
}

// newHandicap reads the options Handicap, Players and Openings. It returns nil if
// there is no Handicap.
func newHandicap(game *games.Game, o MatchOptions) (*handicap, error) {
	side := slices.Index([]string{"first", "second"}, o.Handicap)
	switch {
	case o.Handicap == "":
		return nil, nil
	case len(o.Players) > 2:
		return nil, errors.New("a handicap is between two players, not more")
	case side >= 0:
		return &handicap{giver: games.Side(side), text: o.Handicap}, nil
	}
	position, named := game.Handicaps[strings.ToLower(o.Handicap)]
	if !named {
		position = o.Handicap
	}
	line, err := game.ParseLine(position)
	if err != nil {
		names := append([]string{"first", "second"}, slices.Sorted(maps.Keys(game.Handicaps))...)
		return nil, fmt.Errorf("the handicap %q is none of %s, and no position: %w",
			o.Handicap, strings.Join(names, ", "), err)
	}
	if len(line.Moves) > 0 || line.Start.Outcome().Result != games.Undecided {
		return nil, fmt.Errorf("the handicap %q must be a position without moves, in which the game is not over",
			o.Handicap)
	}
	return &handicap{giver: line.Start.Side(), start: line.Start, text: line.Start.String()}, nil
}

// check refuses a book whose openings would be played without the handicap.
func (h *handicap) check(b *book) error {
	if h == nil || h.start == nil || b == nil {
		return nil
	}
	for i := range b.lines {
		opening, err := b.opening(i)
		if err != nil {
			return err
		}
		if opening.Start.Status().Key != h.start.Status().Key {
			return fmt.Errorf("the opening %.80q does not start from the handicap; for a book that holds it, give "+
				"the giver's side: first or second", b.lines[i])
		}
	}
	return nil
}

// startOfOpenings returns the position from which openings are generated.
func (m *match) startOfOpenings() games.Position {
	if m.handicap == nil || m.handicap.start == nil {
		return m.game.Start()
	}
	return m.handicap.start.Clone()
}

// openingsOf returns the places of the openings of a round's two games. Players
// that keep their sides need two, or they might play one game twice.
func (m *match) openingsOf(round int) [2]int {
	if m.handicap == nil {
		return [2]int{round, round}
	}
	return [2]int{2 * round, 2*round + 1}
}

// bookPairs returns the number of pairs that a book has fresh openings for.
func (m *match) bookPairs() int {
	if m.handicap == nil {
		return len(m.book.lines)
	}
	return max(1, len(m.book.lines)/2)
}
