package player

import (
	"context"
	"errors"
	"strings"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player/revision"
)

// FromGit reports whether the player is an outside engine that is built from a revision.
func (p Settings) FromGit() bool { return p.Git.Revision != "" }

// Compile builds a player from git, unless the cache has it, and sets Command and Built.
// It returns any other player as it is. Snapshot and Open call it with the default cache.
func (p Settings) Compile(ctx context.Context, cache revision.Cache) (Settings, error) {
	if !p.FromGit() || p.Built.Program != "" {
		return p, nil
	}
	built, err := cache.Build(ctx, p.Git)
	if err != nil {
		return p, err
	}
	p.Built, p.Command, p.Git.Commit = built, built.Program, built.Commit
	return p, nil
}

// CommitIn returns the commit that the player's revision stood for in a stored run, or "".
func (p Settings) CommitIn(h journal.Header) string {
	for _, setting := range h.Settings {
		if label, ok := cutLabel(setting.Name, "git"); ok && setting.Value == p.Git.Revision &&
			h.Value(label+"repo") == revision.Redact(p.Git.Repo) {
			return h.Value(label + "commit")
		}
	}
	return ""
}

// cutLabel returns what a header has put before a key of a player's identity.
func cutLabel(name, key string) (label string, found bool) {
	label, found = strings.CutSuffix(name, key)
	return label, found && (label == "" || strings.HasSuffix(label, " "))
}

// describeCommit stands in for the program's path and hash, which a new build of the commit may change.
func (p *Settings) describeCommit(add func(string, any)) {
	p.Command, p.Git.Repo = "", revision.Redact(p.Git.Repo)
	add("commit", p.Built.Commit)
	add("build variables", p.Built.Variables)
	if p.Built.Bench > 0 {
		add("bench"+journal.MeasuredSuffix, p.Built.Bench)
		add("bench nps"+journal.MeasuredSuffix, p.Built.NPS)
	}
}

func (p Settings) checkGit() error {
	switch {
	case p.FromGit() && p.Command != "":
		return errors.New("it has both git= and cmd=; a player is built from a revision, or else names its program")
	case !p.FromGit() && p.Git != revision.Source{}:
		return errors.New("repo= and build= need git=REVISION")
	}
	return nil
}
