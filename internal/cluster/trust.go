package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/revision"
)

// build makes the engine of a commit from the first trusted repository that has it.
func (w *worker) build(ctx context.Context, commit string) (player.Settings, error) {
	if len(w.Repos) == 0 {
		return player.Settings{}, errors.New("it is built from git; name a repository to trust with --repo")
	}
	cache := revision.Cache{Note: w.Note}
	faults := []error{fmt.Errorf("the commit %s is on no branch or tag of a repository that this worker trusts; "+
		"push it, or check --repo", printable(revision.Short(commit), 10))}
	for _, p := range w.Repos {
		p.Git.Revision, p.Git.Commit = "the commit", commit
		if found, err := cache.Publishes(ctx, p.Git); found && err == nil {
			return p.Compile(ctx, cache)
		} else if err != nil {
			faults = append(faults, err)
		}
	}
	return player.Settings{}, errors.Join(faults...)
}
