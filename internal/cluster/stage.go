package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/sourcegraph/conc"

	"github.com/sentei/sentei/internal/work"
)

// stageRun is one stage of a run, such as a match.
type stageRun struct {
	*Coordinator
	work.Batch
	// id is new for every stage and every restart. It also names the consumer.
	id       string
	taskHash string
	blobs    work.Blobs
	// reference is the coordinator's own bench.
	reference benchResult

	ctx  context.Context
	stop context.CancelCauseFunc
	// room wakes feed, and repair wakes supervise.
	room, repair chan struct{}
	// senders are publishing units, each with a place in sending.
	senders conc.WaitGroup
	sending chan struct{}

	// window is the consumer's MaxAckPending, and refusedWindow the least that the
	// server has refused, if any. Only supervise uses them.
	window, refusedWindow int
	toldOfWindow          bool

	registry registry
	// pending holds, by key, the units that have no result yet.
	pending map[uint64]*pendingUnit
	// exhausted means that there are no others.
	exhausted bool
	// committing counts the results on their way to the journal, as commits does.
	committing int
	commits    sync.WaitGroup
}

// pendingUnit is a unit that has been handed out.
type pendingUnit struct {
	work.Order
	envelope envelope
	// object is its name in the object store, if it is too large for a message.
	object string
	// sequence is its place in the queue. It is zero while the unit is being sent,
	// and while it is lost and waits for that.
	sequence uint64
	lost     bool
}

var errComplete = errors.New("every unit has its result")

// sparePs lets the server answer at once while the coordinator's own jobs keep
// every core busy. The Go scheduler would let it wait 10 ms at each step.
const sparePs = 2

// Run spreads a stage over the workers, of which the coordinator's own jobs are one.
func (c *Coordinator) Run(ctx context.Context, batch work.Batch) (err error) {
	c.invite(batch.Task.Engines)
	d := &stageRun{
		Coordinator: c, Batch: batch, id: newID(), room: make(chan struct{}, 1), repair: make(chan struct{}, 1),
		sending: make(chan struct{}, 64), pending: map[uint64]*pendingUnit{}, registry: newRegistry(batch.Task.Unit),
	}
	if d.taskHash, d.blobs, err = packTask(batch.Task); err != nil {
		return err
	}
	if d.reference, err = c.benchmark(ctx, batch.Task, batch.Jobs); err != nil {
		return err
	}
	d.ctx, d.stop = c.link.until(ctx)
	defer d.stop(nil)

	var tasks conc.WaitGroup
	tasks.Go(d.feed)
	if !c.Idle {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + sparePs))
		tasks.Go(func() { d.stop(d.ownWorker().run(d.ctx)) })
	}
	d.stop(d.supervise())
	d.review(false)

	c.mutex.Lock()
	c.current = nil
	table := d.registry.table(time.Now())
	c.mutex.Unlock()
	c.announce(announcement{})
	tasks.Wait()
	d.senders.Wait()
	d.commits.Wait()
	if table != "" {
		c.Note(table)
	}
	if err := context.Cause(d.ctx); !errors.Is(err, errComplete) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return err
	}
	return nil
}

// ownWorker takes units from the same queue as the others.
func (d *stageRun) ownWorker() *worker {
	w := newWorker(d.link, WorkerOptions{Name: "coordinator", Version: d.Version, Stay: true})
	w.id = ownWorkerID
	w.prepare = func(context.Context, heartbeatReply) (readiness, newJob, error) {
		return readiness{Stage: d.id, Jobs: d.Jobs, benchResult: d.reference, Engines: d.Task.Engines},
			func(float64) work.Job[[]byte, []byte] { return d.Open() }, nil
	}
	return w
}

const ownWorkerID = "own"

// feed keeps a unit in the queue for every job, and a few to spare. Any more
// would only overrun a budget, and make tuning's values stale.
func (d *stageRun) feed() {
	for key := uint64(1); d.ctx.Err() == nil; {
		d.mutex.Lock()
		jobs, pending := d.registry.jobs, len(d.pending)+d.committing
		d.mutex.Unlock()
		// One unit is taken even without workers, to learn if there is any.
		if pending > jobs+jobs/4 {
			select {
			case <-d.room:
			case <-d.ctx.Done():
			}
			continue
		}
		order, ok := d.Take(d.ctx, max(jobs, 1))
		if !ok {
			break
		}
		data, err := json.Marshal(order.Unit)
		if err != nil {
			d.stop(fmt.Errorf("write a unit: %w", err))
			return
		}
		f := &pendingUnit{Order: order, envelope: envelope{Stage: d.id, Key: key, Data: data}, lost: jobs == 0}
		d.mutex.Lock()
		d.pending[key] = f
		d.mutex.Unlock()
		if key++; jobs > 0 {
			d.send(f)
		}
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.exhausted = true
	d.checkComplete()
}

func (d *stageRun) checkComplete() {
	if d.exhausted && len(d.pending) == 0 && d.committing == 0 {
		d.stop(errComplete)
	}
}
