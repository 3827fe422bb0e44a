package matchlog

import (
	"errors"

	"github.com/sentei/sentei/internal/stats"
)

// EarlierSPRT is a test that was replaced, and how it stood then.
type EarlierSPRT struct {
	stats.SPRT
	Games   int
	Verdict stats.Verdict
}

// retest goes on under other bounds. Every pair so far still counts, even if the new test
// would have ended sooner.
func (l *Scoreboard) retest(test stats.SPRT) error {
	if l.SPRT == nil {
		return errors.New("it changes the bounds of a match that has no test")
	}
	sample := l.Meetings[0].Evidence.Sample()
	before, errBefore := l.SPRT.LLR(sample)
	now, errNow := test.LLR(sample)
	if err := errors.Join(errBefore, errNow); err != nil {
		return err
	}
	games := l.Meetings[0].Games
	l.Earlier = append(l.Earlier, EarlierSPRT{*l.SPRT, games[0] + games[1] + games[2], l.SPRT.Verdict(before)})
	l.SPRT, l.Closed = &test, test.Verdict(now) != stats.Continue || l.lap > 0 && l.Copies == l.lap
	return l.countDue()
}

// Retest is a line of a match's journal that holds no pair: from there on the test has other bounds.
//
//	{"sprt":{"Elo0":-3,"Elo1":1,"Alpha":0.05,"Beta":0.05,"Model":"normalized"}}
type Retest struct {
	SPRT *stats.SPRT `json:"sprt,omitempty"`
}
