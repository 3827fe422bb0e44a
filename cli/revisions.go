package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/revision"
)

// builtRevision goes into the JSON and the report of any command that has the player.
type builtRevision struct {
	Name     string `json:"name"`
	Commit   string `json:"commit"`
	Bench    uint64 `json:"bench,omitempty"`
	BenchNPS uint64 `json:"bench_nps,omitempty"`
}

func (r builtRevision) String() string {
	if r.Bench == 0 {
		return "commit " + revision.Short(r.Commit)
	}
	return fmt.Sprintf("commit %s, with the bench %d at %d nodes/s", revision.Short(r.Commit), r.Bench, r.BenchNPS)
}

// compile builds the players from git. It finds all their commits first, so that a
// mistyped revision shows at once, and a commit made during a build changes nothing.
func (a *app) compile(players []player.Settings) (err error) {
	cache := revision.Cache{Note: a.note, Warn: a.warn}
	for i, p := range players {
		if a.queued != nil {
			err = a.pin(&players[i])
		} else if p.FromGit() {
			players[i].Git, err = a.resolve(a.command.Context(), cache, p)
		}
		if err != nil {
			return fmt.Errorf("player %q: %w", p.Name, err)
		}
	}
	if err := a.checkBeforeBuilding(players); err != nil {
		return err
	}
	for i, p := range players {
		if !p.FromGit() || a.queued != nil && a.queued.drafting {
			continue
		}
		if players[i], err = p.Compile(a.command.Context(), cache); err != nil {
			return fmt.Errorf("player %q: %w", p.Name, err)
		}
		built := builtRevision{p.Name, players[i].Built.Commit, players[i].Built.Bench, players[i].Built.NPS}
		if !slices.Contains(a.revisions, built) {
			a.revisions = append(a.revisions, built)
			a.notef("%s is %v", p.Name, built)
		}
	}
	return nil
}

// checkBeforeBuilding shows the usual slips while the user is still watching. Builds take minutes.
func (a *app) checkBeforeBuilding(players []player.Settings) error {
	if !slices.ContainsFunc(players, player.Settings.FromGit) {
		return nil
	}
	for _, name := range limitNames {
		if flag := a.command.Flag(name); flag != nil && flag.Changed && flag.Value.String() != "" {
			if err := new(player.Limits).Set(name, flag.Value.String()); err != nil {
				return usagef("--%w", err)
			}
		}
	}
	books, _ := a.command.Flags().GetStringArray("openings") // Not every command has it.
	for _, path := range books {
		_, err := os.Stat(a.queued.copyOf(path))
		if errors.Is(err, fs.ErrNotExist) && path != "-" {
			return fmt.Errorf("read the openings: %s: %w", path, errors.Unwrap(err))
		}
	}
	for i, p := range players {
		for _, other := range players[:i] {
			if p.FromGit() && p.Git.Revision != other.Git.Revision && p.Git.Commit == other.Git.Commit &&
				p.Git.Build == other.Git.Build && p.Limits == other.Limits && slices.Equal(p.Options, other.Options) &&
				slices.Equal(p.Args, other.Args) {
				a.warnf("%s and %s are the same commit with the same options; has the change been committed?",
					other.Name, p.Name)
			}
		}
	}
	return nil
}

// resolve keeps the commit that a revision had in the run that is being continued.
func (a *app) resolve(ctx context.Context, cache revision.Cache, p player.Settings) (revision.Source, error) {
	source := p.Git
	// A cache is no run: it is meant to follow the branch.
	flag, _, dir := a.locateRun()
	if flag == "out" && dir != "" {
		// The run itself reports a journal that cannot be read.
		_ = journal.Read(dir, func(h journal.Header) error {
			source.Commit = p.CommitIn(h)
			return context.Canceled // The records are not needed.
		}, nil)
	}
	if source.Commit == "" {
		return cache.Resolve(ctx, source)
	}
	// A run goes on without the network, and without a branch that has been deleted.
	if !source.Remote() {
		if now, err := (revision.Cache{}).Resolve(ctx, p.Git); err == nil && now.Commit != source.Commit {
			a.warnf("%s has moved to %s, but the run in %s keeps its commit %s; to test the new one, choose another "+
				"folder", source.Revision, revision.Short(now.Commit), dir, revision.Short(source.Commit))
		}
	} else if source.Revision != source.Commit {
		a.notef("%s stays at %s, as in the run in %s", source.Revision, revision.Short(source.Commit), dir)
	}
	return source, ctx.Err()
}
