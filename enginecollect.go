package sentei

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/selfplay"
)

// collection is how far an outside engine has come with the samples for its ordering, or for its pruning.
type collection struct {
	// Next is the first pair that has not been handed out, and Pairs the number that have finished.
	Next  int `json:"next"`
	Pairs int `json:"pairs"`
	// Rates is the sum of their audit rates, and Bytes the length of the file with their samples.
	Rates   int           `json:"rates"`
	Bytes   int64         `json:"bytes"`
	Heading []byte        `json:"heading"`
	Spent   time.Duration `json:"spent"`
	Done    bool          `json:"done"`
}

// purpose is what samples are collected for.
type purpose struct {
	name, option, model string
	share               int
	// The samples grow with the budget, so that training takes a few percent of it, and under 2 GB.
	bytesPerSecond, mostBytes int64
}

func purposes() [2]purpose {
	return [2]purpose{
		{"ordering", kit.OrderingSamplesOption, "", orderingShare, 1_000_000, 500_000_000},
		{"pruning", kit.PruningSamplesOption, orderKitFile, pruningShare, 300_000, 150_000_000},
	}
}

func (p purpose) file() string { return p.name + ".csv" }

const (
	// At firstRate a fast engine writes about a megabyte in a pair.
	firstRate = 3
	// leastBytes from leastPairs can be trained on. A budget that is too small for them is overrun.
	leastBytes, leastPairs = 90_000, 4
	// An engine that has not written them in barrenPairs never will.
	barrenPairs = 60
	// variedPairs are enough to spread the samples over. Any time that is left serves the tuning better.
	variedPairs = 250
)

// collector is a collection in progress.
type collector struct {
	*engineRun
	*collection
	gauge
	allowed time.Duration
	wanted  int64
	// origin is the run's time at which the collection would have begun, had it never been interrupted.
	origin   time.Duration
	file     *os.File
	saved    time.Duration
	progress func(done, total int)
	// heading guards Heading, which is also read to check workers' samples.
	heading sync.Mutex
}

// collect keeps all jobs playing until the collection's time is up, or its file is full.
func (e *engineRun) collect(ctx context.Context, which int) (err error) {
	p := purposes()[which]
	c := &collector{
		engineRun: e, collection: &e.Collections[which], gauge: gauge{now: e.spent},
		allowed: e.share(p.share), wanted: min(int64(e.Budget.Seconds())*p.bytesPerSecond, p.mostBytes),
		progress: e.progress("collecting for the "+p.name, "seconds", nil),
	}
	if info, err := os.Stat(e.path(p.file())); err != nil || info.Size() < c.Bytes {
		*c.collection = collection{}
	} else if c.Done {
		return nil
	}
	if c.file, err = os.OpenFile(e.path(p.file()), os.O_WRONLY|os.O_CREATE, 0o644); err != nil {
		return err
	}
	defer func() {
		if err = errors.Join(err, c.file.Sync(), c.file.Close()); c.Bytes == 0 {
			_ = os.Remove(c.file.Name())
		}
	}()
	// What was written after the last record may be cut short.
	if err := c.file.Truncate(c.Bytes); err != nil {
		return err
	}
	c.origin = e.spent() - c.Spent
	err = e.audit(ctx, selfplay.AuditOptions{
		Engine: e.withModel(p.model), Match: e.games(uint64(16 + which)), Pruning: p.model != "",
		Next: c.next, Keep: c.keep,
		Check: func(samples []byte) error {
			_, err := c.tidy(samples, 0)
			return err
		},
	})
	if c.Done = err == nil; c.finished > 0 {
		e.Pace = c.pace()
	}
	return err
}

func (e *engineRun) audit(ctx context.Context, o selfplay.AuditOptions) error {
	o.Scratch = e.path("samples.partial")
	if err := os.MkdirAll(o.Scratch, 0o755); err != nil {
		return err
	}
	return errors.Join(selfplay.Audit(ctx, e.game, o), os.RemoveAll(o.Scratch))
}

// next audits at the rate that spreads the samples over many games.
func (c *collector) next(int) (selfplay.AuditedPair, bool) {
	pace := c.pace()
	left := c.allowed - (c.spent() - c.origin) - pace.Pair/2
	tooFew := c.Bytes < leastBytes && c.Pairs < barrenPairs || c.Pairs+len(c.playing) < leastPairs
	if !tooFew && (left <= 0 || c.Bytes >= c.wanted) {
		return selfplay.AuditedPair{}, false
	}
	pair := selfplay.AuditedPair{Number: c.Next, Rate: firstRate}
	if c.finished > 0 {
		pairs := int64(max(left, 0)/pace.Each) + int64(len(c.playing)) + 1
		pairs = min(pairs, int64(max(variedPairs-c.Pairs, len(c.playing)+1)))
		each := min((c.wanted-c.Bytes)/pairs, selfplay.MostAuditBytes/4)
		pair.Rate = int(min(max(each*int64(c.Rates)/c.Bytes, 1), kit.MostAudit))
	}
	c.Next++
	c.start(pair.Number)
	return pair, true
}

// tidy returns a pair's rows, if they fit those before them.
func (c *collector) tidy(samples []byte, pair int) ([]byte, error) {
	heading, rows, err := kit.Tidy(samples, pair)
	if err != nil {
		return nil, err
	}
	c.heading.Lock()
	defer c.heading.Unlock()
	if c.Heading == nil {
		c.Heading = heading
	} else if !bytes.Equal(heading, c.Heading) {
		return nil, errors.New("the samples have other columns than those before them")
	}
	return rows, nil
}

func (c *collector) keep(pair selfplay.AuditedPair, samples []byte) error {
	rows, err := c.tidy(samples, pair.Number)
	if err != nil {
		return fmt.Errorf("%w; %s", err, tryKitCheck)
	}
	if c.Bytes == 0 {
		rows = append(bytes.Clone(c.Heading), rows...)
	}
	if _, err := c.file.WriteAt(rows, c.Bytes); err != nil {
		return err
	}
	c.finish(pair.Number)
	c.Pairs, c.Rates, c.Bytes = c.Pairs+1, c.Rates+pair.Rate, c.Bytes+int64(len(rows))
	c.Spent = c.spent() - c.origin
	c.progress(int(c.Spent.Seconds()), int(c.allowed.Seconds()))
	if c.Spent-c.saved < c.allowed/20 {
		return nil
	}
	c.saved, c.Pace = c.Spent, c.pace()
	return errors.Join(c.file.Sync(), c.record())
}
