package sentei

import "time"

// aimedShare is the percentage of the budget by which the last game should end. The report follows.
const aimedShare = 98

// stopwatch tells how much of a run's budget has gone, over all its sittings. Its exported part is in the journal.
type stopwatch struct {
	// Spent is as of the last record.
	Spent time.Duration `json:"spent"`
	// began is when this sitting did, and earlier the time of those before it.
	began   time.Time
	earlier time.Duration
}

func (r *run) spent() time.Duration { return r.earlier + r.now().Sub(r.began) }

func (r *run) share(percent int) time.Duration { return r.Budget / 100 * time.Duration(percent) }

// left returns the time until a percentage of the budget has gone, and at least a moment.
func (r *run) left(percent int) time.Duration {
	return max(r.share(percent)-r.spent(), time.Millisecond)
}

// recordTime notes the time spent, so that a run that goes on has only the rest.
func (r *run) recordTime() error {
	r.Spent = r.spent()
	return r.journal.Append(r.stopwatch)
}

// tick records the time now and then, in case the run is killed.
func (r *run) tick() {
	if r.spent()-r.Spent > r.share(1) {
		_ = r.recordTime() // A failure comes again with the next record.
	}
}
