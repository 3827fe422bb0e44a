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
	// Workers, unless nil, search too.
	Workers work.Workers
	// Progress, unless nil, is told the stage, its unit, and how many are done of how many.
	Progress work.Progress
}

// Games searches the positions of games, and adds them to a folder until it has
// enough. The result depends on neither the jobs, the workers nor any interruption.
func Games(ctx context.Context, game *games.Game, o Options) (err error) {
	// A built-in player's snapshot needs no release, and any other player is refused.
	if !o.Player.Outside() {
		if o.Player, _, err = o.Player.Snapshot(); err != nil {
			return invalid.Options(err)
		}
	}
	options, err := o.Player.SearchOptions()
	if err != nil {
		return invalid.Options(err)
	}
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
	settings := Settings{Nodes: o.Nodes, Seed: o.Seed}
	first := settings.labeller(game, options)
	if err := first.start(); err != nil {
		return err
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
	if err := work.Attach(ctx, o.Workers, o.Dir); err != nil {
		return err
	}
	progress := func() {
		o.Progress.Of("labelling", "positions")(positions, max(o.Positions, positions*min(o.Positions, 1)))
	}
	return work.Stage[unit, []labelled.Entry]{
		Jobs: cmp.Or(o.Jobs, cputime.Cores()), First: first, Workers: o.Workers,
		Open:     func() work.Job[unit, []labelled.Entry] { return settings.labeller(game, options) },
		Describe: func() (work.Task, error) { return settings.task(ctx, game, o.Player) },
		Check:    func(u unit, entries []labelled.Entry) (work.Credit, error) { return u.check(game, entries) },
		Commit: func(_ unit, entries []labelled.Entry) error {
			for _, entry := range entries {
				if err := log.Append(entry); err != nil {
					return err
				}
				positions += len(entry.Scores)
				if progress(); o.Positions > 0 && positions >= o.Positions {
					return work.ErrEnough
				}
			}
			return nil
		},
	}.RunInOrder(ctx, o.unitsAfter(game, saved), func(u unit) int { return (u.First - saved - 1) / unitGames })
}

// unitsAfter yields the records after the first so many, or games of self-play without end.
func (o Options) unitsAfter(game *games.Game, saved int) iter.Seq2[unit, error] {
	return func(yield func(unit, error) bool) {
		u := unit{First: saved + 1}
		if o.Records == nil {
			for ; yield(u, nil); u.First += unitGames {
			}
			return
		}
		number := 0
		var failure error
		for record, err := range o.Records {
			if failure = err; err != nil {
				break
			}
			if number++; number > saved {
				u.Records = append(u.Records, unscored(record).Entry(game))
			}
			if len(u.Records) == unitGames {
				if !yield(u, nil) {
					return
				}
				u = unit{First: number + 1}
			}
		}
		if (u.Records == nil || yield(u, nil)) && failure != nil {
			yield(unit{}, failure)
		}
	}
}

// unscored returns as much of a record as can be stored.
func unscored(record games.Record) labelled.Game {
	l, p := labelled.Game{Start: record.Start, Moves: record.Moves}, record.Start.Clone()
	// A loss on time says little about the board.
	if record.Outcome.Ending != games.TimeForfeit {
		l.Result = record.Outcome.Result
	}
	for i, m := range record.Moves {
		if !p.Legal(m) { // It is a null move.
			l.Moves, l.Result = record.Moves[:i], games.Undecided
			break
		}
		p.Make(m)
	}
	return l
}
