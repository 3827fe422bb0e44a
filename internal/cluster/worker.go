package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/sourcegraph/conc"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/selfplay"
)

// WorkerOptions describes a worker.
type WorkerOptions struct {
	// Name is what the coordinator calls it: by default its host and process.
	Name string
	// Version must be the coordinator's, and Games must hold its game.
	Version string
	Games   []*games.Game
	// Engines and the builds of Repos are the only programs that it starts. A task picks an
	// engine by Name, and a build by its commit.
	Engines, Repos []player.Settings
	// Host adds the program's own presets.
	Host player.Host
	// Jobs is the number of units at once. Zero means as many as there are cores for.
	Jobs int
	// GiveUp, unless zero, is how long it waits for a coordinator that is away.
	// With Loyal it waits without limit for one that it knows to be a queue.
	GiveUp time.Duration
	Loyal  bool
	// Stay makes it wait for more when the run has finished.
	Stay bool
	// Note and Warn may be nil, and any goroutine may call them.
	Note, Warn func(message string)

	benchmark benchmark
}

// newJob opens a job whose time limits are multiplied by scale.
type newJob = func(scale float64) work.Job[[]byte, []byte]

type worker struct {
	WorkerOptions
	link *link
	id   string
	// prepare gets ready for the stage in a reply. An empty readiness without an
	// error means that it should be tried again.
	prepare func(context.Context, heartbeatReply) (readiness, newJob, error)
	// wake makes it send a heartbeat at once.
	wake chan struct{}
	// queued means that the coordinator is known to be a queue.
	queued bool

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
	engines, release, err := player.SnapshotAll(o.Engines)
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
	o.Name = cmp.Or(o.Name, fmt.Sprintf("%.30s/%d", host, os.Getpid()))
	o.Note, o.Warn = orQuiet(o.Note), orQuiet(o.Warn)
	if o.benchmark == nil {
		o.benchmark = newBenchmark(o.Games)
	}
	return &worker{WorkerOptions: o, link: l, id: newID(), wake: make(chan struct{}, 1)}
}

func (w *worker) connect(ctx context.Context, address Address) (err error) {
	for began, told := time.Now(), false; ; told = true {
		if w.link, err = dial(address); err == nil {
			return nil
		}
		if isPermanent(err) {
			return fmt.Errorf("join %v: %w", address, err)
		}
		if w.hasGivenUp(began) {
			return fmt.Errorf("%v has not answered for %v: %w", address, w.GiveUp, err)
		}
		if !told {
			w.Note(fmt.Sprintf("waiting for %v, which does not answer: %v", address, err))
		}
		if !sleep(ctx, 2*retryDelay) {
			return ctx.Err()
		}
	}
}

func (w *worker) hasGivenUp(since time.Time) bool {
	return w.GiveUp > 0 && (!w.Loyal || !w.queued) && time.Since(since) > w.GiveUp
}

func (w *worker) run(parent context.Context) error {
	ctx, stop := w.link.until(parent)
	defer stop(nil)
	subscription, err := w.link.conn.Subscribe(w.link.subject(announcementTopic), func(msg *nats.Msg) {
		var n announcement
		if w.link.unseal(announcementTopic, msg.Data, &n) == nil && n.Finished && !w.Stay {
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
	leaving := w.heartbeat(readiness{})
	leaving.Leaving = true
	switch {
	case parent.Err() != nil:
		err = parent.Err()
	case errors.Is(err, errFinished):
		w.Note(err.Error())
		err = nil
	case !errors.Is(err, errRefused):
		leaving.Problem = err.Error()
	}
	// A coordinator that does not hear this notices the silence.
	last, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = w.link.ask(last, heartbeatTopic, leaving, new(heartbeatReply))
	return err
}

func (w *worker) heartbeat(p readiness) heartbeat {
	return heartbeat{Protocol: protocolVersion, Version: w.Version, ID: w.id, Name: w.Name, readiness: p}
}

// follow sends heartbeats to the coordinator, and works on whichever stage it names.
func (w *worker) follow(ctx context.Context, fail func(error)) error {
	s := new(assignment)
	defer func() { s.end() }()
	for heard, away := time.Now(), false; ctx.Err() == nil; {
		var a heartbeatReply
		err := w.link.ask(ctx, heartbeatTopic, w.heartbeat(s.readiness), &a)
		if a.Queue && !w.queued {
			w.queued = true
			w.Note("joined the queue as " + w.Name)
		}
		switch {
		case isPermanent(err) || ctx.Err() != nil:
			return err
		case err != nil && w.hasGivenUp(heard):
			return fmt.Errorf("the coordinator has not answered for %v", w.GiveUp)
		case err != nil:
			if !away {
				w.Note("waiting for the coordinator, which does not answer")
			}
		case a.Refusal != "":
			return fmt.Errorf("%w: %s", errRefused, a.Refusal)
		case a.Finished && !w.Stay:
			return a.err()
		case a.Stage != s.Stage || s.Declined != "" && time.Now().After(s.retry):
			s.end()
			if s, err = w.assign(ctx, a, s); err != nil {
				return err
			}
		case a.Unfit != "":
			s.decline(a, errors.New(a.Unfit))
		case len(s.faults) > 0:
			s.decline(a, <-s.faults)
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
		case <-time.After(a.pulse()):
		case <-w.wake:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// assign gets ready for the stage in a reply, if there is one.
func (w *worker) assign(ctx context.Context, a heartbeatReply, last *assignment) (s *assignment, err error) {
	if s = (&assignment{worker: w}); a.Stage == "" {
		return s, nil
	}
	if a.Stage == last.Stage {
		s.pause = last.pause
	}
	// A build may take many leases.
	var pulse conc.WaitGroup
	defer pulse.Wait()
	preparing, prepared := context.WithCancel(ctx)
	defer prepared()
	pulse.Go(func() {
		for sleep(preparing, a.pulse()) {
			_ = w.link.ask(preparing, heartbeatTopic, w.heartbeat(readiness{}), new(heartbeatReply))
		}
	})
	lasting, release := context.WithCancel(ctx)
	s.release = release
	switch s.readiness, s.newJob, err = w.prepare(lasting, a); {
	case err != nil && a.Queue && ctx.Err() == nil:
		s.decline(a, err)
		return s, nil
	case err == nil && s.Stage != "":
		signal(w.wake)
	}
	return s, err
}

func (w *worker) openTask(ctx context.Context, a heartbeatReply) (readiness, newJob, error) {
	task, err := w.link.fetchTask(ctx, a.Task, w.blobs)
	if errors.Is(err, errBadObject) {
		return readiness{}, nil, fmt.Errorf("fetch the task: %w", err)
	} else if err != nil {
		if ctx.Err() == nil {
			w.Warn(fmt.Sprintf("the task did not come, and is asked for again: %v", err))
		}
		return readiness{}, nil, nil
	}
	w.blobs = task.Blobs
	game, err := findGame(w.Games, task.Game)
	if err != nil {
		return readiness{}, nil, err
	}
	_ = os.RemoveAll(w.scratch) // What stays is in the system's folder for such files.
	if w.scratch, err = os.MkdirTemp("", "sentei-worker-"); err != nil {
		return readiness{}, nil, err
	}
	opened, err := selfplay.OpenTask(ctx, game, task, w.Engines, w.build, w.Host, w.scratch)
	if err != nil {
		return readiness{}, nil, err
	}
	if w.Jobs > opened.MostJobs {
		return readiness{}, nil, fmt.Errorf("the hash of %d jobs needs more memory than there is; lower --jobs to %d",
			w.Jobs, opened.MostJobs)
	}
	jobs := min(max(1, cputime.Cores()/max(task.Cores, 1)), opened.MostJobs)
	p := readiness{Stage: a.Stage, Jobs: cmp.Or(w.Jobs, jobs), Engines: opened.Engines}
	p.benchResult, err = w.benchmark(ctx, task, p.Jobs)
	return p, opened.NewJob, err
}
