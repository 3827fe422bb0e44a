package stats

import (
	"fmt"
	"math"
)

// LeastPairs is the fewest pairs that support an interval. The spread of fewer
// says little, and intervals that rest on it are often far too narrow.
const LeastPairs = 10

// EloText writes an Elo estimate, with its interval if it rests on enough pairs.
func EloText(elo, elo95 float64, pairs int) string {
	if pairs < LeastPairs {
		return fmt.Sprintf("%+.0f ± ?", elo)
	}
	return fmt.Sprintf("%+.1f ± %.1f", elo, elo95)
}

// Conclusive reports whether there are LeastPairs or more.
func (p Pentanomial) Conclusive() bool { return p.Pairs() >= LeastPairs }

// EloText writes the Elo difference, with its interval if that is Conclusive.
// A Lopsided interval is given by its ends.
func (p Pentanomial) EloText() string {
	s := p.Summary()
	if p.Lopsided() {
		return fmt.Sprintf("%+.1f (%+.1f to %+.1f)", s.Elo, s.EloLow, s.EloHigh)
	}
	return EloText(s.Elo, s.Elo95, p.Pairs())
}

// Lopsided reports whether there is an interval that leaves out zero, although
// Elo ± Elo95 would take it in.
func (p Pentanomial) Lopsided() bool {
	s := p.Summary()
	return p.Conclusive() && s.EloLow*s.EloHigh > 0 && math.Abs(s.Elo) <= s.Elo95
}

// Leader returns 1 if the player is stronger, -1 if its opponent is, and 0 if the
// interval holds zero or is not Conclusive.
func (p Pentanomial) Leader() int {
	switch s := p.Summary(); {
	case !p.Conclusive():
	case s.EloLow > 0:
		return 1
	case s.EloHigh < 0:
		return -1
	}
	return 0
}

// Comparison says in words what Leader does: "stronger", "weaker" or "within
// noise", with the reason if that is too few pairs.
func (p Pentanomial) Comparison() string {
	if !p.Conclusive() {
		return "within noise (too few games)"
	}
	return [...]string{"weaker", "within noise", "stronger"}[p.Leader()+1]
}
