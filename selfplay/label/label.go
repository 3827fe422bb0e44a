// Package label scores the positions of games by short searches, for learn/eval to fit an evaluation to.
package label

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/evalnet/labelled"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/search"
)

// Options describes a round of labelling.
type Options struct {
	// Dir keeps the labelled games. The same options go on where they stopped,
	// and may change Positions and Jobs.
	Dir string
	// Records yields the games to label, and RecordsHash identifies them. If it is
	// nil, the player plays itself.
	Records     iter.Seq2[games.Record, error]
	RecordsHash string
	// Positions is the number of positions to search, or 0 for all of Records.
	Positions int
	// Player is a built-in one, and starts no iteration after Nodes nodes. Dir knows it
	// by Description, such as "hand,eval=1.eval", and by the content of its files.
	Player      player.Settings
	Description string
	Nodes       uint64

	Seed uint64
	// Jobs is the number of searches at once. Zero means one for each core.
	Jobs int
	// Progress, unless nil, is told the stage, its unit, and how many are done of how many.
	Progress work.Progress
}

// hardNodes is how many times its nodes a search may take to finish an iteration.
const hardNodes = 10

// Games searches the positions of games, and adds them to a folder until it has
// enough. The result depends on neither the jobs nor any interruption.
func Games(ctx context.Context, game *games.Game, o Options) (err error) {
	options, err := o.Player.SearchOptions()
	if err != nil {
		return invalid.Options(err)
	}
	options.HashMB = cmp.Or(options.HashMB, 1)
	if options.EvaluatorData != nil {
		o.Description += " " + journal.Hash(options.EvaluatorData)
	}
	if o.Player.ModelFile != "" {
		hash, err := journal.HashFile(o.Player.ModelFile)
		if err != nil {
			return err
		}
		o.Description += " " + hash
	}
	labellers := make([]*labeller, cmp.Or(o.Jobs, cputime.Cores()))
	for i := range labellers {
		searcher, err := search.New(game, options)
		if err != nil {
			return err
		}
		labellers[i] = &labeller{game, searcher, search.Limits{SoftNodes: o.Nodes, Nodes: hardNodes * o.Nodes}}
	}
	header := journal.Header{Kind: labelled.JournalKind}
	header.Add("game", game.Name)
	header.Add("--player", o.Description)
	header.Add("--nodes", o.Nodes)
	header.Add("--seed", o.Seed)
	header.Add("records", o.RecordsHash)
	var saved, positions int
	log, err := journal.Open(o.Dir, header, func(data []byte) error {
		var s labelled.Entry
		err := json.Unmarshal(data, &s)
		saved, positions = saved+1, positions+len(s.Scores)
		return err
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.Close()) }()

	if o.Positions > 0 && positions >= o.Positions {
		return nil
	}
	do := func(ctx context.Context, l *labeller, u unit) (labelled.Entry, error) {
		if u.record.Start == nil {
			return l.play(ctx, o.Seed, uint64(u.number)).Entry(game), nil
		}
		return l.review(ctx, u.record).Entry(game), nil
	}
	return work.InOrder(ctx, labellers, o.unitsAfter(saved), do, func(_ unit, entry labelled.Entry) error {
		err := log.Append(entry)
		positions += len(entry.Scores)
		o.Progress.Of("labelling", "positions")(positions, max(o.Positions, positions*min(o.Positions, 1)))
		if err == nil && o.Positions > 0 && positions >= o.Positions {
			return work.ErrEnough
		}
		return err
	})
}

// unit is a game to label, numbered from 1. Its record is empty in self-play.
type unit struct {
	number int
	record games.Record
}

// unitsAfter yields the records after the first so many, or games of self-play without end.
func (o Options) unitsAfter(saved int) iter.Seq2[unit, error] {
	return func(yield func(unit, error) bool) {
		if o.Records == nil {
			for number := saved + 1; yield(unit{number: number}, nil); number++ {
			}
			return
		}
		number := 0
		for record, err := range o.Records {
			if number++; (number > saved || err != nil) && !yield(unit{number, record}, err) {
				return
			}
		}
	}
}
