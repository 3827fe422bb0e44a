package selfplay

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats"
)

// EarlierSPRT is a test that a match had before its bounds were changed. Games and
// Verdict say how it stood then.
type EarlierSPRT struct {
	SPRT
	Games   int    `json:"games"`
	Verdict string `json:"verdict"`
}

func sprtOf(t stats.SPRT) SPRT { return SPRT{t.Elo0, t.Elo1, t.Alpha, t.Beta, string(t.Model)} }

// String is such as "[0, 5] normalized", with the risks unless they are the usual.
func (t SPRT) String() string {
	t = t.withDefaults()
	text := fmt.Sprintf("[%g, %g] %s", t.Elo0, t.Elo1, t.Model)
	if usual := (SPRT{}).withDefaults(); t.Alpha != usual.Alpha || t.Beta != usual.Beta {
		text += fmt.Sprintf(", alpha %g, beta %g", t.Alpha, t.Beta)
	}
	return text
}

// BoundsChanged returns a sentence on the earlier tests, or "" if there were none.
func (p *Pairing) BoundsChanged() string {
	var changes []string
	for _, t := range p.EarlierSPRTs {
		verdict := strings.Replace(t.Verdict, string(stats.Continue), "no verdict", 1)
		changes = append(changes, fmt.Sprintf("from %v after %d games (%s)", t.SPRT, t.Games, verdict))
	}
	if changes == nil {
		return ""
	}
	return "The bounds were changed " + strings.Join(changes, ", and ") + ", so the test's risks no longer hold."
}

// keepFirstTest puts the test with which the match in Dir began into the header and on
// the scoreboard, since its journal replays from there.
func (m *match) keepFirstTest(header journal.Header) {
	// Opening the journal reports one that cannot be read.
	_ = journal.Read(m.Dir, func(stored journal.Header) error {
		first, err := matchlog.FromHeader(stored)
		if err != nil || first.SPRT == nil || m.SPRT == nil {
			return context.Canceled
		}
		m.scoreboard.SPRT = first.SPRT
		for i, setting := range header.Settings {
			if strings.HasPrefix(setting.Name, "sprt") {
				header.Settings[i].Value = stored.Value(setting.Name)
			}
		}
		return context.Canceled // The records are not needed.
	}, nil)
}

// retest stores a change of the bounds, if there is one.
func (m *match) retest(j *journal.Journal) error {
	if m.SPRT == nil || m.SPRT.test() == *m.scoreboard.SPRT {
		return nil
	}
	m.Warn(fmt.Sprintf("the test's bounds change from %v to %v; the games so far count, and the result will say so",
		sprtOf(*m.scoreboard.SPRT), m.SPRT))
	change := matchlog.Retest{SPRT: new(m.SPRT.test())}
	// A test that these games cannot take must not reach the journal.
	if _, err := change.SPRT.LLR(m.scoreboard.Meetings[0].Evidence.Sample()); err != nil {
		return err
	}
	if err := j.Append(change); err != nil {
		return err
	}
	return m.scoreboard.Add(&matchlog.Entry{Retest: change})
}

// GamesLeft estimates how many more games the test takes. It is zero without a test,
// before the first games, and after the verdict.
func (p *Pairing) GamesLeft() int {
	if p.SPRT == nil || p.LLR == nil {
		return 0
	}
	sample := p.sample()
	left := min(p.SPRT.test().Remaining(sample, *p.LLR), maxPairs)
	if !sample.Singles {
		left *= 2
	}
	return int(math.Ceil(left))
}
