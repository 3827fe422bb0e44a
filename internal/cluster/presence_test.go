package cluster

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sentei/sentei/internal/work"
)

func TestAQueuesWorkerSitsATestOutAndStays(t *testing.T) {
	for reason, cause := range map[string]string{
		"no compiler": "preparing", "disk full": "playing", "bench searches 999": "admission",
	} {
		t.Run(cause, func(t *testing.T) {
			// The lease is so long that no second try falls within the test.
			r := newRig(t, Options{Listen: "127.0.0.1:0", Queue: true, lease: time.Hour})
			var tries atomic.Int32
			w := newWorker(r.connect(), WorkerOptions{Name: "picky", Version: "v1"})
			w.prepare = func(_ context.Context, a heartbeatReply) (p readiness, _ newJob, err error) {
				p, job := readiness{Stage: a.Stage, Jobs: 1, benchResult: benchResult{1000, 3e6}}, mockJob(repeat)
				switch {
				case tries.Add(1) > 1:
				case cause == "preparing":
					err = errors.New(reason)
				case cause == "playing":
					job = func(context.Context, []byte) ([]byte, error) { return nil, errors.New(reason) }
				default:
					p.Nodes = 999
				}
				return p, func(float64) work.Job[[]byte, []byte] { return job }, err
			}
			finish := r.echo(work.Task{}, "a", "b")
			r.stage(w.link)
			background(t, w.run)
			r.said.Await(t, "worker picky sits this test out")
			// The worker that has asked for the stage is there too, until it leaves.
			_ = w.link.ask(t.Context(), heartbeatTopic, heartbeat{Leaving: true}, new(heartbeatReply))
			if s := r.Status(); !strings.Contains(s.Unserved, reason) || s.Workers[0].State != work.Unable {
				t.Errorf("the status is %+v", s)
			}
			ctx, leave := context.WithCancel(t.Context())
			other := newWorker(r.connect(), WorkerOptions{Version: "v1"})
			other.prepare = w.prepare
			left := background(t, func(context.Context) error { return other.run(ctx) })
			finish()
			leave()
			if _ = left(); tries.Load() != 2 {
				t.Errorf("two workers got ready %d times", tries.Load())
			}
			r.echo(work.Task{}, "c")()
		})
	}
}

func TestAQueuesWorkerTriesAgainByItself(t *testing.T) {
	r := newRig(t, Options{Listen: "127.0.0.1:0", Queue: true, lease: 100 * time.Millisecond})
	w, pushed := newWorker(r.connect(), WorkerOptions{Version: "v1"}), false
	w.prepare = func(_ context.Context, a heartbeatReply) (readiness, newJob, error) {
		if !pushed {
			pushed = true
			return readiness{}, nil, errors.New("no such commit")
		}
		return readiness{Stage: a.Stage, Jobs: 1, benchResult: benchResult{1000, 3e6}},
			func(float64) work.Job[[]byte, []byte] { return mockJob(repeat) }, nil
	}
	background(t, w.run)
	r.echo(work.Task{}, "a")()
}
