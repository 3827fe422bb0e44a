package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// mostDeliveries is how often a unit may go to a worker that then falls
	// silent, before the user is told.
	mostDeliveries = 8
	// mostJobs bounds the jobs of all workers together.
	mostJobs = 1 << 17
	// unitsPerJob is how many units a job may have out: one in play, one being handed
	// in, and as many again for workers that have fallen silent.
	unitsPerJob = 4
	// overAckLimit is the server's code for a MaxAckPending above its limit.
	overAckLimit jetstream.ErrorCode = 10121
	// tableInterval is the time between tables of the workers.
	tableInterval = time.Minute
)

// supervise keeps the queue in being and in step with pending, until the stage ends.
func (d *stageRun) supervise() error {
	exhausted := "$JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES." + d.link.queue() + "." + d.id
	advisories, err := d.link.conn.Subscribe(exhausted, d.onExhausted)
	if err != nil {
		return err
	}
	defer func() { _ = advisories.Unsubscribe() }()

	var consumer jetstream.Consumer
	ticker := time.NewTicker(d.lease / 10)
	defer ticker.Stop()
	for failing, shown := false, time.Now(); ; {
		if consumer == nil {
			consumer, err = d.build()
		} else if err = d.findLost(consumer); isGone(err) {
			consumer = nil // The server has restarted.
			continue
		}
		if err == nil {
			if err = d.widen(); isGone(err) {
				continue
			}
		}
		var refused *jetstream.APIError
		switch {
		case d.ctx.Err() != nil:
			return d.ctx.Err()
		case errors.As(err, &refused) && refused.Code != http.StatusServiceUnavailable:
			return fmt.Errorf("the NATS server refuses the queue: %w", err)
		case err == nil:
			d.resendLost()
		case !failing && !d.link.conn.IsConnected():
			d.Warn("the NATS server is out of reach, so the run waits for it")
		case !failing:
			d.Warn(fmt.Sprintf("the NATS server does not serve the queue, so the run waits for it: %v", err))
		}
		failing = err != nil
		due := time.Since(shown) >= tableInterval
		if d.review(due); due {
			shown = time.Now()
		}
		select {
		case <-ticker.C:
		case <-d.repair:
		case <-d.ctx.Done():
			return d.ctx.Err()
		}
	}
}

func isGone(err error) bool {
	return slices.ContainsFunc([]error{
		jetstream.ErrStreamNotFound, jetstream.ErrConsumerNotFound, jetstream.ErrBucketNotFound,
		jetstream.ErrObjectNotFound,
	}, func(gone error) bool { return errors.Is(err, gone) })
}

// build makes the stage's streams afresh, and opens it to the workers.
func (d *stageRun) build() (jetstream.Consumer, error) {
	l, ctx := d.link, d.ctx
	if err := l.removeStreams(ctx); err != nil {
		return nil, err
	}
	for _, bucket := range []jetstream.ObjectStoreConfig{
		{Bucket: l.inputs()}, {Bucket: l.outputs(), TTL: 2 * transferTime},
	} {
		bucket.Storage = jetstream.MemoryStorage
		if _, err := l.js.CreateObjectStore(ctx, bucket); err != nil {
			return nil, err
		}
	}
	for hash, data := range d.blobs {
		if err := l.put(ctx, l.inputs(), hash, data); err != nil {
			return nil, err
		}
	}
	stream, err := l.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: l.queue(), Subjects: []string{l.subject(unitTopic)},
		Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew, Storage: jetstream.MemoryStorage,
	})
	if err != nil {
		return nil, err
	}
	// The server's own default is within its limits.
	consumer, err := stream.CreateOrUpdateConsumer(ctx, d.consumerConfig(0))
	if err != nil {
		return nil, err
	}
	d.window, d.refusedWindow = consumer.CachedInfo().Config.MaxAckPending, math.MaxInt
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, f := range d.pending {
		f.lose()
	}
	d.current = d
	d.announce(announcement{})
	return consumer, nil
}

func (d *stageRun) consumerConfig(window int) jetstream.ConsumerConfig {
	return jetstream.ConsumerConfig{
		Durable: d.id, AckPolicy: jetstream.AckExplicitPolicy, AckWait: d.lease, MaxDeliver: mostDeliveries,
		MaxAckPending: window, MaxWaiting: mostJobs,
	}
}

// widen lets as many units be out as the workers have jobs for, as far as the server allows.
func (d *stageRun) widen() error {
	d.mutex.Lock()
	jobs := d.registry.jobs
	d.mutex.Unlock()
	for d.window < unitsPerJob*jobs && d.window+1 < d.refusedWindow {
		window := min(2*unitsPerJob*jobs, d.window+(d.refusedWindow-d.window)/2)
		_, err := d.link.js.CreateOrUpdateConsumer(d.ctx, d.link.queue(), d.consumerConfig(window))
		if refused, ok := errors.AsType[*jetstream.APIError](err); ok && refused.ErrorCode == overAckLimit {
			d.refusedWindow = window
		} else if err != nil {
			return err
		} else {
			d.window = window
		}
	}
	if d.window < jobs && !d.toldOfWindow {
		d.toldOfWindow = true
		d.Warn(fmt.Sprintf("the NATS server lets only %d of the workers' %d jobs play at once; "+
			"raise its max_ack_pending", d.window, jobs))
	}
	return nil
}

func (l *link) removeStreams(ctx context.Context) error {
	for _, name := range []string{l.queue(), objectStream(l.inputs()), objectStream(l.outputs())} {
		if err := l.js.DeleteStream(ctx, name); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
			return err
		}
	}
	return nil
}

// lose has the unit sent again, unless that is under way.
func (f *pendingUnit) lose() {
	if f.sequence != 0 {
		f.sequence, f.lost = 0, true
	}
}

// findLost finds the units that the queue is done with, and that have no result.
func (d *stageRun) findLost(consumer jetstream.Consumer) error {
	// A server in a cluster comes back with its streams, but they are empty.
	if _, err := d.link.fetch(d.ctx, d.taskHash); err != nil {
		return err
	}
	sent := map[*pendingUnit]uint64{}
	d.mutex.Lock()
	for _, f := range d.pending {
		sent[f] = f.sequence
	}
	d.mutex.Unlock()
	info, err := consumer.Info(d.ctx)
	if err != nil {
		return err
	}
	empty := info.NumPending == 0 && info.NumAckPending == 0
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for f, sequence := range sent {
		if f.sequence == sequence && (empty || sequence <= info.AckFloor.Stream) {
			f.lose()
		}
	}
	return nil
}

func (d *stageRun) onExhausted(msg *nats.Msg) {
	var advisory struct {
		Sequence uint64 `json:"stream_seq"`
	}
	if json.Unmarshal(msg.Data, &advisory) != nil || advisory.Sequence == 0 {
		return
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, f := range d.pending {
		if f.sequence == advisory.Sequence && d.ctx.Err() == nil {
			unit, _ := json.Marshal(f.Unit)
			d.Warn(fmt.Sprintf("a unit has gone to workers %d times without a result, and may be what stops them; "+
				"it is queued again: %.80s", mostDeliveries, unit))
			f.lose()
		}
	}
}

func (d *stageRun) resendLost() {
	var lost []*pendingUnit
	d.mutex.Lock()
	for _, f := range d.pending {
		if f.lost {
			f.lost, lost = false, append(lost, f)
		}
	}
	d.mutex.Unlock()
	for _, f := range lost {
		d.send(f)
	}
}

// send does not wait for the server, which may be far away.
func (d *stageRun) send(f *pendingUnit) {
	d.sending <- struct{}{}
	d.senders.Go(func() {
		defer func() { <-d.sending }()
		var ack *jetstream.PubAck
		p, err := d.link.pack(d.ctx, f.envelope, fmt.Sprint(d.id, "-", f.envelope.Key))
		if err == nil {
			ack, err = d.link.js.Publish(d.ctx, d.link.subject(unitTopic), d.link.seal(unitTopic, p))
		}
		d.mutex.Lock()
		defer d.mutex.Unlock()
		f.object = p.Object
		if f.lost = err != nil; !f.lost {
			f.sequence = ack.Sequence
		}
	})
}
