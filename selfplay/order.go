package selfplay

import (
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
)

// Order says who has which side and which opening. The zero value plays pairs.
type Order struct {
	// Singles plays one game in place of each pair, so that Pairs and Progress count
	// games. The players change sides from one to the next, unless KeepSides.
	Singles   bool `json:"singles,omitempty"`
	KeepSides bool `json:"keep_sides,omitempty"`
	// Repeats is the number of single games in a row from each opening. Zero means 1.
	Repeats int `json:"repeats,omitempty"`
	// Reverse gives the first player the second side in the first game.
	Reverse bool `json:"reverse,omitempty"`
}

// Heading says which game of a match is meant.
type Heading struct {
	// Number is its place in the schedule, from 1, and Total is zero without a limit.
	Number, Total int
	// Players holds the names, by games.Side.
	Players [2]string
}

// CountedGame is a finished game, as the match saves it.
type CountedGame struct {
	Number int
	Record games.Record
}

// openingsOf returns the place of the opening of each of a round's games. Players
// at a handicap need two, or they might play one game twice.
func (m *match) openingsOf(round int) []int {
	switch {
	case m.Order.Singles:
		return []int{round / m.Order.Repeats}
	case m.handicap != nil:
		return []int{2 * round, 2*round + 1}
	}
	return []int{round, round}
}

// bookPairs returns the number of rounds that a book has fresh openings for.
func (m *match) bookPairs() int {
	if m.handicap != nil {
		return max(1, len(m.book.Lines)/2)
	}
	return len(m.book.Lines) * max(m.Order.Repeats, 1)
}

// newEntry returns a pair that has its sides, but no games yet.
func (m *match) newEntry(pair int) *matchlog.Entry {
	round, _ := m.scoreboard.Locate(pair)
	swapped := m.Order.Singles && !m.Order.KeepSides && round%2 == 1
	e := &matchlog.Entry{Pair: pair, Reversed: m.Order.Reverse != swapped}
	if m.handicap != nil {
		e.Handicap = &matchlog.Handicap{Giver: m.handicap.Giver}
	}
	return e
}

// playersOf returns the players of game i, by games.Side.
func (m *match) playersOf(e *matchlog.Entry, i int) [2]int {
	_, players := m.scoreboard.Locate(e.Pair)
	first := e.PlayerOn(i, games.First)
	return [2]int{players[first], players[1-first]}
}

// announce tells Started of a pair's games.
func (m *match) announce(pair int) {
	e, each, total := m.newEntry(pair), len(m.openingsOf(0)), m.schedule.limit%unlimited
	for i := range each {
		players := m.playersOf(e, i)
		m.Started(Heading{each*pair + i + 1, each * total,
			[2]string{m.Players[players[0]].Name, m.Players[players[1]].Name}})
	}
}

// passOn makes the scoreboard tell Counted of the pairs to come.
func (m *match) passOn() {
	save := m.scoreboard.OnCount
	m.scoreboard.OnCount = func(e *matchlog.Entry) error {
		if save != nil {
			if err := save(e); err != nil {
				return err
			}
		}
		result, err := ResultOf(&m.scoreboard.Standings)
		if err != nil {
			return err
		}
		counted := make([]CountedGame, len(e.Saved))
		for i, record := range e.Saved {
			counted[i] = CountedGame{len(counted)*e.Pair + i + 1, record}
		}
		return m.Counted(counted, result)
	}
}

// crashIn returns an error if the pair ends the match under StopOnCrash.
func (m *match) crashIn(e *matchlog.Entry) error {
	for i, g := range e.Games {
		if m.StopOnCrash && (g.Ending == games.Crash || g.Ending == games.Stall) {
			return fmt.Errorf("stopped at the %s in game %d, as asked", g.Ending, len(e.Games)*e.Pair+i+1)
		}
	}
	return nil
}
