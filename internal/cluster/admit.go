package cluster

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/nats-io/nats.go"
)

const (
	// mostWorkerJobs is the command line's own bound.
	mostWorkerJobs = 4096
	// mostScale bounds how much slower or faster than the coordinator a worker is.
	mostScale = 100
)

func (c *Coordinator) onHeartbeat(msg *nats.Msg) {
	var g heartbeat
	if err := c.link.unseal(heartbeatTopic, msg.Data, &g); err != nil && g.Protocol == 0 {
		// A sender with the wrong credential learns that from failing to read this.
		c.link.reply(msg, heartbeatReply{Refusal: "its heartbeat is malformed"})
		return
	}
	g.Name = printable(g.Name, 40)
	c.link.reply(msg, c.replyTo(g))
}

// printable makes another machine's text fit for a terminal.
func printable(text string, runes int) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf("%.*s", runes, text))
}

func (c *Coordinator) replyTo(g heartbeat) heartbeatReply {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	a, d := heartbeatReply{Lease: c.lease, announcement: announcement{c.finished, c.failure}}, c.current
	if g.Leaving {
		c.onLeaving(g)
		return a
	}
	if g.Protocol != protocolVersion || g.Version != c.Version {
		return c.refuse(g, fmt.Sprintf("it is version %s (protocol %d), and the coordinator is %s (protocol %d)",
			printable(g.Version, 80), g.Protocol, c.Version, protocolVersion))
	}
	c.notePresence(g)
	if a.Queue = c.Queue && g.ID != ownWorkerID; d == nil {
		return a
	}
	if a.Stage, a.Task = d.id, d.taskHash; g.Stage != d.id {
		return a
	}
	m := d.registry.byID[g.ID]
	if g.Declined != "" {
		if m != nil && m.away == "" {
			d.registry.setAway(m, "unable")
		}
		return a
	}
	if m == nil {
		scale, err := d.admit(g.readiness)
		if err != nil && a.Queue {
			a.Unfit = err.Error()
			return a
		} else if err != nil {
			return c.refuse(g, err.Error())
		}
		m = d.registry.add(g.ID, g.Name, g.Jobs, scale)
	}
	if m.dismissed() {
		delete(c.present, g.ID)
		return heartbeatReply{Refusal: fmt.Sprintf("%d of its results were refused", m.refused)}
	}
	if m.seen = time.Now(); m.away != "" {
		if g.ID != ownWorkerID {
			c.Note(fmt.Sprintf("worker %s joined, with --jobs %d", m.name, m.jobs))
		}
		d.registry.setAway(m, "")
		signal(d.room)
		signal(d.repair)
	}
	a.Scale = m.scale
	return a
}

func (c *Coordinator) refuse(g heartbeat, reason string) heartbeatReply {
	delete(c.present, g.ID)
	c.Warn(fmt.Sprintf("worker %s is refused: %s", g.Name, reason))
	return heartbeatReply{Refusal: reason}
}

func (c *Coordinator) onLeaving(g heartbeat) {
	delete(c.present, g.ID)
	if g.ID == ownWorkerID {
		return
	}
	if g.Problem != "" {
		c.Warn(fmt.Sprintf("worker %s gave up: %s", g.Name, printable(g.Problem, 500)))
	}
	if c.current == nil {
		return
	}
	if m := c.current.registry.byID[g.ID]; m != nil && m.away == "" {
		c.current.registry.setAway(m, "left")
		c.Note(fmt.Sprintf("worker %s left", m.name))
	}
}

// admit returns the factor for a worker's time limits, if it may take part.
func (d *stageRun) admit(p readiness) (scale float64, err error) {
	switch {
	case p.Nodes != d.reference.Nodes:
		return 0, fmt.Errorf("its %s bench searches %d nodes, and the coordinator's %d; "+
			"build both from the same source", d.Task.Game, p.Nodes, d.reference.Nodes)
	case p.Jobs < 1 || p.Jobs > mostWorkerJobs || len(p.Engines) != len(d.Task.Engines):
		return 0, fmt.Errorf("it has %d jobs and %d of the %d engines", p.Jobs, len(p.Engines), len(d.Task.Engines))
	}
	if err := compareEngines(d.Task.Engines, p.Engines); err != nil {
		return 0, err
	}
	if !d.Task.Timed {
		return 1, nil
	}
	if scale = d.reference.Speed / p.Speed; scale > 1.0/mostScale && scale < mostScale {
		return scale, nil
	}
	return 0, fmt.Errorf("it searches %.0f nodes a second, too far from the coordinator's %.0f",
		p.Speed, d.reference.Speed)
}

// review notices the workers that have fallen silent and those that stand out.
func (d *stageRun) review(showTable bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, m := range d.registry.order {
		if m.away == "" && time.Since(m.seen) > d.lease {
			d.registry.setAway(m, "silent")
			d.Note(fmt.Sprintf("worker %s is silent, so its units go to others", m.name))
		}
	}
	for _, warning := range d.registry.newOutliers() {
		d.Warn(warning)
	}
	if showTable && len(d.registry.order) > 0 {
		d.Note(d.registry.table(time.Now()))
	}
}
