package queue

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/sentei/sentei/internal/config/invalid"
)

// Find returns the test of an ID.
func (q *Queue) Find(id int) (*Test, error) {
	if id < 1 || id > len(q.Tests) {
		return nil, invalid.Options(fmt.Errorf("the queue has no test %d", id))
	}
	return &q.Tests[id-1], nil
}

// Add returns the test with its ID.
func (q *Queue) Add(t Test) (Test, error) {
	if t.After != 0 {
		if before, err := q.Find(t.After); err != nil {
			return t, err
		} else if before.hopeless() {
			return t, invalid.Options(fmt.Errorf("test %d can no longer pass: it is %s", t.After, before.State))
		}
	}
	t.ID, t.State, t.Added = len(q.Tests)+1, Waiting, now()
	q.Tests = append(q.Tests, t)
	return t, nil
}

func now() time.Time { return time.Now().Truncate(time.Millisecond) }

// Stop takes a test out of the queue. It keeps its games.
func (*Queue) Stop(t *Test) error {
	if t.State != Waiting && t.State != Stopped {
		return fmt.Errorf("test %d has already ended: it is %s", t.ID, t.State)
	}
	t.State, t.Ended = Stopped, now()
	return nil
}

// Start puts back a test that has no result. It waits for the one before it only if that may yet pass.
func (q *Queue) Start(t *Test) error {
	switch t.State {
	case Waiting, Stopped, Broken, Skipped:
	default:
		return fmt.Errorf("test %d has already ended: it is %s", t.ID, t.State)
	}
	if t.State == Skipped && t.After != 0 && q.Tests[t.After-1].hopeless() {
		t.After = 0
	}
	t.State, t.Ended, t.Problem = Waiting, time.Time{}, ""
	return nil
}

// end records how a run of the test has ended by itself.
func (t *Test) end(err error) {
	byVerdict := map[string]State{"": Finished, "H0": Failed, "H1": Passed}
	if t.State, t.Ended = cmp.Or(byVerdict[t.Verdict], Undecided), now(); err != nil {
		t.State, t.Problem = Broken, err.Error()
	}
}

// hopeless leaves out the tests that may be started again.
func (t *Test) hopeless() bool {
	return t.State == Failed || t.State == Undecided || t.State == Skipped
}

func (q *Queue) skipFollowers() {
	for i := range q.Tests {
		if t := &q.Tests[i]; t.State == Waiting && t.After != 0 && q.Tests[t.After-1].hopeless() {
			t.State, t.Ended = Skipped, now()
		}
	}
}

// ready returns the tests that may play, in their order.
func (q *Queue) ready() (tests []Test) {
	for _, t := range q.Tests {
		if t.State == Waiting && (t.After == 0 || q.Tests[t.After-1].State.passes()) {
			tests = append(tests, t)
		}
	}
	slices.SortFunc(tests, byTurn)
	return tests
}

func byTurn(a, b Test) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.ID, b.ID))
}
