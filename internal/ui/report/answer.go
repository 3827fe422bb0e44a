package report

import (
	"fmt"

	"github.com/sentei/sentei/selfplay"
)

// answer opens a report in two sentences: what was found and how sure it is, and what to
// do next. Its tone says whether that is good or bad news.
type answer struct {
	verdict, advice string
	tone            ink
}

func (p *Page) open(a answer) { p.verdict, p.advice, p.tone = a.verdict, a.advice, a.tone }

// advice is what to do if the first player is weaker, within noise, or stronger.
type advice [3]string

// judge answers for a pairing, whose players are described by first and second.
func judge(m *selfplay.Pairing, first, second string, next advice) answer {
	switch {
	case m.Forfeited:
		return answer{visible(m.Conclusion()), "Find out with --log why those games were lost, and play again.", inkBad}
	case m.Unfair != "":
		return answer{visible(m.Conclusion()), "Give both a limit that they keep to, and play again.", inkBad}
	}
	a := answer{fmt.Sprintf("%s %s %s: %s.", first, standing(m), second, evidence(m)), next[m.Leader()+1], toneOf(m)}
	if m.SPRT != nil {
		a = judgeTest(m, first, second)
	}
	if m.Handicap {
		// A lead under a handicap does not say which player to keep.
		a.verdict = fmt.Sprintf("%s That is %s.", visible(m.Conclusion()), evidence(m))
		a.advice, a.tone = "To compare the players themselves, play without the handicap.", inkMuted
	}
	if m.Exhausted && a.tone == inkMuted {
		a.advice = "More games of these openings can tell no more, so use a larger book, or none."
	}
	return a
}

// judgeTest goes by the verdict, since a test that stops early has too narrow an interval.
func judgeTest(m *selfplay.Pairing, first, second string) answer {
	decision := m.Decision(fmt.Sprintf("the lead of %s over %s", first, second), plainNumber) + ", at a risk of "
	switch m.Verdict {
	case "H1":
		return answer{decision + percentTick(m.SPRT.Alpha) + ".",
			"Keep " + first + ", and test it at a longer time if this one was short.", inkGood}
	case "H0":
		return answer{decision + percentTick(m.SPRT.Beta) + ".", "Keep " + second + ".", inkBad}
	}
	finding := fmt.Sprintf("The test of %s against %s is undecided: so far %s.", first, second, evidence(m))
	if m.Singles {
		return answer{finding, "Give the same command a larger --single-games or --budget to go on.", inkMuted}
	}
	return answer{finding, "Give the same command a larger --pairs or --budget, or none, to go on.", inkMuted}
}

// unless marks the answer of a run that has not ended, which is no result yet.
func (p *Page) unless(finished bool) *Page {
	if !finished {
		p.tone = inkMuted
		p.verdict = "Unfinished. " + p.verdict
		p.advice = "This stopped before its end: the same command with the same --out goes on from here."
	}
	return p
}

// standing compares the first player with the second, in words that go between their names.
func standing(m *selfplay.Pairing) string {
	switch comparison := m.Comparison(); {
	case m.Leader() != 0:
		return "is " + comparison + " than"
	case m.Forfeited || m.Unfair != "":
		return "has no verdict against"
	default:
		return "is " + comparison + " of"
	}
}

func toneOf(m *selfplay.Pairing) ink { return [...]ink{inkBad, inkMuted, inkGood}[m.Leader()+1] }

func evidence(m *selfplay.Pairing) string {
	return fmt.Sprintf("%s Elo at 95%%, in %s", m.EloText(), counted(m.Games, "game"))
}
