// Package cluster spreads units of work over machines, on NATS JetStream.
//
// A [Coordinator] keeps a work queue filled for the workers that [Work] runs.
// Nothing in NATS is a record: a result counts when the run's journal has it, and
// the queue is rebuilt from that whenever either end restarts.
//
// A unit is a pair of games, or up to 160 positions to search. Its result may take 2 MiB for a
// pair, and 64 MiB for samples. A unit that goes out eight times without a result is named in a
// warning, and queued again. A worker must have the coordinator's version, and count the same nodes
// in a short bench.
//
// A run has its subjects under sentei.RUN, and three memory streams named SENTEI_RUN..., which it
// removes when it ends. On Sentei's own server, a worker's account can take units, read inputs and
// hand in results, and cannot make, change or delete a stream.
package cluster

import (
	"fmt"
	"time"

	"github.com/sentei/sentei/internal/work"
)

// protocolVersion is that of the messages below, and of tasks, units and results.
// The fields Protocol, Version and Refusal must stay, so that any two programs
// can tell that they differ.
const protocolVersion = 3

// defaultLease is how long a worker may be silent before its units go to others.
const defaultLease = 10 * time.Second

// The topics of messages. Each is sealed under its topic, and the first four are
// also subjects.
const (
	heartbeatTopic    = "greeting"
	resultTopic       = "result"
	announcementTopic = "news"
	unitTopic         = "unit"
	replyTopic        = "reply"
	objectTopic       = "object"
)

// names keeps one run's subjects and streams apart from others' on a server.
type names struct{ run string }

func (n names) subject(topic string) string { return "sentei." + n.run + "." + topic }
func (n names) queue() string               { return "SENTEI_" + n.run }
func (n names) inputs() string              { return n.queue() + "_inputs" }
func (n names) outputs() string             { return n.queue() + "_outputs" }

// heartbeat is what a worker says several times in each lease. It holds all that
// admits the worker, so a coordinator needs to remember nothing.
type heartbeat struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
	ID       string `json:"id"`
	Name     string `json:"name"`
	readiness
	// Leaving is set in the last heartbeat, with the Problem if there is one.
	Leaving bool   `json:"leaving,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// readiness shows that a worker is ready for a stage, and will play as others do.
type readiness struct {
	Stage string `json:"stage"`
	Jobs  int    `json:"jobs"`
	benchResult
	Engines []work.Engine `json:"engines,omitempty"`
	// Declined, unless empty, says why a queue's worker takes no part in the stage.
	Declined string `json:"declined,omitempty"`
}

// heartbeatReply replies to a heartbeat.
type heartbeatReply struct {
	Refusal string `json:"refusal,omitempty"`
	announcement
	Lease time.Duration `json:"lease"`
	// Queue means that a worker outlasts a stage that it cannot serve, and Unfit why it may not serve this one.
	Queue bool   `json:"queue,omitempty"`
	Unfit string `json:"unfit,omitempty"`
	// Stage is empty between stages. Task is the hash of its storedTask.
	Stage string `json:"stage,omitempty"`
	Task  string `json:"task,omitempty"`
	// Scale multiplies time limits. It is zero until the worker is admitted.
	Scale float64 `json:"scale,omitempty"`
}

// pulse is the time between heartbeats.
func (a heartbeatReply) pulse() time.Duration { return max(a.Lease/5, retryDelay) }

// announcement tells all workers to send a heartbeat at once.
type announcement struct {
	Finished bool `json:"finished,omitempty"`
	// Failure, unless empty, says why a finished run has no result.
	Failure string `json:"failure,omitempty"`
}

// err is what ends a worker that has heard of the finish.
func (n announcement) err() error {
	if n.Failure != "" {
		return fmt.Errorf("the run has failed: %s", n.Failure)
	}
	return errFinished
}

// storedTask is a task in the object store, with the hashes of its blobs.
type storedTask struct {
	work.Task
	Hashes []string `json:"blobs"`
}

// envelope carries a unit to a worker, and its result back.
type envelope struct {
	Stage string `json:"stage"`
	Key   uint64 `json:"key"`
	Data  []byte `json:"data,omitempty"`
	// Worker is the sender of a result. Object holds a large unit or result in place of Data.
	Worker string `json:"worker,omitempty"`
	Object string `json:"object,omitempty"`
}

// receipt replies to a result. Unless it says Again, the worker is done with it.
type receipt struct {
	Again   bool   `json:"again,omitempty"`
	Refusal string `json:"refusal,omitempty"`
}
