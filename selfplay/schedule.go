package selfplay

import (
	"math"
	"slices"
	"time"

	"github.com/sentei/sentei/internal/journal/matchlog"
)

// lead is how many pairs each job may get ahead of the oldest unfinished one.
// It bounds the memory that waits behind a stalled engine.
const lead = 256

// schedule hands out the pairs that a scoreboard lacks.
type schedule struct {
	scoreboard *matchlog.Scoreboard
	// limit is the number of pairs in all, or unlimited.
	limit  int
	budget time.Duration
	// origin is when the match would have begun, had it never been interrupted.
	origin time.Time
	next   int
}

const unlimited = math.MaxInt32

// newSchedule takes the number of pairs in each pairing, or 0 for no limit.
func newSchedule(l *matchlog.Scoreboard, rounds int, budget time.Duration) schedule {
	s := schedule{scoreboard: l, limit: unlimited, budget: budget, origin: time.Now().Add(-l.Spent), next: l.Next}
	if rounds > 0 {
		s.limit = int(min(int64(rounds)*int64(len(l.Meetings)), unlimited))
	}
	return s
}

func (s *schedule) spent() time.Duration { return time.Since(s.origin) }

// stamp is the time so far as a journal's entry holds it: in milliseconds, rounded up.
func (s *schedule) stamp() int64 { return (s.spent() + time.Millisecond - 1).Milliseconds() }

// outOfTime reports whether the budget is spent in a way that the journal shows, or will once a pair that is being
// played ends. A match that ended by the clock alone would play on when it is run again, and change its result.
func (s *schedule) outOfTime() bool {
	spent := s.scoreboard.Spent
	if s.next > s.scoreboard.Next {
		spent = s.spent()
	}
	return s.budget > 0 && spent >= s.budget
}

func (s *schedule) tooFarAhead(jobs int) bool {
	return !s.scoreboard.Closed && (s.next-s.scoreboard.Next)/lead >= jobs
}

func (s *schedule) take() (pair int, ok bool) {
	for s.scoreboard.Finished(s.next) {
		s.next++
	}
	// The budget leaves neither half a round nor a gap before a finished pair.
	startsRound := s.next > 0 && s.next >= s.scoreboard.Reach && s.next%len(s.scoreboard.Meetings) == 0
	if s.scoreboard.Closed || s.next >= s.limit || startsRound && s.outOfTime() {
		return 0, false
	}
	s.next++
	return s.next - 1, true
}

func (s *schedule) progress() (done, total int) {
	done, total = s.scoreboard.Done(), s.limit
	if s.scoreboard.Closed {
		return s.scoreboard.Next, s.scoreboard.Next
	}
	if s.budget > 0 && done > 0 {
		estimate := float64(done) * float64(s.budget) / float64(max(s.spent(), 1))
		total = int(min(float64(total), max(estimate, float64(s.next))))
	}
	if total == unlimited {
		return done, 0
	}
	return done, max(done, total)
}

// futile reports whether more games can lead to no verdict: forfeits decide a
// pairing, or a test has learnt all that its openings can tell.
func (m *match) futile() bool {
	meetings := m.scoreboard.Meetings
	for i := range meetings {
		if forfeitsOf(&meetings[i]).hopeless() {
			return true
		}
	}
	return m.SPRT != nil && meetings[0].Evidence.Exhausted()
}

// plannedPairs is Pairs, less the rounds that are certain to be copies.
func (m *match) plannedPairs() int {
	varies := func(p PlayerSpec) bool { return p.Outside() || p.New != nil || p.ThreadCount() > 1 || p.Limits.Timed() }
	if m.book == nil || slices.ContainsFunc(m.Players, varies) || m.Pairs > 0 && m.Pairs <= m.bookPairs() {
		return m.Pairs
	}
	return m.bookPairs()
}
