package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/cputime"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/selfplay"
)

// WorkerOptions describes a worker.
type WorkerOptions struct {
	// Name is what the coordinator calls it: by default its host and process.
	Name string
	// Version must be the coordinator's, and Games must hold its game.
	Version string
	Games   []*games.Game
	// Engines are the only programs that it starts. A task picks them by Name.
	Engines []selfplay.PlayerSpec
	// Jobs is the number of units at once. Zero means as many as there are cores for.
	Jobs int
	// GiveUp, unless zero, is how long it waits for a coordinator that is away.
	GiveUp time.Duration
	// Stay makes it wait for more when the run has finished.
	Stay bool
	// Note and Warn may be nil, and any goroutine may call them.
	Note, Warn func(message string)

	gauge gauge
}

// newJob opens a job whose time limits are multiplied by scale.
type newJob = func(scale float64) work.Job[[]byte, []byte]

type worker struct {
	WorkerOptions
	link *link
	id   string
	// prepare gets ready for the stage in an answer. An empty proof without an
	// error means that it should be tried again.
	prepare func(context.Context, answer) (proof, newJob, error)
	// wake makes it greet at once.
	wake chan struct{}

	// blobs are those of the last task, and scratch is the folder for its files.
	blobs   work.Blobs
	scratch string
}

var (
	errFinished = errors.New("the run has finished")
	errRefused  = errors.New("the coordinator refuses this worker")
)

// Work does units for the coordinator at an address, until its run has finished.
// It waits through restarts and lost connections.
func Work(ctx context.Context, address Address, o WorkerOptions) error {
	engines, release, err := selfplay.HoldAll(o.Engines)
	if err != nil {
		return err
	}
	defer release()
	o.Engines = engines
	w := newWorker(nil, o)
	if err := w.connect(ctx, address); err != nil {
		return err
	}
	defer w.link.conn.Close()
	defer func() { _ = os.RemoveAll(w.scratch) }()
	w.prepare = w.openTask
	return w.run(ctx)
}

func newWorker(l *link, o WorkerOptions) *worker {
	host, _ := os.Hostname()
	o.Name, o.Note, o.Warn = cmp.Or(o.Name, fmt.Sprintf("%.30s/%d", host, os.Getpid())), orQuiet(o.Note), orQuiet(o.Warn)
	if o.gauge == nil {
		o.gauge = newGauge(o.Games)
	}
	return &worker{WorkerOptions: o, link: l, id: newID(), wake: make(chan struct{}, 1)}
}

func (w *worker) connect(ctx context.Context, address Address) (err error) {
	for began, told := time.Now(), false; ; told = true {
		if w.link, err = dial(address); err == nil {
			return nil
		}
		if hopeless(err) {
			return fmt.Errorf("join %v: %w", address, err)
		}
		if w.outwaited(began) {
			return fmt.Errorf("%v has not answered for %v: %w", address, w.GiveUp, err)
		}
		if !told {
			w.Note(fmt.Sprintf("waiting for %v, which does not answer: %v", address, err))
		}
		if !sleep(ctx, 2*pause) {
			return ctx.Err()
		}
	}
}

func (w *worker) outwaited(since time.Time) bool { return w.GiveUp > 0 && time.Since(since) > w.GiveUp }

func (w *worker) run(parent context.Context) error {
	ctx, stop := w.link.until(parent)
	defer stop(nil)
	subscription, err := w.link.conn.Subscribe(w.link.subject(newsTopic), func(msg *nats.Msg) {
		var n news
		if w.link.unseal(newsTopic, msg.Data, &n) == nil && n.Finished && !w.Stay {
			stop(n.err())
		}
		signal(w.wake)
	})
	if err != nil {
		return err
	}
	defer func() { _ = subscription.Unsubscribe() }()

	stop(w.follow(ctx, stop))
	err = context.Cause(ctx)
	farewell := w.greeting(proof{})
	farewell.Leaving = true
	switch {
	case parent.Err() != nil:
		err = parent.Err()
	case errors.Is(err, errFinished):
		w.Note(err.Error())
		err = nil
	case !errors.Is(err, errRefused):
		farewell.Problem = err.Error()
	}
	// A coordinator that does not hear this notices the silence.
	last, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = w.link.ask(last, greetingTopic, farewell, new(answer))
	return err
}

func (w *worker) greeting(p proof) greeting {
	return greeting{Protocol: protocolVersion, Version: w.Version, ID: w.id, Name: w.Name, proof: p}
}

// follow greets the coordinator, and works on whichever stage it names.
func (w *worker) follow(ctx context.Context, fail func(error)) error {
	s := new(shift)
	defer func() { s.end() }()
	for heard, away := time.Now(), false; ctx.Err() == nil; {
		var a answer
		err := w.link.ask(ctx, greetingTopic, w.greeting(s.proof), &a)
		switch {
		case hopeless(err) || ctx.Err() != nil:
			return err
		case err != nil && w.outwaited(heard):
			return fmt.Errorf("the coordinator has not answered for %v", w.GiveUp)
		case err != nil:
			if !away {
				w.Note("waiting for the coordinator, which does not answer")
			}
		case a.Refusal != "":
			return fmt.Errorf("%w: %s", errRefused, a.Refusal)
		case a.Finished && !w.Stay:
			return a.err()
		case a.Stage != s.Stage:
			s.end()
			if s = (&shift{worker: w}); a.Stage == "" {
				break
			}
			if s.proof, s.newJob, err = w.prepare(ctx, a); err != nil {
				return err
			} else if s.Stage != "" {
				signal(w.wake)
			}
		case a.Scale > 0 && s.stop == nil:
			w.Note(fmt.Sprintf("at work as %s, with --jobs %d and time limits ×%.2f", w.Name, s.Jobs, a.Scale))
			s.begin(ctx, a, fail)
		case away:
			w.Note("the coordinator is back")
		}
		if away = err != nil; !away {
			heard = time.Now()
		}
		select {
		case <-time.After(max(a.Lease/5, pause)):
		case <-w.wake:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (w *worker) openTask(ctx context.Context, a answer) (proof, newJob, error) {
	task, err := w.link.fetchTask(ctx, a.Task, w.blobs)
	if errors.Is(err, errBadObject) {
		return proof{}, nil, fmt.Errorf("fetch the task: %w", err)
	} else if err != nil {
		if ctx.Err() == nil {
			w.Warn(fmt.Sprintf("the task did not come, and is asked for again: %v", err))
		}
		return proof{}, nil, nil
	}
	w.blobs = task.Blobs
	game, err := findGame(w.Games, task.Game)
	if err != nil {
		return proof{}, nil, err
	}
	_ = os.RemoveAll(w.scratch) // What stays is in the system's folder for such files.
	if w.scratch, err = os.MkdirTemp("", "sentei-worker-"); err != nil {
		return proof{}, nil, err
	}
	opened, err := selfplay.OpenTask(ctx, game, task, w.Engines, w.scratch)
	if err != nil {
		return proof{}, nil, err
	}
	p := proof{Stage: a.Stage, Jobs: cmp.Or(w.Jobs, max(1, cputime.Cores()/max(task.Cores, 1))), Engines: opened.Engines}
	p.reading, err = w.gauge(ctx, task, p.Jobs)
	return p, opened.NewJob, err
}
