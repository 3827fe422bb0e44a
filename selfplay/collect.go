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
	"runtime"
	"strconv"

	"github.com/sourcegraph/conc/panics"
	"github.com/sourcegraph/conc/stream"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/atomicfile"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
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
		var unit collectedUnit
		err := json.Unmarshal(data, &unit)
		c.count(unit)
		return err
	})
	if err != nil {
		return CollectResult{}, err
	}
	if err = c.run(ctx); err == nil && c.result.Samples == 0 {
		c.units, err = 0, errors.New("the searches gave no samples: use more positions with moves to play, or search deeper")
	} else if err == nil {
		err = atomicfile.Write(c.Out, func(w io.Writer) error { return c.assemble(w, dir) })
	}
	if err != nil && c.units > 0 {
		return c.result, errors.Join(err, c.journal.Close())
	}
	err = errors.Join(err, c.journal.Discard())
	_ = os.Remove(dir) // It stays if the user has put something there.
	return c.result, err
}

// collection is a Collect in progress. Its unit of work is a game of self-play,
// or a batch of stretches from records.
type collection struct {
	CollectOptions
	game   *games.Game
	player search.Options
	schema pruning.Schema
	// batches is nil for self-play.
	batches     [][]stretch
	recordsHash string
	// idle holds the collectors that no job is using.
	idle chan *collector

	journal *journal.Journal
	units   int
	result  CollectResult
}

// collectedUnit is a record of the journal.
type collectedUnit struct {
	CollectResult
	// File is a sample file of the unit's samples.
	File []byte `json:"file"`
}

func newCollection(ctx context.Context, game *games.Game, options CollectOptions) (*collection, error) {
	if err := options.check(); err != nil {
		return nil, optionsError{err}
	}
	c := &collection{CollectOptions: options.withDefaults(), game: game}
	var err error
	if c.player, err = c.Player.SearchOptions(); err != nil {
		return nil, err
	}
	first, err := newCollector(game, c.player, c.CollectOptions)
	if err != nil {
		return nil, err
	}
	for _, warning := range first.searcher.Warnings() {
		c.Warn(warning)
	}
	c.idle = make(chan *collector, cmp.Or(c.Jobs, runtime.GOMAXPROCS(0)))
	c.idle <- first
	c.schema = first.recorder.Take().Schema
	source := "self-play"
	if len(c.Records) > 0 {
		if err := c.readRecords(ctx); err != nil {
			return nil, err
		}
		source = "records with the SHA-256 " + c.recordsHash
	}
	c.schema.Origin = map[string]string{
		"source": source, "positions": strconv.Itoa(c.Positions), "player": c.Player.name(),
		"limits": Limits{Depth: c.Depth, Nodes: c.Nodes}.String(), "collection seed": fmt.Sprint(c.Seed),
	}
	return c, nil
}

func (c *collection) header() (journal.Header, error) {
	h := journal.Header{Kind: "collect"}
	h.Add("game", c.game.Name)
	h.Add("seed", c.Seed)
	h.Add("records", c.recordsHash)
	h.Add("positions", c.Positions)
	h.Add("depth", unlessZero(c.Depth))
	h.Add("nodes", unlessZero(c.Nodes))
	h.Add("preset", c.schema.Preset)
	h.Add("audit", unlessZero(c.Recorder.Audit))
	h.Add("keep-one-in", unlessZero(c.Recorder.KeepOneIn))
	return h, c.Player.describe(&h, "player", c.game)
}

func (c *collection) count(unit collectedUnit) {
	c.units++
	c.result.Positions += unit.Positions
	c.result.Samples += unit.Samples
}

// errCollected stops the units in progress once there are enough positions.
var errCollected = errors.New("enough positions")

// run searches units on all jobs, and saves them in order.
func (c *collection) run(parent context.Context) error {
	c.Progress(c.result.Positions, c.Positions)
	if c.result.Positions >= c.Positions {
		return nil
	}
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	// More units are under way than there are jobs, so that a long game at the
	// head of the line leaves no core idle.
	running := make(chan struct{}, cap(c.idle))
	units := stream.New().WithMaxGoroutines(4 * cap(c.idle))
	for index := c.units; ctx.Err() == nil && (c.batches == nil || index < len(c.batches)); index++ {
		running <- struct{}{}
		units.Go(func() stream.Callback {
			defer func() { <-running }()
			var positions []*pruning.Samples
			var err error
			if fault := panics.Try(func() { positions, err = c.searchUnit(ctx, index) }); fault != nil {
				err = fmt.Errorf("internal error in a search: %w", fault.AsError())
			}
			return func() {
				if err == nil && ctx.Err() == nil {
					err = c.save(positions)
				}
				if err != nil {
					stop(err)
				}
			}
		})
	}
	units.Wait()
	if err := context.Cause(ctx); !errors.Is(err, errCollected) {
		return cmp.Or(parent.Err(), err)
	}
	return nil
}

func (c *collection) searchUnit(ctx context.Context, index int) (positions []*pruning.Samples, err error) {
	var worker *collector
	select {
	case worker = <-c.idle:
	default:
		if worker, err = newCollector(c.game, c.player, c.CollectOptions); err != nil {
			return nil, err
		}
	}
	defer func() { c.idle <- worker }()
	if c.batches != nil {
		return worker.replay(ctx, c.batches[index])
	}
	return worker.playGame(ctx, index)
}

// save journals as many of a unit's positions as are still wanted.
func (c *collection) save(positions []*pruning.Samples) error {
	positions = positions[:min(len(positions), c.Positions-c.result.Positions)]
	unit := collectedUnit{CollectResult: CollectResult{Positions: len(positions)}}
	var file bytes.Buffer
	writer, err := pruning.NewSampleWriter(&file, c.schema)
	if err != nil {
		return err
	}
	for _, samples := range positions {
		unit.Samples += samples.Len()
		if err := writer.Write(samples); err != nil {
			return err
		}
	}
	if err := writer.Close(); err != nil {
		return err
	}
	unit.File = file.Bytes()
	if err := c.journal.Append(unit); err != nil {
		return err
	}
	c.count(unit)
	c.Progress(c.result.Positions, c.Positions)
	if c.result.Positions >= c.Positions {
		return errCollected
	}
	return nil
}

// assemble joins the journal's units into one sample file.
func (c *collection) assemble(w io.Writer, dir string) error {
	writer, err := pruning.NewSampleWriter(w, c.schema)
	if err != nil {
		return err
	}
	err = journal.Read(dir, nil, func(data []byte) error {
		var unit collectedUnit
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
