package selfplay

import (
	"fmt"
	"time"

	"github.com/sentei/sentei/internal/stats"
)

// ledger counts pairs in the order of the schedule, whatever the order in which
// they finish. Short games finish first, so any other order would bias a test
// and make the result depend on the number of jobs.
//
// The schedule goes round by round. A round is one opening, played by every
// pairing in turn.
type ledger struct {
	standings
	// lap is the number of pairs after which a book's openings come again, or 0.
	lap int
	// onCount, unless nil, is given each pair that counts, in order.
	onCount func(*entry) error

	// next is the first pair that has not been dealt with, and early holds the
	// finished ones after it.
	next  int
	early map[int]*entry
	// reach is the number of pairs up to the last that has finished.
	reach int
	spent time.Duration

	// seen holds the digests of the pairs that count.
	seen map[uint64]struct{}
	// copies is the number of pairs in a row that were copies.
	copies int
	// closed means that no more pairs count: the test has a verdict, or a whole
	// lap has brought nothing new.
	closed bool
}

func newLedger(players []PlayerResult, gauntlet bool, sprt *SPRT, openings int) *ledger {
	l := &ledger{standings: standings{players: players, sprt: sprt}, early: map[int]*entry{}, seen: map[uint64]struct{}{}}
	for first := range players {
		for second := first + 1; second < len(players) && (first == 0 || !gauntlet); second++ {
			l.meetings = append(l.meetings, newMeeting(first, second))
		}
	}
	l.lap = openings * len(l.meetings)
	return l
}

// locate reads only what never changes, so it needs no lock.
func (l *ledger) locate(pair int) (round int, players [2]int) {
	return pair / len(l.meetings), l.meetings[pair%len(l.meetings)].players
}

func (l *ledger) finished(pair int) bool { return pair < l.next || l.early[pair] != nil }

// add takes a finished pair, and counts all those whose turn has come.
func (l *ledger) add(e *entry) error {
	if l.finished(e.Pair) {
		return fmt.Errorf("pair %d is there twice", e.Pair)
	}
	l.early[e.Pair] = e
	l.reach, l.spent = max(l.reach, e.Pair+1), max(l.spent, time.Duration(e.Spent)*time.Millisecond)
	for !l.closed && l.early[l.next] != nil {
		due := l.early[l.next]
		delete(l.early, l.next)
		l.next++
		if err := l.count(due); err != nil {
			return err
		}
	}
	return nil
}

func (l *ledger) count(e *entry) error {
	pairing := e.Pair % len(l.meetings)
	m, digest := &l.meetings[pairing], e.digest(pairing)
	if _, copied := l.seen[digest]; copied {
		m.repeated++
		l.copies++
		l.closed = l.copies == l.lap
		return nil
	}
	l.seen[digest], l.copies = struct{}{}, 0
	m.add(e.summaries())
	if l.sprt != nil {
		test := l.sprt.test()
		llr, err := test.LLR(m.pairs)
		if err != nil {
			return err
		}
		l.closed = test.Verdict(llr) != stats.Continue
	}
	if l.onCount == nil {
		return nil
	}
	return l.onCount(e)
}
