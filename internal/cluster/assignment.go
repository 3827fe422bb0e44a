package cluster

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/sourcegraph/conc"

	"github.com/sentei/sentei/player/revision"
)

// assignment is a worker's part in one stage. Its acknowledgements need no errors: a
// unit that is not acknowledged comes again, and counts once.
type assignment struct {
	*worker
	readiness
	newJob newJob
	// stop is nil until the assignment begins.
	stop  context.CancelFunc
	tasks conc.WaitGroup
	// held has the messages of the units in progress as its keys.
	held sync.Map
	// release frees the engines.
	release context.CancelFunc

	// faults takes the errors of a queue's jobs. After one, or any other reason to
	// decline the stage, the worker waits for pause, until retry.
	faults chan error
	pause  time.Duration
	retry  time.Time
}

// The pause before a stage is tried again doubles from the first number of leases to the second.
const firstPause, longestPause = 3, 180

// decline sits the stage out for a while: a commit may yet be pushed, or a repository come back.
func (s *assignment) decline(a heartbeatReply, reason error) {
	s.end()
	s.pause = min(max(2*s.pause, firstPause*a.Lease), longestPause*a.Lease)
	s.retry, s.faults = time.Now().Add(s.pause), nil
	s.readiness = readiness{Stage: a.Stage, Declined: printable(revision.Redact(reason.Error()), 400)}
	s.Warn(fmt.Sprintf("this worker sits the test out, and tries again in %v: %v", s.pause, reason))
	signal(s.wake)
}

func (s *assignment) begin(ctx context.Context, a heartbeatReply, fail func(error)) {
	ctx, s.stop = context.WithCancel(ctx)
	if a.Queue {
		s.faults = make(chan error, s.Jobs)
		fail = func(err error) {
			s.faults <- err
			signal(s.wake)
		}
	}
	s.tasks.Go(func() {
		for sleep(ctx, max(a.Lease/4, time.Millisecond)) {
			for msg := range s.held.Range {
				_ = msg.(jetstream.Msg).InProgress()
			}
		}
	})
	for range s.Jobs {
		s.tasks.Go(func() {
			if err := s.keepBusy(ctx, a.Scale); ctx.Err() == nil {
				fail(err)
			}
		})
	}
}

// end gives back the units in progress.
func (s *assignment) end() {
	if s.release != nil {
		defer s.release()
	}
	if s.stop == nil {
		return
	}
	s.stop()
	s.tasks.Wait()
	for msg := range s.held.Range {
		_ = msg.(jetstream.Msg).Nak()
	}
	s.held.Clear()
}

func (s *assignment) keepBusy(ctx context.Context, scale float64) error {
	job := s.newJob(scale)
	defer job.Close()
	// One result is delivered while the next unit is done.
	var delivery conc.WaitGroup
	defer delivery.Wait()
	var queue jetstream.Consumer
	for ctx.Err() == nil {
		msg := s.pull(ctx, &queue)
		if msg == nil {
			continue
		}
		var p envelope
		if s.link.unseal(unitTopic, msg.Data(), &p) != nil || p.Stage != s.Stage {
			_ = msg.Term()
			continue
		}
		s.held.Store(msg, nil)
		if p.Object != "" {
			var err error
			if p.Data, err = s.link.get(ctx, s.link.outputs(), p.Object, math.MaxInt); err != nil {
				// The coordinator sends it again.
				s.held.Delete(msg)
				_ = msg.Term()
				continue
			}
		}
		result, err := job.Do(ctx, p.Data)
		if err != nil {
			return err
		}
		p.Worker, p.Data, p.Object = s.id, result, ""
		delivery.Wait()
		delivery.Go(func() {
			if s.deliver(ctx, p) {
				s.held.Delete(msg)
				_ = msg.Ack()
			}
		})
	}
	return ctx.Err()
}

// pull returns nil if no unit has come for a while. It opens the queue if need be.
func (s *assignment) pull(ctx context.Context, queue *jetstream.Consumer) (msg jetstream.Msg) {
	wait, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	var err error
	if *queue == nil {
		*queue, err = s.link.js.Consumer(wait, s.link.queue(), s.Stage)
	}
	if err == nil {
		msg, err = (*queue).Next(jetstream.FetchContext(wait))
	}
	if err != nil && !errors.Is(err, nats.ErrTimeout) {
		sleep(wait, retryDelay)
	}
	return msg
}

// deliver tries until the coordinator has answered, and returns false if the
// assignment ends before that.
func (s *assignment) deliver(ctx context.Context, result envelope) bool {
	for {
		var r receipt
		p, err := s.link.pack(ctx, result, newID())
		if err == nil {
			err = s.link.ask(ctx, resultTopic, p, &r)
		}
		if err == nil && !r.Again {
			if r.Refusal != "" {
				s.Warn("the coordinator refused a result: " + r.Refusal)
				signal(s.wake)
			}
			return true
		}
		if !sleep(ctx, retryDelay) {
			return false
		}
	}
}
