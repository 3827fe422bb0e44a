package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/sentei/sentei/internal/work"
)

// silentLeases is how long a silent worker stays in the list.
const silentLeases = 60

// presence is a worker's last heartbeat, whatever the stage.
type presence struct {
	name, stage string
	seen        time.Time
	jobs        int
	// declined says why it takes no part in that stage.
	declined string
}

func (c *Coordinator) notePresence(g heartbeat) {
	last := c.present[g.ID]
	now := presence{g.Name, g.Stage, time.Now(), cmp.Or(g.Jobs, last.jobs), printable(g.Declined, 500)}
	if now.declined != "" && (now.declined != last.declined || now.stage != last.stage) {
		c.Warn(fmt.Sprintf("worker %s sits this test out: %s", g.Name, now.declined))
	}
	c.present[g.ID] = now
}

// Status lists the workers by name. Any goroutine may call it.
func (c *Coordinator) Status() (s work.Status) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	d, served := c.current, !c.Idle
	for id, p := range c.present {
		if time.Since(p.seen) > silentLeases*c.lease {
			delete(c.present, id)
			continue
		}
		w := work.WorkerStatus{ID: id, Name: p.name, Jobs: p.jobs, State: work.Preparing}
		if d != nil && d.registry.byID[id] != nil {
			m := d.registry.byID[id]
			if w.Done, w.Scale = m.done, m.scale; m.away == "" {
				w.State = work.Playing
			}
			if m.outlier != "" {
				w.Problem = "it is an outlier in " + m.outlier
			}
		}
		switch {
		case time.Since(p.seen) > c.lease:
			w.State = work.Silent
		case d == nil:
			w.State = work.Idle
		case p.stage == d.id && p.declined != "":
			w.State, w.Problem = work.Unable, p.declined
		default:
			served = true
		}
		s.Workers = append(s.Workers, w)
	}
	slices.SortFunc(s.Workers, func(a, b work.WorkerStatus) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	for _, w := range s.Workers {
		if !served && w.State == work.Unable {
			s.Unserved = cmp.Or(s.Unserved, w.Problem)
		}
	}
	return s
}

func (c *Coordinator) anyPresent() bool {
	for _, p := range c.present {
		if time.Since(p.seen) < c.lease {
			return true
		}
	}
	return false
}
