package blunder

import (
	"iter"
	"math"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/training"
)

// chosen is a game that is used.
type chosen struct {
	Game
	id      training.ID
	ratings [2]int
	// sides marks the players whose moves count.
	sides [2]bool
	// evals is nil if the judge must score the game.
	evals []float64
}

// selector applies the filters to a stream of games.
type selector struct {
	Options
	census  Census
	seen    map[training.ID]bool
	players map[string]int
}

func newSelector(o Options) *selector {
	return &selector{Options: o, seen: map[training.ID]bool{}, players: map[string]int{}}
}

// filter yields the games that are used, up to the number wanted.
func (s *selector) filter(source training.Source) iter.Seq2[chosen, error] {
	return func(yield func(chosen, error) bool) {
		for record, err := range source {
			if err != nil {
				yield(chosen{}, err)
				return
			}
			if c, ok := s.choose(Game{record}); ok && (!yield(c, nil) || len(s.seen) == s.Games) {
				return
			}
		}
	}
}

func (s *selector) choose(g Game) (c chosen, ok bool) {
	s.census.Read++
	c = chosen{Game: g, ratings: [2]int{g.rating(games.First), g.rating(games.Second)}}
	var inBand bool
	for side, rating := range c.ratings {
		if rating >= LeastBand && rating < LeastBand+Bands*BandWidth {
			inBand, c.sides[side] = true, s.PlayerGames == 0 || s.players[g.Players[side]] < s.PlayerGames
		}
	}
	filter := func(reason *int) (chosen, bool) {
		*reason++
		s.census.Filtered++
		return chosen{}, false
	}
	if g.tooFastOrSlow() {
		return filter(&s.census.Speed)
	}
	if !inBand {
		return filter(&s.census.Rating)
	}
	if c.evals = training.Evals(g.Record); !mostlyKnown(c.evals) {
		c.evals = nil
	}
	if c.evals == nil && s.Judge == nil || len(g.Moves) == 0 {
		return filter(&s.census.Unscored)
	}
	if c.sides == [2]bool{} {
		return filter(&s.census.Capped)
	}
	if c.id = training.Identify(g.Record); s.seen[c.id] {
		s.census.Duplicates++
		return chosen{}, false
	}
	s.seen[c.id] = true
	for side, name := range g.Players {
		if c.sides[side] && name != "" {
			s.players[name]++
		}
	}
	return c, true
}

// mostlyKnown reports whether at least half of the scores after the start are known.
func mostlyKnown(evals []float64) bool {
	var known int
	for _, eval := range evals {
		known += int(oneIf(!math.IsNaN(eval)))
	}
	return known > 0 && 2*known >= len(evals)-1
}
