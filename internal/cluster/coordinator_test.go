package cluster

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/selfplay"
)

func TestAWorkerFollowsTuningIntoItsMatchAndThenGoesHome(t *testing.T) {
	o := selfplay.TuneOptions{
		Player: selfplay.PlayerSpec{Preset: "hand", HashMB: 1, Params: map[string]int{"futility.margin": 150}},
		// The range excludes the start, so there is sure to be a closing match.
		Params: []string{"futility.margin=10:100"}, Pairs: 20,
		Match: selfplay.MatchOptions{
			Pairs: 2, Jobs: 1, Limits: selfplay.Limits{Nodes: 40},
			Adjudication: selfplay.Adjudication{ResignScore: 1, MaxPlies: 40},
		},
	}
	want, err := selfplay.Tune(t.Context(), chess.Game(), o)
	if err != nil {
		t.Fatal(err)
	}
	// With so long a lease, the coordinator is sure to wait for the worker's farewell.
	r := newRig(t, Options{Listen: ":0", lease: time.Minute})
	goneHome := background(t, func(ctx context.Context) error {
		return Work(ctx, r.address,
			WorkerOptions{Version: "v1", Games: []*games.Game{chess.Game()}, Jobs: 2, benchmark: r.benchmark})
	})
	o.Match.Workers = r
	got, err := selfplay.Tune(t.Context(), chess.Game(), o)
	if err != nil || !maps.Equal(got.Params, want.Params) || got.Match == nil ||
		got.Match.Pentanomial != want.Match.Pentanomial {
		t.Errorf("tuned to %v, want %v; error %v", got.Params, want.Params, err)
	}
	r.announceFinish()
	if err := goneHome(); err != nil {
		t.Error(err)
	}
}

func TestAFailingWorkersUnitGoesToAnother(t *testing.T) {
	r := newRig(t, Options{Listen: ":0"})
	finish := r.echo(work.Task{}, "a", "b")
	wantError(t, r.mock("broken", func(context.Context, []byte) ([]byte, error) {
		return nil, errors.New("no disk")
	}, nil)(), "no disk")
	r.said.Await(t, "worker broken gave up: no disk")
	r.mock("good", repeat, nil)
	finish()
}

// takeUnit takes a unit from the queue as a worker would, and does nothing with it.
func (r *rig) takeUnit(l *link, stage string) (msg jetstream.Msg) {
	s := &assignment{worker: &worker{link: l}, readiness: readiness{Stage: stage}}
	var queue jetstream.Consumer
	if !Eventually(func() bool { msg = s.pull(r.t.Context(), &queue); return msg != nil }) {
		r.t.Fatal("no unit came")
	}
	return msg
}

func TestUnitsThatTheQueueLosesAreSentAgain(t *testing.T) {
	inBothForms(t, func(t *testing.T, o Options) {
		o.lease = 2 * time.Second
		r := newRig(t, o)
		finish := r.echo(work.Task{}, "a")
		l := r.connect()
		stage := r.stage(l).Stage
		for !strings.Contains(r.said.String(), "times without a result") {
			_ = r.takeUnit(l, stage).Nak()
		}
		_ = r.takeUnit(l, stage).Ack()
		r.takeUnit(l, stage)
		// This is all that a server's restart leaves.
		if !Eventually(func() bool { return r.link.js.DeleteStream(t.Context(), l.queue()) == nil }) {
			t.Fatal("the queue stays")
		}
		r.mock("good", repeat, nil)
		finish()
	})
}

func TestBlobsComeWholeAndOnlyOnce(t *testing.T) {
	inBothForms(t, func(t *testing.T, o Options) {
		r := newRig(t, o)
		task := work.Task{Blobs: work.Blobs{}}
		large := bytes.Repeat([]byte("0123456789"), 150_000)
		hash, knownHash := task.Blobs.Add(large), task.Blobs.Add([]byte("known"))
		r.echo(task, "a")
		l := r.connect()
		var got work.Task
		Eventually(func() bool {
			got, _ = l.fetchTask(t.Context(), r.stage(l).Task, work.Blobs{knownHash: []byte("kept")})
			return got.Blobs != nil
		})
		if !bytes.Equal(got.Blobs[hash], large) || string(got.Blobs[knownHash]) != "kept" {
			t.Errorf("fetched %d bytes of %d, and %q", len(got.Blobs[hash]), len(large), got.Blobs[knownHash])
		}
		if !Eventually(func() bool {
			_ = r.link.put(t.Context(), l.inputs(), hash, []byte("other"))
			_, err := l.fetch(t.Context(), hash)
			return errors.Is(err, errBadObject)
		}) {
			t.Error("a blob with the wrong content was accepted")
		}
	})
}

func TestTheJoinURLIsPrivateAndSetUpFailsClearly(t *testing.T) {
	r := newRig(t, Options{Listen: ":0"})
	path := filepath.Join(r.dir, work.URLFile)
	text, _ := os.ReadFile(path)
	if got, err := ParseAddress(string(text)); err != nil || got != r.address ||
		!strings.HasPrefix(got.servers, "127.0.0.1:") {
		t.Errorf("join-url holds %q: %v", text, err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("join-url: %v, %v", info, err)
	}
	damaged := t.TempDir()
	if err := os.WriteFile(filepath.Join(damaged, work.SecretFile), []byte(`{"version":1}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		Options
		dir, fault string
	}{
		{Options{Listen: r.address.servers}, "", "--listen 127.0.0.1"},
		{Options{Listen: ":0"}, damaged, "is damaged"},
		{Options{Servers: OutsideServer(t)}, "", "-js"},
		{Options{Servers: OutsideServer(t, "--auth", "token")}, "", "NATS server at 127.0.0.1"},
	} {
		coordinator, err := New(c.Options)
		if err != nil {
			t.Fatal(err)
		}
		wantError(t, coordinator.Attach(t.Context(), c.dir), c.fault)
		coordinator.Close(false)
	}
}

func TestAWorkerGivesUpOnACoordinatorThatIsGone(t *testing.T) {
	r := newRig(t, Options{Servers: OutsideServer(t, "-js")})
	r.Close(false)
	wantError(t, Work(t.Context(), r.address, WorkerOptions{GiveUp: time.Nanosecond}), "has not answered")
}

func FuzzParseAddress(f *testing.F) {
	f.Add("sentei://ABC@[::1]:4222/" + fingerprint(nil) + "\n")
	f.Add("nats://user:pass@a:4222,tls://b/RUN/ABC")
	f.Add("nats://a:4222")
	f.Fuzz(func(t *testing.T, text string) {
		if address, err := ParseAddress(text); err == nil && address.URL() != strings.TrimSpace(text) {
			t.Errorf("%q reads as %q", text, address.URL())
		}
	})
}
