// Package matchlog is the stored form of matches and tuning runs, and counts the
// pairs in their journals. It plays no games.
//
// Each line after a match's header is an [Entry], written as soon as its pair finishes, so lines
// may be out of order. A pair's place in the schedule is round × pairings + pairing. Outside a
// handicap match, the pairing's first player is White or Sente, which is side 0, in the first game.
// Moves are in the protocol's notation. Scores are the mover's: 32000 − n is a mate in n plies, and
// 32001 means that none was given.
package matchlog

import (
	"fmt"
	"strings"
	"time"

	"github.com/sentei/sentei/internal/stats"
)

// Scoreboard counts pairs in the order of the schedule, whatever the order in which
// they finish. Short games finish first, so any other order would bias a test
// and make the result depend on the number of jobs.
//
// The schedule goes round by round. A round is one opening, played by every
// pairing in turn.
type Scoreboard struct {
	Standings
	// lap is the number of pairs after which a book's openings come again, or 0.
	lap int
	// openings is the size of the book, and repeats the number of single games in a
	// row that each opening serves, or 0 in a match of pairs.
	openings, repeats int
	// OnCount, unless nil, is given each pair that counts, in order.
	OnCount func(*Entry) error

	// Next is the first pair that has not been dealt with, and early holds the
	// finished ones after it.
	Next  int
	early map[int]*Entry
	// Reach is the number of pairs up to the last that has finished, and Spent the
	// playing time so far.
	Reach int
	Spent time.Duration

	// seen holds the digests of the pairs that count.
	seen map[uint64]struct{}
	// Copies is the number of pairs in a row that were copies.
	Copies int
	// Closed means that no more pairs count: the test has a verdict, or a whole
	// lap has brought nothing new.
	Closed bool
}

// New takes the number of openings in the book, or 0 if they are generated.
func New(players []Player, gauntlet bool, sprt *stats.SPRT, openings int) *Scoreboard {
	l := &Scoreboard{
		Standings: Standings{Players: players, SPRT: sprt}, early: map[int]*Entry{}, seen: map[uint64]struct{}{},
	}
	for first := range players {
		for second := first + 1; second < len(players) && (first == 0 || !gauntlet); second++ {
			l.Meetings = append(l.Meetings, NewMeeting(first, second))
		}
	}
	l.openings, l.lap = openings, openings*len(l.Meetings)
	return l
}

// PlaySingles makes every entry one game, and each opening serve so many rounds. A lap
// is then twice through the book, after which each opening has had the same sides.
func (l *Scoreboard) PlaySingles(repeats int) {
	l.repeats, l.lap = repeats, 2*repeats*l.lap
}

// Locate returns who plays a pair. It reads only what never changes, so it needs
// no lock.
func (l *Scoreboard) Locate(pair int) (round int, players [2]int) {
	return pair / len(l.Meetings), l.Meetings[pair%len(l.Meetings)].Players
}

// Done returns the number of pairs that have been added.
func (l *Scoreboard) Done() int { return l.Next + len(l.early) }

// Finished reports whether a pair has been added.
func (l *Scoreboard) Finished(pair int) bool { return pair < l.Next || l.early[pair] != nil }

// Add takes a finished pair or a Retest, and counts all the pairs whose turn has come.
func (l *Scoreboard) Add(e *Entry) error {
	if e.SPRT != nil {
		return l.retest(*e.SPRT)
	}
	if l.Finished(e.Pair) {
		return fmt.Errorf("pair %d is there twice", e.Pair)
	}
	l.early[e.Pair] = e
	l.Reach, l.Spent = max(l.Reach, e.Pair+1), max(l.Spent, time.Duration(e.Spent)*time.Millisecond)
	return l.countDue()
}

func (l *Scoreboard) countDue() error {
	for !l.Closed && l.early[l.Next] != nil {
		due := l.early[l.Next]
		delete(l.early, l.Next)
		l.Next++
		if err := l.count(due); err != nil {
			return err
		}
	}
	return nil
}

// openingKey is equal for the games that a book starts alike. A generated opening
// is drawn anew each time, and neither the game's own start nor a lone handicap
// position is a choice among openings.
func (l *Scoreboard) openingKey(e *Entry, game int) uint64 {
	switch {
	case l.lap == 0 && l.repeats > 1:
		return uint64(1 + e.Pair/len(l.Meetings)/l.repeats)
	case l.lap == 0, e.Handicap == nil && e.Opening == "startpos":
	case e.Handicap == nil:
		return uint64(1 + e.Pair/len(l.Meetings)/max(l.repeats, 1)%l.openings)
	case l.lap > 1 || strings.Contains(e.Opening, " moves "):
		return uint64(1 + (2*e.Pair+game)%l.lap)
	}
	return stats.NoOpening
}

func (l *Scoreboard) count(e *Entry) error {
	pairing := e.Pair % len(l.Meetings)
	m, digest := &l.Meetings[pairing], e.digest(pairing)
	if _, copied := l.seen[digest]; copied {
		m.Repeated++
		l.Copies++
		l.Closed = l.Copies == l.lap
		return nil
	}
	l.seen[digest], l.Copies = struct{}{}, 0
	pair := e.summaries()
	for i := range pair {
		pair[i].Opening = l.openingKey(e, i)
	}
	m.add(pair)
	if l.SPRT != nil {
		llr, err := l.SPRT.LLR(m.Evidence.Sample())
		if err != nil {
			return err
		}
		l.Closed = l.SPRT.Verdict(llr) != stats.Continue
	}
	if l.OnCount == nil {
		return nil
	}
	return l.OnCount(e)
}
