package revision

import "context"

// Publishes reports whether the source's Commit is on a branch or a tag of its repository. A build
// in the cache does not show that, since it may have come from any repository.
func (c Cache) Publishes(ctx context.Context, s Source) (found bool, err error) {
	if !fullCommit.MatchString(s.Commit) {
		return false, nil
	}
	err = c.withRepository(ctx, s, s.Commit, func(dir string) error {
		// The copy of a remote repository has only what has been on its branches and tags.
		if found = commitOf(ctx, dir, s.Commit) == s.Commit; !found || s.Remote() {
			return ctx.Err()
		}
		ref, err := git(ctx, dir, "for-each-ref", "--count=1", "--contains", s.Commit,
			"refs/heads", "refs/tags", "refs/remotes/origin")
		found = ref != ""
		return err
	})
	return found, err
}
