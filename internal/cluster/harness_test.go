package cluster

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/internal/work"
)

// Transcript keeps what a coordinator or a process has said.
type Transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (s *Transcript) Write(data []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.text.Write(data)
}

func (s *Transcript) say(message string) { _, _ = s.Write([]byte(message + "\n")) }

func (s *Transcript) String() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.text.String()
}

// Await returns once the phrase has been said.
func (s *Transcript) Await(t testing.TB, phrase string) {
	t.Helper()
	if !Eventually(func() bool { return strings.Contains(s.String(), phrase) }) {
		t.Fatalf("no %q in:\n%s", phrase, s)
	}
}

// Eventually waits for a condition far longer than any load should need.
func Eventually(holds func() bool) bool {
	for deadline := time.Now().Add(4 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// OutsideServer starts the system's nats-server on a free port, and returns its URL.
func OutsideServer(t testing.TB, args ...string) (url string) {
	dir := t.TempDir()
	server := exec.Command(testenv.Program(t, "nats-server"),
		append(args, "-a", "127.0.0.1", "-p", "-1", "-sd", dir, "--ports_file_dir", dir)...)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	var ports struct{ NATS []string }
	if !Eventually(func() bool {
		files, _ := filepath.Glob(filepath.Join(dir, "*.ports"))
		data, _ := os.ReadFile(strings.Join(files, ""))
		return json.Unmarshal(data, &ports) == nil && len(ports.NATS) > 0
	}) {
		t.Fatal("nats-server did not start")
	}
	return ports.NATS[0]
}

// inBothForms runs a test with a coordinator's own server, and with an outside one.
func inBothForms(t *testing.T, test func(*testing.T, Options)) {
	t.Run("own", func(t *testing.T) { test(t, Options{Listen: "127.0.0.1:0"}) })
	t.Run("outside", func(t *testing.T) { test(t, Options{Servers: OutsideServer(t, "-js")}) })
}

func fixedBenchmark(nodes uint64, speed float64) benchmark {
	return func(context.Context, work.Task, int) (benchResult, error) { return benchResult{nodes, speed}, nil }
}

// rig is a coordinator that plays nothing itself.
type rig struct {
	*Coordinator
	t    testing.TB
	dir  string
	said Transcript
}

func newRig(t testing.TB, o Options) *rig {
	r := &rig{t: t, dir: t.TempDir()}
	o.Idle, o.Version, o.benchmark, o.Note, o.Warn = true, "v1", fixedBenchmark(1000, 3e6), r.said.say, r.said.say
	var err error
	if r.Coordinator, err = New(o); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close(false) })
	if err := r.Attach(t.Context(), r.dir); err != nil {
		t.Fatal(err)
	}
	return r
}

// background runs a function that ends with the test at the latest.
func background(t testing.TB, run func(context.Context) error) (wait func() error) {
	done := make(chan error, 1)
	go func() { done <- run(t.Context()) }()
	wait = sync.OnceValue(func() error { return <-done })
	t.Cleanup(func() { _ = wait() })
	return wait
}

// echo starts a stage whose units are words, each of which is its own result.
// Once it has ended, wait checks that each was committed once.
func (r *rig) echo(task work.Task, words ...string) (wait func()) {
	var committing sync.Mutex
	next, commits := 0, map[string]int{}
	task.Unit, task.LargestResult = "words", 1<<20
	ended := background(r.t, func(ctx context.Context) error {
		return work.Stage[string, string]{
			Workers:  r,
			Describe: func() (work.Task, error) { return task, nil },
			Take: func(context.Context, int) (string, bool) {
				if next++; next > len(words) {
					return "", false
				}
				return words[next-1], true
			},
			Check: func(unit, result string) (work.Credit, error) {
				if strings.TrimSpace(result) != unit {
					return work.Credit{}, os.ErrInvalid
				}
				return work.Credit{Done: 1}, nil
			},
			Commit: func(unit, _ string) error {
				committing.Lock()
				defer committing.Unlock()
				commits[unit]++
				return nil
			},
		}.Run(ctx)
	})
	return func() {
		r.t.Helper()
		if err := ended(); err != nil {
			r.t.Fatal(err)
		}
		for _, word := range words {
			if commits[word] != 1 {
				r.t.Errorf("%q was committed %d times", word, commits[word])
			}
		}
	}
}

// mockJob does units without any game.
type mockJob func(ctx context.Context, unit []byte) ([]byte, error)

func (j mockJob) Do(ctx context.Context, unit []byte) ([]byte, error) { return j(ctx, unit) }
func (mockJob) Close()                                                {}

func repeat(_ context.Context, unit []byte) ([]byte, error) { return unit, nil }

// mock starts a worker with one job. Adjust, unless nil, may change what it claims.
func (r *rig) mock(name string, job mockJob, adjust func(*worker, *readiness)) (wait func() error) {
	w := newWorker(nil, WorkerOptions{Name: name, Version: "v1"})
	p := readiness{Jobs: 1, benchResult: benchResult{1000, 3e6}}
	if adjust != nil {
		adjust(w, &p)
	}
	w.prepare = func(_ context.Context, a heartbeatReply) (readiness, newJob, error) {
		p.Stage = a.Stage
		return p, func(float64) work.Job[[]byte, []byte] { return job }, nil
	}
	return background(r.t, func(ctx context.Context) error {
		if err := w.connect(ctx, r.address); err != nil {
			return err
		}
		defer w.link.conn.Close()
		return w.run(ctx)
	})
}

// connect returns a link with a worker's rights.
func (r *rig) connect() *link {
	w := newWorker(nil, WorkerOptions{})
	if err := w.connect(r.t.Context(), r.address); err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(w.link.conn.Close)
	return w.link
}

// stage waits until workers can join, and returns what they are told.
func (r *rig) stage(l *link) (a heartbeatReply) {
	if !Eventually(func() bool {
		return l.ask(r.t.Context(), heartbeatTopic, heartbeat{Protocol: protocolVersion, Version: "v1"}, &a) == nil &&
			a.Stage != ""
	}) {
		r.t.Fatal("no stage began")
	}
	return a
}

func wantError(t testing.TB, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("error %v, want one with %q", err, phrase)
	}
}
