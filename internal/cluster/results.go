package cluster

import (
	"errors"
	"fmt"

	"github.com/nats-io/nats.go"
	"github.com/sourcegraph/conc/panics"

	"github.com/sentei/sentei/internal/work"
)

func (c *Coordinator) onResult(msg *nats.Msg) {
	c.handling <- struct{}{}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed {
		<-c.handling
		return
	}
	d := c.current
	c.handlers.Go(func() {
		defer func() { <-c.handling }()
		var p envelope
		switch err := c.link.unseal(resultTopic, msg.Data, &p); {
		case err != nil:
			c.Warn("a malformed message was refused")
			c.link.reply(msg, receipt{Refusal: errBadObject.Error()})
		case d == nil || p.Stage != d.id:
			c.link.reply(msg, receipt{})
		default:
			c.link.reply(msg, d.receive(p))
		}
	})
}

// receive returns once the result is in the journal, or never will be.
func (d *stageRun) receive(p envelope) receipt {
	d.mutex.Lock()
	f, m := d.pending[p.Key], d.registry.byID[p.Worker]
	admitted, unitObject := m != nil && !m.dismissed(), ""
	if f != nil {
		unitObject = f.object
	}
	d.mutex.Unlock()
	if !admitted {
		return receipt{Refusal: "its sender is not admitted"}
	}
	if f == nil {
		d.discard(p.Object)
		return receipt{}
	}
	data, err := d.contents(p)
	if err != nil && !errors.Is(err, errBadObject) {
		return receipt{Again: true}
	}
	var credit work.Credit
	var commit func() error
	if err == nil {
		if fault := panics.Try(func() { credit, commit, err = f.Check(data) }); fault != nil {
			err = fmt.Errorf("%w: %v", errBadObject, fault.Value)
		}
	}

	if err != nil {
		return d.reject(m, p.Key, printable(err.Error(), 300))
	}
	if d.claim(m, p.Key, credit) {
		defer d.release()
		if err := commit(); err != nil {
			d.stop(err)
		}
		d.discard(unitObject)
	}
	return receipt{}
}

// claim returns true for only one result of a unit, and none after the stage.
func (d *stageRun) claim(m *workerRecord, key uint64, credit work.Credit) bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.ctx.Err() != nil || d.pending[key] == nil {
		return false
	}
	delete(d.pending, key)
	d.registry.credit(m, credit)
	d.commits.Add(1)
	d.committing++
	return true
}

func (d *stageRun) release() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.commits.Done()
	d.committing--
	d.checkComplete()
	signal(d.room)
}

func (d *stageRun) contents(p envelope) ([]byte, error) {
	if len(p.Data) > d.Task.LargestResult {
		return nil, oversized(uint64(len(p.Data)), d.Task.LargestResult)
	}
	if p.Object == "" {
		return p.Data, nil
	}
	defer d.discard(p.Object)
	return d.link.get(d.ctx, d.link.outputs(), p.Object, d.Task.LargestResult)
}

// discard needs no error: the bucket drops old objects by itself.
func (d *stageRun) discard(object string) {
	if object == "" {
		return
	}
	if store, err := d.link.js.ObjectStore(d.ctx, d.link.outputs()); err == nil {
		_ = store.Delete(d.ctx, object)
	}
}

// reject queues the unit again, for whichever worker is free.
func (d *stageRun) reject(m *workerRecord, key uint64, reason string) receipt {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	f := d.pending[key]
	if d.ctx.Err() != nil || f == nil || m.dismissed() {
		return receipt{}
	}
	m.refused++
	d.Warn(fmt.Sprintf("a result of worker %s is refused: %s", m.name, reason))
	if m.dismissed() {
		d.registry.setAway(m, "dismissed")
		d.Warn(fmt.Sprintf("worker %s is dismissed, after %d refused results", m.name, m.refused))
	}
	f.lose()
	signal(d.repair)
	return receipt{Refusal: reason}
}
