package eval

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"sync/atomic"

	"github.com/sourcegraph/conc/stream"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/search"
)

// LabelOptions describes a round of labelling.
type LabelOptions struct {
	// Dir keeps the labelled games. The same options go on where they stopped,
	// and may change Positions and Jobs.
	Dir string
	// Records yields the games to label, and RecordsHash identifies them. If it is
	// nil, the player plays itself.
	Records     iter.Seq2[games.Record, error]
	RecordsHash string
	// Positions is the number of positions to search, or 0 for all of Records.
	Positions int
	// Player starts no iteration after Nodes nodes. PlayerHash identifies it.
	Player     search.Options
	PlayerHash string
	Nodes      uint64

	Seed uint64
	Jobs int
	// Progress, which counts positions, may be nil.
	Progress func(done, total int)
}

// hardNodes is how many times its nodes a search may take to finish an iteration.
const hardNodes = 10

// Label searches the positions of games, and adds them to a folder until it has
// enough. The result depends on neither the jobs nor any interruption.
func Label(ctx context.Context, game *games.Game, o LabelOptions) (err error) {
	o.Jobs = max(o.Jobs, 1)
	o.Player.HashMB = cmp.Or(o.Player.HashMB, 1)
	idle := make(chan *labeller, o.Jobs)
	for range o.Jobs {
		searcher, err := search.New(game, o.Player)
		if err != nil {
			return err
		}
		idle <- &labeller{game, searcher, search.Limits{SoftNodes: o.Nodes, Nodes: hardNodes * o.Nodes}}
	}
	header := journal.Header{Kind: journalKind}
	header.Add("game", game.Name)
	header.Add("--player", o.PlayerHash)
	header.Add("--nodes", o.Nodes)
	header.Add("--seed", o.Seed)
	header.Add("records", o.RecordsHash)
	var saved, positions int
	log, err := journal.Open(o.Dir, header, func(data []byte) error {
		var s stored
		err := json.Unmarshal(data, &s)
		saved, positions = saved+1, positions+len(s.Scores)
		return err
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.Close()) }()

	var over atomic.Bool
	over.Store(o.Positions > 0 && positions >= o.Positions)
	var readErr, writeErr error
	save := func(line stored) {
		// Once ctx has ended, a game may hold searches that were cut short.
		if over.Load() || ctx.Err() != nil {
			return
		}
		writeErr, positions = log.Append(line), positions+len(line.Scores)
		over.Store(writeErr != nil || o.Positions > 0 && positions >= o.Positions)
		if o.Progress != nil {
			o.Progress(positions, max(o.Positions, positions*min(o.Positions, 1)))
		}
	}
	work := stream.New().WithMaxGoroutines(o.Jobs)
	index := 0
	for record, err := range o.source() {
		if readErr = err; err != nil || over.Load() || ctx.Err() != nil {
			break
		}
		if index++; index <= saved {
			continue
		}
		number := uint64(index)
		work.Go(func() stream.Callback {
			worker := <-idle
			defer func() { idle <- worker }()
			var l labelled
			if record.Start == nil {
				l = worker.play(ctx, o.Seed, number)
			} else {
				l = worker.review(ctx, record)
			}
			line := l.stored(game)
			return func() { save(line) }
		})
	}
	work.Wait()
	return cmp.Or(ctx.Err(), readErr, writeErr)
}

// source yields the records, or empty ones without end for self-play.
func (o LabelOptions) source() iter.Seq2[games.Record, error] {
	if o.Records != nil {
		return o.Records
	}
	return func(yield func(games.Record, error) bool) {
		for yield(games.Record{}, nil) {
		}
	}
}
