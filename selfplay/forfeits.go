package selfplay

import (
	"errors"
	"fmt"
	"maps"
	"math"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
)

// ErrForfeits is wrapped by the error of a run whose result says more of crashes,
// stalls, illegal moves and losses on time than of strength.
var ErrForfeits = errors.New("forfeits decide the result")

const (
	// Fewer than severalForfeits are occasional, unless they are most of the games.
	severalForfeits = 5
	// A run stops once one game in forfeitShare is a forfeit, or forfeitStreak pairs
	// in a row have one.
	forfeitShare  = 5
	forfeitStreak = 8
)

// forfeitCount counts games, and those that were forfeited.
type forfeitCount struct{ forfeits, games int }

// hopeless reports whether it is no use to play on.
func (c forfeitCount) hopeless() bool {
	return c.forfeits >= severalForfeits && forfeitShare*c.forfeits >= c.games
}

// decisive is for a run that has ended, however short.
func (c forfeitCount) decisive() bool {
	return c.hopeless() || c.forfeits > 1 && 2*c.forfeits > c.games
}

// streak counts the pairs in a row that had a forfeit. It catches a player that
// breaks down late in a long run.
type streak int

func (s *streak) observe(e *matchlog.Entry) error {
	if *s++; e.Forfeits() == 0 {
		*s = 0
	}
	if *s < forfeitStreak {
		return nil
	}
	return fmt.Errorf("stopped before %w: each of the last %d pairs had one", ErrForfeits, *s)
}

func forfeitsOf(m *matchlog.Meeting) forfeitCount {
	return forfeitCount{m.Efforts[0].Forfeits + m.Efforts[1].Forfeits, m.Games[0] + m.Games[1] + m.Games[2]}
}

// decidedByForfeits reports whether forfeits are many, or else whether the pairs
// without any lead to another conclusion, and by a wide margin: one that was only
// just reached may turn on any game.
func (p *Pairing) decidedByForfeits() bool {
	count := forfeitCount{games: p.Games}
	for _, player := range p.Players {
		count.forfeits += player.Forfeits
	}
	if count.decisive() || count.forfeits < severalForfeits {
		return count.decisive()
	}
	farApart := func(a, b float64) bool { return 2*math.Abs(a-b) > max(math.Abs(a), math.Abs(b)) }
	all := p.sample()
	played := all
	played.Counts = p.played
	played.Effective *= float64(played.Counts.Pairs()) / float64(all.Counts.Pairs())
	if p.SPRT == nil {
		with, without := all.Summary().Elo, played.Summary().Elo
		return with.Sign() != without.Sign() && farApart(with.Value, without.Value)
	}
	test := p.SPRT.test()
	without, err := test.LLR(played)
	return err == nil && test.Verdict(*p.LLR) != test.Verdict(without) && farApart(*p.LLR, without)
}

// forfeits says who forfeited how many games, and how.
func (p *Pairing) forfeits() string {
	endings := maps.Clone(p.Endings)
	maps.DeleteFunc(endings, func(name string, _ int) bool { return !matchlog.IsForfeit(games.Ending(name)) })
	a, b := p.Players[0], p.Players[1]
	return fmt.Sprintf("of %d games %s forfeited %d and %s %d (%s)",
		p.Games, a.Name, a.Forfeits, b.Name, b.Forfeits, listEndings(endings))
}

// forfeited returns the first pairing that forfeits decide, or nil.
func (r MatchResult) forfeited() *Pairing {
	if r.Pairing != nil && r.Forfeited {
		return r.Pairing
	}
	for i := range r.Pairings {
		if r.Pairings[i].Forfeited {
			return &r.Pairings[i]
		}
	}
	return nil
}

// Err returns an ErrForfeits if forfeits decide any pairing, and otherwise nil.
func (r MatchResult) Err() error {
	if p := r.forfeited(); p != nil {
		return fmt.Errorf("%w: %s", ErrForfeits, p.forfeits())
	}
	return nil
}
