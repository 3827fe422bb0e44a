package selfplay

import (
	"fmt"
	"strings"

	"github.com/sentei/sentei/internal/stats"
)

// Leader returns 1 if the first player is stronger, -1 if the second is, and 0
// if the 95% interval holds zero, forfeits decide the result or it is not fair.
func (p *Pairing) Leader() int {
	if p.Forfeited || p.Unfair != "" {
		return 0
	}
	return p.summary().Elo.Sign()
}

// EloText writes Elo with its interval: by the ends if ± would misstate it.
func (p *Pairing) EloText() string { return p.summary().Elo.String() }

// NEloText is EloText for normalised Elo.
func (p *Pairing) NEloText() string { return p.summary().NElo.String() }

// EloText writes Elo with its interval.
func (r Rating) EloText() string {
	return stats.Estimate{Value: r.Elo, Low: r.Elo - r.Elo95, High: r.Elo + r.Elo95}.String()
}

// Comparison says in a word or two how the first player stands: "stronger",
// "weaker", "within noise", "not fairly timed" or "decided by forfeits". At a
// handicap it is "ahead" or "behind", since the stronger player may be either.
func (p *Pairing) Comparison() string {
	if p.Forfeited {
		return "decided by forfeits"
	}
	if p.Unfair != "" {
		return "not fairly timed"
	}
	if p.Handicap {
		return [...]string{"behind", "within noise", "ahead"}[p.Leader()+1]
	}
	return [...]string{"weaker", "within noise", "stronger"}[p.Leader()+1]
}

// Conclusion returns the closing sentence of the result, or of a test if there is
// one. A second sentence tells if more games of these openings would be useless, and
// another if the bounds were changed.
func (p *Pairing) Conclusion() string {
	return strings.TrimSpace(p.conclusion() + " " + p.BoundsChanged())
}

func (p *Pairing) conclusion() string {
	switch {
	case p.Forfeited:
		return fmt.Sprintf("There is no verdict, since forfeits decide the result: %s.", p.forfeits())
	case p.Unfair != "":
		return fmt.Sprintf("There is no verdict, since the result is not fair: %s.", p.Unfair)
	case p.Exhausted && p.Verdict != string(stats.AcceptH0) && p.Verdict != string(stats.AcceptH1):
		return fmt.Sprintf("%s More games of these openings (%d) can tell no more: use a larger book, or none.",
			p.finding(), p.Openings)
	}
	return p.finding()
}

// Decision words a test's verdict as a sentence about a lead, without a full stop. It is empty if there is none.
func (p *Pairing) Decision(lead string, number func(float64) string) string {
	const decided = "The test %s: %s is nearer to %s than to %s %s Elo"
	switch stats.Verdict(p.Verdict) {
	case stats.AcceptH1:
		return fmt.Sprintf(decided, "passes", lead, number(p.SPRT.Elo1), number(p.SPRT.Elo0), p.SPRT.Scale())
	case stats.AcceptH0:
		return fmt.Sprintf(decided, "fails", lead, number(p.SPRT.Elo0), number(p.SPRT.Elo1), p.SPRT.Scale())
	default:
		return ""
	}
}

// Scale names the kind of Elo that the hypotheses are in.
func (t SPRT) Scale() string { return strings.Replace(t.Model, "ized", "ised", 1) }

func (p *Pairing) finding() string {
	if p.SPRT != nil {
		// A test that stops early has an interval that is too narrow to judge by.
		switch decision := p.Decision("the lead", func(elo float64) string { return fmt.Sprint(elo) }); {
		case decision != "":
			return decision + "."
		case p.Exhausted:
			return "The test has no verdict."
		}
		return "The test needs more games."
	}
	first, second := p.names()
	leader := p.Leader()
	side := map[int]string{1: "above", -1: "below"}[leader]
	switch {
	case p.Handicap && leader == 0:
		return "At this handicap the score is within noise of even: the 95% interval includes zero."
	case p.Handicap:
		return fmt.Sprintf("At this handicap %s scores %s 50%% against %s: the 95%% interval lies %[2]s zero.",
			first, side, second)
	case leader == 0:
		return "The difference is within noise: the 95% interval includes zero."
	}
	return fmt.Sprintf("%s is %s than %s: the 95%% interval lies %s zero.", first, p.Comparison(), second, side)
}

// Conclusion returns the closing sentence: that of the Pairing, or among more
// players who leads and whether it has beaten the next. It is empty without games.
func (r MatchResult) Conclusion() string {
	if r.Pairing != nil {
		return r.Pairing.Conclusion()
	}
	if p := r.forfeited(); p != nil {
		return p.Conclusion()
	}
	for i := range r.Pairings {
		if r.Pairings[i].Unfair != "" {
			return r.Pairings[i].Conclusion()
		}
	}
	var rated []Rating
	for _, rating := range r.Ratings {
		if rating.Games > 0 {
			rated = append(rated, rating)
		}
	}
	if len(rated) < 2 {
		return ""
	}
	best, next := rated[0], rated[1]
	finding := "but has not clearly beaten"
	for i := range r.Pairings {
		p := &r.Pairings[i]
		first, second := p.names()
		if first == best.Name && second == next.Name && p.Leader() > 0 ||
			first == next.Name && second == best.Name && p.Leader() < 0 {
			finding = "and is stronger than"
		}
	}
	return fmt.Sprintf("%s leads the %d players, %s Elo above their mean, %s the runner-up, %s.",
		best.Name, len(rated), best.EloText(), finding, next.Name)
}
