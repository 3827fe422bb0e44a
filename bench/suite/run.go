package suite

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/player/searchpool"
)

// Options adjusts Run. The zero value works.
type Options struct {
	Jobs int
	// Dir, unless empty, is a folder that keeps the attempts, so that the same run
	// goes on from there. Source must then stand for the file that was loaded.
	Dir    string
	Source []journal.Setting
	// Progress, unless nil, is told how many attempts are done.
	Progress func(done, total int)
}

// Source returns the Options.Source of a file that was loaded with those options.
func Source(ctx context.Context, game *games.Game, path string, o LoadOptions) ([]journal.Setting, error) {
	hash, err := records.Hash(ctx, game, []string{path})
	return []journal.Setting{
		{Name: "the suite", Value: "sha256:" + hash}, {Name: "--mate", Value: fmt.Sprint(o.Mate)},
	}, err
}

// pairing is a problem's index and a player's.
type pairing struct{ problem, player int }

// Run has every player try every problem. If it fails midway, the result covers
// the problems that all have tried; it is nil if there are none.
func Run(
	ctx context.Context, game *games.Game, problems []*Problem, players []searchpool.Player, o Options,
) (result *Result, err error) {
	attempts := map[pairing]attempt{}
	keep := func(attempt) error { return nil }
	if o.Dir != "" {
		log, openErr := journal.Open(o.Dir, header(game, players, o.Source), func(record []byte) error {
			var a attempt
			err := json.Unmarshal(record, &a)
			attempts[pairing{a.Problem, a.Player}] = a
			return err
		})
		if openErr != nil {
			return nil, openErr
		}
		keep = func(a attempt) error { return log.Append(a) }
		defer func() {
			if len(attempts) == 0 {
				_ = os.Remove(filepath.Join(o.Dir, matchlog.PlanName)) // It may never have been made.
				err = errors.Join(err, log.Discard())
			} else {
				err = errors.Join(err, matchlog.Plan{Finished: err == nil}.Write(o.Dir), log.Close())
			}
		}()
		if err := (matchlog.Plan{}).Write(o.Dir); err != nil {
			return nil, err
		}
	}

	// The players take turns, and turns at going first, so load falls on all alike.
	var open []pairing
	for i, p := range problems {
		for turn := range players {
			player := (i + turn) % len(players)
			if _, done := attempts[pairing{p.index, player}]; !done {
				open = append(open, pairing{i, player})
			}
		}
	}
	total := len(problems) * len(players)
	progress := func(done, _ int) {
		if o.Progress != nil {
			o.Progress(total-len(open)+done, total)
		}
	}
	solvers := searchpool.New(o.Jobs, players...)
	defer solvers.Close()
	var keeping sync.Mutex
	try := func(ctx context.Context, instances []*searchpool.Instance, task int) error {
		p, player := problems[open[task].problem], open[task].player
		a, err := solve(ctx, game, p, instances[player])
		if err != nil {
			return fmt.Errorf("problem %s: %w", p.ID, err)
		}
		keeping.Lock()
		defer keeping.Unlock()
		a.Player = player
		attempts[pairing{p.index, player}] = a
		return keep(a)
	}
	err = solvers.Each(ctx, len(open), progress, try)
	return summarise(game, problems, players, attempts), err
}

func header(game *games.Game, players []searchpool.Player, source []journal.Setting) journal.Header {
	h := journal.Header{Kind: "suite"}
	h.Add("game", game.Name)
	h.AddAll(game.ChosenRules())
	for _, setting := range source {
		h.Add(setting.Name, setting.Value)
	}
	for i, player := range players {
		for _, setting := range player.Identity {
			h.Add(fmt.Sprintf("player %d %s", i+1, setting.Name), setting.Value)
		}
	}
	return h
}
