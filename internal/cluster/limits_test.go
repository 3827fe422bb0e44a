package cluster

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sentei/sentei/internal/work"
)

// limitedServer starts an outside server with a configuration, and returns its URL.
func limitedServer(t *testing.T, config string) string {
	path := filepath.Join(t.TempDir(), "nats.conf")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return OutsideServer(t, "-js", "-c", path)
}

func TestASmallMaxPayloadCarriesLargeFilesUnitsAndResults(t *testing.T) {
	r := newRig(t, Options{Servers: limitedServer(t, "max_payload: 4KB")})
	task, model := work.Task{Blobs: work.Blobs{}}, bytes.Repeat([]byte("model"), 100_000)
	hash := task.Blobs.Add(model)
	// The lengths lie on both sides of what a message holds.
	var words []string
	for _, length := range []int{1, 2045, 2046, 2047, 4096, 200_000} {
		words = append(words, strings.Repeat("w", length))
	}
	finish := r.echo(task, words...)
	l := r.connect()
	if got, err := l.fetchTask(t.Context(), r.stage(l).Task, nil); err != nil || !bytes.Equal(got.Blobs[hash], model) {
		t.Errorf("a worker gets %d bytes of the model, error %v", len(got.Blobs[hash]), err)
	}
	wordy := r.mock("wordy", repeat, func(_ *worker, p *readiness) { p.Engines = make([]work.Engine, 200) })
	wantError(t, wordy(), "raise max_payload")
	r.mock("good", repeat, nil)
	finish()
}

func TestAMaxPayloadThatIsTooSmallIsRefusedAtOnce(t *testing.T) {
	url := limitedServer(t, "max_payload: 1KB")
	c, err := New(Options{Servers: url})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close(false)
	wantError(t, c.Attach(t.Context(), ""), "hold 1024 bytes, and a run needs 4096; raise max_payload")
	wantError(t, Work(t.Context(), Address{servers: url, run: "RUN", credential: "0"}, WorkerOptions{}), "max_payload")
}

func TestTheQueueWidensWithTheWorkersAsFarAsTheServerAllows(t *testing.T) {
	// A server's default is 1,000 units at once.
	const jobs = 1100
	for _, limit := range []int{1500, 1050, 20} {
		t.Run(fmt.Sprint(limit), func(t *testing.T) {
			r := newRig(t,
				Options{Servers: limitedServer(t, fmt.Sprintf("jetstream { limits { max_ack_pending: %d } }", limit))})
			words := make([]string, jobs)
			for i := range words {
				words[i] = fmt.Sprint(i)
			}
			finish := r.echo(work.Task{}, words...)
			// No unit ends until as many as may be are in play.
			var begun atomic.Int64
			full := make(chan struct{})
			r.mock("large", func(ctx context.Context, unit []byte) ([]byte, error) {
				if begun.Add(1) == int64(min(limit, jobs)) {
					close(full)
				}
				select {
				case <-full:
				case <-ctx.Done():
				}
				return unit, ctx.Err()
			}, func(_ *worker, p *readiness) { p.Jobs = jobs })
			finish()
			if warned := strings.Contains(r.said.String(), fmt.Sprintf("only %d of", limit)); warned != (limit < jobs) {
				t.Errorf("the coordinator said:\n%s", &r.said)
			}
		})
	}
}
