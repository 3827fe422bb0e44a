package selfplay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay/internal/sampler"
)

// CollectResult sums up a collection.
type CollectResult struct {
	Positions int `json:"positions"`
	Samples   int `json:"samples"`
}

// Collect searches positions and writes their labelled decisions to a sample
// file. The same options give the same file, whatever Jobs is.
//
// Until the file is whole, the work done is kept in a folder beside it, whose
// name ends in ".partial". The same call goes on from there.
func Collect(ctx context.Context, game *games.Game, options CollectOptions) (CollectResult, error) {
	c, err := newCollection(ctx, game, options)
	if err != nil {
		return CollectResult{}, err
	}
	header, err := c.header()
	if err != nil {
		return CollectResult{}, err
	}
	dir := c.Out + ".partial"
	c.journal, err = takeFolder(dir, nil, header, func(data []byte) error {
		var unit savedUnit
		err := json.Unmarshal(data, &unit)
		c.count(unit)
		return err
	})
	if err != nil {
		return CollectResult{}, err
	}
	if err = c.run(ctx, dir); err == nil && c.result.Samples == 0 {
		c.units = 0
		err = errors.New("the searches gave no samples: use more positions with moves to play, or search deeper")
	} else if err == nil {
		err = atomicfile.Write(c.Out, func(w io.Writer) error { return c.assemble(w, dir) })
	}
	if err != nil && c.units > 0 {
		return c.result, errors.Join(err, c.journal.Close())
	}
	err = errors.Join(err, c.journal.Discard())
	for _, name := range []string{work.URLFile, work.SecretFile, ""} {
		_ = os.Remove(filepath.Join(dir, name)) // The folder stays if the user has put something there.
	}
	return c.result, err
}

// collection is a Collect in progress.
type collection struct {
	CollectOptions
	game   *games.Game
	player search.Options
	schema pruning.Schema
	// batches is nil for self-play.
	batches     [][]sampler.Stretch
	recordsHash string
	// first is open already.
	first *sampler.Sampler

	journal *journal.Journal
	result  CollectResult
	// units is the number saved.
	units int
}

// savedUnit is a record of the journal.
type savedUnit struct {
	CollectResult
	// File is a sample file of the unit's samples.
	File []byte `json:"file"`
}

func newCollection(ctx context.Context, game *games.Game, options CollectOptions) (*collection, error) {
	if err := options.check(); err != nil {
		return nil, invalid.Options(err)
	}
	c := &collection{CollectOptions: options.withDefaults(), game: game}
	var err error
	// A built-in player's snapshot needs no release, and any other player is refused.
	if !c.Player.Outside() {
		if c.Player, _, err = c.Player.Snapshot(); err != nil {
			return nil, err
		}
	}
	if c.player, err = c.Player.SearchOptions(); err != nil {
		return nil, err
	}
	c.first = sampler.New(game, c.player, c.samplerOptions())
	if err := c.first.Open(); err != nil {
		return nil, err
	}
	for _, warning := range c.first.Warnings() {
		c.Warn(warning)
	}
	c.schema = c.first.Schema()
	source := "self-play"
	if len(c.Records) > 0 {
		if err := c.readRecords(ctx); err != nil {
			return nil, err
		}
		source = "records with the SHA-256 " + c.recordsHash
	}
	c.schema.Origin = map[string]string{
		"source": source, "positions": strconv.Itoa(c.Positions), "player": c.Player.Label(),
		"limits": Limits{Depth: c.Depth, Nodes: c.Nodes}.String(), "collection seed": fmt.Sprint(c.Seed),
	}
	return c, nil
}

func (c *collection) samplerOptions() sampler.Options {
	return sampler.Options{Depth: c.Depth, Nodes: c.Nodes, Recorder: c.Recorder, Seed: c.Seed}
}

func (c *collection) header() (journal.Header, error) {
	h := journal.Header{Kind: "collect"}
	h.Add("game", c.game.Name)
	h.AddAll(c.game.ChosenRules())
	h.Add("seed", c.Seed)
	h.Add("records", c.recordsHash)
	h.Add("positions", c.Positions)
	h.Add("depth", unlessZero(c.Depth))
	h.Add("nodes", unlessZero(c.Nodes))
	h.Add("preset", c.schema.Kind)
	h.Add("audit", unlessZero(c.Recorder.Audit))
	h.Add("keep-one-in", unlessZero(c.Recorder.KeepOneIn))
	err := describePlayer(&h, "player", c.Player, c.game)
	return h, err
}

func (c *collection) count(unit savedUnit) {
	c.units++
	c.result.Positions += unit.Positions
	c.result.Samples += unit.Samples
}

// run searches units on all jobs, and saves them in order.
func (c *collection) run(ctx context.Context, dir string) error {
	c.Progress(c.result.Positions, c.Positions)
	if c.finished() {
		return nil
	}
	if err := work.Attach(ctx, c.Workers, dir); err != nil {
		return err
	}
	saved := c.units
	units := func(yield func(sampler.Unit, error) bool) {
		for i := saved; c.batches == nil || i < len(c.batches); i++ {
			unit := sampler.Unit{Index: i}
			if c.batches != nil {
				unit.Stretches = c.batches[i]
			}
			if !yield(unit, nil) {
				return
			}
		}
	}
	return work.Stage[sampler.Unit, sampler.Samples]{
		Jobs:  cmp.Or(c.Jobs, cputime.Cores()),
		First: c.first,
		Open: func() work.Job[sampler.Unit, sampler.Samples] {
			return sampler.New(c.game, c.player, c.samplerOptions())
		},
		Commit: c.commit, Workers: c.Workers, Check: c.checkUnit,
		Describe: func() (work.Task, error) { return c.task(ctx) },
	}.RunInOrder(ctx, units, func(unit sampler.Unit) int { return unit.Index - saved })
}

// finished lowers Positions once there are Enough.
func (c *collection) finished() bool {
	if c.result.Positions < c.Positions && c.Enough != nil && c.Enough(c.result.Positions) {
		c.Positions = c.result.Positions
	}
	return c.result.Positions >= c.Positions
}

func (c *collection) commit(_ sampler.Unit, samples sampler.Samples) error {
	if err := c.save(samples); err != nil || !c.finished() {
		return err
	}
	return work.ErrEnough
}

// save journals as many of a unit's positions as are still wanted.
func (c *collection) save(positions sampler.Samples) (err error) {
	positions = positions[:min(len(positions), c.Positions-c.result.Positions)]
	unit := savedUnit{CollectResult: CollectResult{Positions: len(positions)}}
	for _, samples := range positions {
		unit.Samples += samples.Len()
	}
	if unit.File, err = positions.File(c.schema); err != nil {
		return err
	}
	if err := c.journal.Append(unit); errors.Is(err, journal.ErrTooLong) {
		return fmt.Errorf("%d positions gave %d samples, too many at once: audit fewer nodes, "+
			"keep fewer moves or search less deep", unit.Positions, unit.Samples)
	} else if err != nil {
		return err
	}
	c.count(unit)
	c.Progress(c.result.Positions, c.Positions)
	return nil
}

// assemble joins the journal's units into one sample file.
func (c *collection) assemble(w io.Writer, dir string) error {
	c.schema.Origin["positions"] = strconv.Itoa(c.Positions)
	writer, err := pruning.NewSampleWriter(w, c.schema)
	if err != nil {
		return err
	}
	err = journal.Read(dir, nil, func(data []byte) error {
		var unit savedUnit
		if err := json.Unmarshal(data, &unit); err != nil {
			return err
		}
		samples, err := pruning.ReadSamples(bytes.NewReader(unit.File))
		if err != nil {
			return err
		}
		return writer.Write(samples)
	})
	if err != nil {
		return err
	}
	return writer.Close()
}
