package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sentei/sentei/internal/work"
)

func add(t testing.TB, dir string, tests ...Test) {
	t.Helper()
	err := errors.Join(Create(dir), Edit(dir, func(q *Queue) (err error) {
		for _, test := range tests {
			_, refusal := q.Add(test)
			err = errors.Join(err, refusal)
		}
		return err
	}))
	if err != nil {
		t.Error(err)
	}
}

func change(dir string, id int, edit func(*Queue, *Test) error) error {
	return Edit(dir, func(q *Queue) error { return edit(q, &q.Tests[id-1]) })
}

func list(t testing.TB, dir string) Listing {
	t.Helper()
	folder, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	l, err := List(folder, dir)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// await waits for the tests to have these states, by ID.
func await(t *testing.T, dir, want string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(2 * time.Millisecond) {
		tests := list(t, dir).Tests
		states := make([]string, len(tests))
		for _, test := range tests {
			states[test.ID-1] = string(test.State)
		}
		if got := strings.Join(states, " "); got == want {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("the tests are %q, want %q", got, want)
		}
	}
}

// newServer takes each test's name for its verdict. One named "endless" plays until it is interrupted.
func newServer(dir string, played *[]int) *Server {
	return &Server{
		Dir: dir, tick: time.Millisecond, Note: func(string) {}, Warn: func(string) {},
		Run: func(ctx context.Context, t Test, report func(Standing)) error {
			*played = append(*played, t.ID)
			switch t.Name {
			case "endless":
				report(Standing{Games: t.Games + 2})
				<-ctx.Done()
			case "broken":
				return errors.New("no compiler")
			default:
				report(Standing{Games: 10, Verdict: t.Name})
			}
			return ctx.Err()
		},
	}
}

func serve(t *testing.T, s *Server) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- s.Serve(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return stop
}

func TestTestsPlayByPriorityAndOnlyAfterAPass(t *testing.T) {
	dir := t.TempDir()
	add(t, dir, Test{Name: "H1"}, Test{Name: "H0", After: 1, Priority: 9}, Test{After: 2}, Test{After: 3},
		Test{Name: "broken", Priority: -1}, Test{After: 5}, Test{Name: "continue", Priority: 1}, Test{After: 7}, Test{})
	var played []int
	s := newServer(dir, &played)
	s.UntilEmpty = true
	if err := s.Serve(t.Context()); err != nil || !slices.Equal(played, []int{7, 1, 2, 9, 5}) {
		t.Errorf("played %v, with the error %v", played, err)
	}
	await(t, dir, "passed failed skipped skipped error waiting undecided skipped finished")
	if q, _ := Read(dir); q.Tests[4].Problem != "no compiler" || q.Tests[0].Games != 10 {
		t.Errorf("stored %+v", q.Tests)
	}
	if change(dir, 1, (*Queue).Stop) == nil || change(dir, 2, (*Queue).Start) == nil {
		t.Error("a verdict was undone")
	}
	if err := errors.Join(change(dir, 3, (*Queue).Start), s.Serve(t.Context())); err != nil {
		t.Error(err)
	}
	await(t, dir, "passed failed finished skipped error waiting undecided skipped finished")
}

func TestSkippedTestsThatAreStartedTogetherKeepTheirOrder(t *testing.T) {
	dir := t.TempDir()
	add(t, dir, Test{Name: "H0"}, Test{Name: "H0", After: 1}, Test{Name: "H1", After: 2})
	s := newServer(dir, new([]int))
	s.UntilEmpty = true
	if err := errors.Join(s.Serve(t.Context()), change(dir, 2, (*Queue).Start), change(dir, 3, (*Queue).Start),
		s.Serve(t.Context())); err != nil {
		t.Error(err)
	}
	await(t, dir, "failed failed skipped")
}

func TestATestGivesWayAndGoesOn(t *testing.T) {
	dir := t.TempDir()
	add(t, dir, Test{Name: "endless"}, Test{Name: "endless"})
	var played []int
	stop := serve(t, newServer(dir, &played))
	await(t, dir, "running waiting")
	if err := newServer(dir, nil).Serve(t.Context()); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("a second server: %v", err)
	}
	for _, step := range []struct {
		edit func(*Queue, *Test) error
		want string
	}{
		{func(_ *Queue, t *Test) error { t.Priority = 1; return nil }, "waiting running"},
		{(*Queue).Stop, "running stopped"},
		{(*Queue).Start, "waiting running"},
	} {
		if err := change(dir, 2, step.edit); err != nil {
			t.Fatal(err)
		}
		await(t, dir, step.want)
	}
	stop()
	if l := list(t, dir); l.Serving || l.Tests[0].ID != 2 || l.Tests[0].Games != 4 || l.Tests[0].State != Waiting ||
		!slices.Equal(played, []int{1, 2, 1, 2}) {
		t.Errorf("played %v, and lists %+v", played, l)
	}
}

// pickyWorkers cannot play the first test, until another has joined.
type pickyWorkers struct {
	*Server
	joined atomic.Bool
}

func (*pickyWorkers) Attach(context.Context, string) error { return nil }

func (w *pickyWorkers) Status() work.Status {
	switch {
	case w.joined.Load():
		return work.Status{Workers: []work.WorkerStatus{{ID: "a"}, {ID: "b", State: work.Playing}}}
	case w.playing == 1:
		return work.Status{Workers: []work.WorkerStatus{{ID: "a", State: work.Unable}}, Unserved: "no such commit"}
	}
	return work.Status{Workers: []work.WorkerStatus{{ID: "a", State: work.Playing}}}
}

func TestATestThatNoWorkerCanPlayHoldsUpNoOther(t *testing.T) {
	dir := t.TempDir()
	add(t, dir, Test{Name: "endless"}, Test{Name: "H1"}, Test{Name: "endless"})
	var played []int
	workers := &pickyWorkers{Server: newServer(dir, &played)}
	workers.Workers = workers
	stop := serve(t, workers.Server)
	await(t, dir, "blocked passed running")
	if got := list(t, dir).Tests[2]; got.ID != 1 || got.Problem != "no such commit" {
		t.Errorf("the blocked test is %+v", got)
	}
	workers.joined.Store(true)
	await(t, dir, "running passed waiting")
	if stop(); !slices.Equal(played, []int{1, 2, 3, 1}) {
		t.Errorf("played %v", played)
	}
}

func TestEditsAtOnceLoseNothing(t *testing.T) {
	dir := t.TempDir()
	var adding sync.WaitGroup
	for range 8 {
		adding.Go(func() { add(t, dir, Test{}) })
	}
	adding.Wait()
	await(t, dir, strings.TrimSpace(strings.Repeat("waiting ", 8)))
}

func TestOtherFilesAreRefusedAndLeftAlone(t *testing.T) {
	for _, c := range [][3]string{
		{FileName, `{"version":2}`, "format version 2"},
		{FileName, `{"version":1,"tests":[{"id":1`, "queue.json: line 1: unexpected end"},
		{FileName, "{\"version\":1,\n\"tests\":[{\"id\":\"one\"}]}", "line 2: "},
		{FileName, `{"version":1,"tests":[{"id":1,"state":"wating"}]}`, `test 1 has the unknown state "wating"`},
		{FileName, `{"version":1,"tests":[{"id":1,"after":1}]}`, "out of order"},
		{FileName, `{"jobs":[]}`, "no list of tests"},
		{TestsFolder, "mine", "choose another folder"},
	} {
		path := filepath.Join(t.TempDir(), c[0])
		if err := os.WriteFile(path, []byte(c[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Create(filepath.Dir(path))
		if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), c[2]) || string(kept) != c[1] {
			t.Errorf("%s: error %v, and now it holds %s", c[1], err, kept)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"version":1,"tests":[{"id":1,"state":"failed"},{"id":2,"state":"waiting","after":1}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		q, _ := parse(data)
		q.skipFollowers()
		for _, test := range q.ready() {
			if found, err := q.Find(test.ID); err != nil || found.State != Waiting {
				t.Errorf("%+v is ready", test)
			}
		}
	})
}

func BenchmarkListOf1000FinishedTests(b *testing.B) {
	dir, command := b.TempDir(), json.RawMessage(fmt.Sprintf("%q", strings.Repeat("a long command ", 60)))
	add(b, dir, slices.Repeat([]Test{{Name: "H1", Command: command}}, 1000)...)
	if err := Edit(dir, func(q *Queue) error {
		for i := range q.Tests {
			q.Tests[i].end(nil)
		}
		return nil
	}); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		list(b, dir)
	}
}
