package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/file/bundle"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/queue"
	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/internal/ui/progress"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/builds"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/player/revision"
	"github.com/sentei/sentei/selfplay"
)

// queuedCommand is a test's command, with all that may change before its turn comes.
type queuedCommand struct {
	storedCommand
	// Commits goes by revision and repository, Copies by the path in the command, and the
	// hashes of Programs by path.
	Commits  map[string]string `json:"commits,omitempty"`
	Copies   map[string]string `json:"copies,omitempty"`
	Programs map[string]string `json:"programs,omitempty"`
}

func parseQueuedCommand(data []byte) (c queuedCommand, err error) {
	if _, err = parseStoredCommand(data); err == nil {
		err = json.Unmarshal(data, &c)
	}
	if err == nil && !slices.Equal(c.Command, []string{"match"}) && !slices.Equal(c.Command, []string{"tune"}) {
		err = errors.New("it is no match and no tuning run")
	}
	if err != nil {
		return c, fmt.Errorf("read the test's command: %w", err)
	}
	return c, nil
}

// queuedRun is what match and tune get from a queue.
type queuedRun struct {
	queuedCommand
	// dir is the queue's folder.
	dir     string
	console *progress.Console
	// drafting ends the command before it starts anything, with errDrafted, and sets match.
	drafting bool
	match    selfplay.MatchOptions

	spread *spreadFlags
	report func(queue.Standing)
}

// idle reports whether only workers play.
func (q *queuedRun) idle() bool { return q.spread != nil && q.spread.Idle }

var errDrafted = errors.New("the command is sound")

// pin gives a player the commit and the files that it had when it was added. A draft notes them first.
func (a *app) pin(p *player.Settings) (err error) {
	q := a.queued
	if p.FromGit() {
		key := p.Git.Revision + " " + revision.Redact(p.Git.Repo)
		if q.drafting && q.Commits[key] == "" {
			source, err := revision.Cache{Note: a.note, Warn: a.warn}.Resolve(a.command.Context(), p.Git)
			if err != nil {
				return err
			}
			q.Commits[key] = source.Commit
		}
		p.Git.Commit = q.Commits[key]
	} else if p.Outside() {
		err = q.checkProgram(*p)
	}
	p.Options = slices.Clone(p.Options)
	for i, option := range p.Options {
		key := filepath.Join(p.Dir, option.Value)
		if path := p.DataPath(option); path != "" {
			err = cmp.Or(err, q.keep(key, path))
		}
		if q.Copies[key] != "" && builds.IsDataOption(option.Key) {
			p.Options[i].Value = q.copyOf(key)
		}
	}
	paths := []*string{&p.ModelFile}
	if !slices.ContainsFunc(a.games, func(g *games.Game) bool {
		_, err := g.Evaluation(p.Evaluator)
		return err == nil
	}) {
		paths = append(paths, &p.Evaluator)
	}
	for _, path := range paths {
		if *path != "" {
			err = cmp.Or(err, q.keep(*path, *path))
			*path = q.copyOf(*path)
		}
	}
	return err
}

// checkProgram takes no copy, since a program may need the files around it.
func (q *queuedRun) checkProgram(p player.Settings) error {
	path, err := protocol.LookPath(p.Command, p.Dir)
	if err != nil {
		return err
	}
	hash, err := journal.HashFile(path)
	if q.drafting {
		q.Programs[path] = hash
	} else if err == nil && q.Programs[path] != hash {
		return fmt.Errorf("%s is not the program that it was when the test was added; put that back, "+
			"or test a commit with git=REVISION", path)
	}
	return err
}

// keep copies an input of a draft into the queue's folder, unless it is very large.
func (q *queuedRun) keep(key, path string) error {
	if !q.drafting || q.Copies[key] != "" {
		return nil
	}
	if records.ReadOnce(path) {
		return usagef("a queued test cannot read %s, which lasts only for this command; save it to a file", path)
	}
	err := queue.Create(q.dir)
	if err == nil {
		q.Copies[key], err = queue.Keep(q.dir, path)
	}
	if errors.Is(err, bundle.ErrTooLarge) {
		return nil
	}
	return err
}

// copyOf returns a path as it is, unless a queue has a copy. The receiver may be nil.
func (q *queuedRun) copyOf(path string) string {
	if q == nil || q.Copies[path] == "" {
		return path
	}
	return filepath.Join(q.dir, q.Copies[path])
}

// followMatch tells a queue, if there is one, how a match stands.
func (q *queuedRun) followMatch(o *selfplay.MatchOptions, earlierGames int) {
	if q == nil {
		return
	}
	show := o.Standing
	o.Standing = func(result selfplay.MatchResult) {
		s := queue.Standing{Games: earlierGames, Result: matchStatus(result)}
		for _, p := range result.Pairings {
			s.Games += p.Games
		}
		if p := result.Pairing; p != nil && p.Games > 0 {
			s.Games, s.Verdict, s.Result = s.Games+p.Games, p.Verdict, "Elo "+p.EloText()
			if p.LLR != nil {
				s.Result += fmt.Sprintf(", LLR %.2f", stats.Shown(*p.LLR, 2))
			}
		}
		if q.report(s); show != nil {
			show(result)
		}
	}
}

// followTuning is followMatch for a tuning run and its closing match.
func (q *queuedRun) followTuning(o *selfplay.TuneOptions) {
	if q == nil {
		return
	}
	q.followMatch(&o.Match, 2*o.Pairs)
	show := o.Progress
	o.Progress = func(done, total int) {
		q.report(queue.Standing{Games: 2 * done, Result: fmt.Sprintf("tuned on %d of %d pairs", done, total)})
		show(done, total)
	}
}
