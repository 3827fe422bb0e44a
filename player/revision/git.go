package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/player/protocol"
)

var (
	fullCommit = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	// remote is a URL, or ssh's host:path. One letter before a colon is a drive.
	remote      = regexp.MustCompile(`^(\w+://|[\w.@][\w.@-]+:[^:])`)
	credentials = regexp.MustCompile(`(https?://)[^/\s]*@`)
)

// Remote reports whether Repo is a URL.
func (s Source) Remote() bool { return remote.MatchString(s.Repo) }

// Redact removes the passwords and tokens from the URLs in a text.
func Redact(text string) string { return credentials.ReplaceAllString(text, "$1") }

// Resolve sets the source's Commit, unless it has one. Of a remote repository, only the
// commits on its branches and tags can be built: a host may also serve those of strangers' forks.
func (c Cache) Resolve(ctx context.Context, s Source) (Source, error) {
	if s.Commit != "" {
		if !fullCommit.MatchString(s.Commit) {
			return s, invalid.Options(fmt.Errorf("%q is not the full name of a commit", s.Commit))
		}
		return s, nil
	}
	err := c.withRepository(ctx, s, s.Revision, func(dir string) error {
		// A fresh clone has most branches only under the name of their remote.
		for _, name := range []string{s.Revision, "origin/" + s.Revision} {
			if s.Commit = commitOf(ctx, dir, name); s.Commit != "" {
				c.warnOfEdits(ctx, s, dir)
				return nil
			}
		}
		names, _ := git(ctx, dir, "for-each-ref", "--format=%(refname:short)") // They serve only the hint.
		hint := suggest.Hint(s.Revision, strings.Fields(names))
		if other := map[string]string{"main": "master", "master": "main"}[s.Revision]; other != "" {
			if slices.Contains(strings.Fields(names), other) {
				hint = fmt.Sprintf("; did you mean %q?", other)
			}
		}
		return cmp.Or(ctx.Err(), invalid.Options(fmt.Errorf("%s has no revision %q%s", s.place(), s.Revision, hint)))
	})
	return s, err
}

func (s Source) place() string { return cmp.Or(Redact(s.Repo), "the working folder's repository") }

// commitOf returns "" for a name that is no commit's.
func commitOf(ctx context.Context, dir, name string) string {
	// A search such as ":/text" would take the suffix for part of its text.
	for _, suffix := range []string{"", "^{commit}"} {
		name, _ = git(ctx, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", name+suffix)
		if !fullCommit.MatchString(name) {
			return ""
		}
	}
	return name
}

func (c Cache) warnOfEdits(ctx context.Context, s Source, dir string) {
	if c.Warn == nil || s.Remote() || commitOf(ctx, dir, "HEAD") != s.Commit {
		return
	}
	if edits, _ := git(ctx, dir, "--no-optional-locks", "status", "--porcelain", "-uno"); edits != "" {
		c.Warn(fmt.Sprintf("%s has changes that are not committed, and git=%s is built without them",
			s.place(), s.Revision))
	}
}

// withRepository calls use with the source's repository on this machine. That of a URL is
// a copy, which is first brought up to date unless wanted is a commit that it has.
func (c Cache) withRepository(ctx context.Context, s Source, wanted string, use func(dir string) error) error {
	if _, err := exec.LookPath("git"); err != nil {
		return fmt.Errorf("a revision needs the git program: %w", err)
	}
	if !s.Remote() {
		dir, err := filepath.Abs(s.Repo)
		if err == nil {
			_, err = os.Stat(dir)
		}
		if err == nil {
			_, err = git(ctx, dir, "rev-parse", "--git-dir")
		}
		if err != nil {
			return cmp.Or(ctx.Err(), invalid.Options(fmt.Errorf("%s is no git repository that can be read; "+
				"name one with repo=FOLDER or repo=URL (%w)", cmp.Or(s.Repo, "the working folder"), err)))
		}
		return use(dir)
	}
	home, err := c.folder("repos", digest(Redact(s.Repo)))
	if err != nil {
		return err
	}
	lock, err := c.lock(ctx, home, "fetch "+s.place())
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	dir := filepath.Join(home, "git")
	if !fullCommit.MatchString(wanted) || commitOf(ctx, dir, wanted) == "" {
		prune(filepath.Dir(home))
		c.notef("fetching %s", s.place())
		if err := fetch(ctx, s.Repo, dir); err != nil {
			return fmt.Errorf("fetch %s: %w", s.place(), err)
		}
	}
	return use(dir)
}

func fetch(ctx context.Context, url, dir string) error {
	if _, err := os.Stat(dir); err == nil {
		// The caller has the folder to itself, so any lock of git's is left from a crash.
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			if strings.HasSuffix(path, ".lock") {
				_ = os.Remove(path) // If it stays, git says so.
			}
			return nil
		})
		_, err = git(ctx, dir, "-c", "gc.auto=0", "fetch", "--quiet", "--prune", "--", url,
			"+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")
		return err
	}
	partial := dir + ".partial"
	if err := os.RemoveAll(partial); err != nil {
		return err
	}
	if _, err := git(ctx, filepath.Dir(dir), "clone", "--quiet", "--bare", "--", url, partial); err != nil {
		return err
	}
	// The URL may hold a credential.
	if _, err := git(ctx, partial, "config", "remote.origin.url", Redact(url)); err != nil {
		return err
	}
	return atomicfile.Rename(partial, dir)
}

// checkOut fills a new folder with the commit's files, and returns its message. The folder is a
// repository of that one commit, since many builds ask git for its name.
func (c Cache) checkOut(ctx context.Context, s Source, tree string) (message string, err error) {
	err = c.withRepository(ctx, s, s.Commit, func(dir string) error {
		if commitOf(ctx, dir, s.Commit) != s.Commit {
			return cmp.Or(ctx.Err(), fmt.Errorf("%s has no commit %s", s.place(), s.Commit))
		}
		objects, err := git(ctx, dir, "rev-parse", "--absolute-git-dir")
		if err != nil {
			return err
		}
		// Submodules and large files are found from the origin.
		origin, _ := git(ctx, dir, "config", "remote.origin.url")
		format := map[int]string{40: "sha1", 64: "sha256"}[len(s.Commit)]
		if err := os.MkdirAll(tree, 0o755); err != nil {
			return err
		}
		for _, args := range [][]string{
			{"init", "--quiet", "--template=", "--object-format=" + format},
			{"remote", "add", "--", "origin", cmp.Or(origin, objects)},
			{"-c", "protocol.version=2", "fetch", "--quiet", "--depth=1", "--", objects, s.Commit},
			{"checkout", "--quiet", "--detach", s.Commit},
		} {
			if _, err := git(ctx, tree, args...); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && exists(tree, ".gitmodules") {
		_, err = git(ctx, tree, "submodule", "--quiet", "update", "--init", "--recursive")
	}
	if err != nil {
		return "", fmt.Errorf("check out %s: %w", Short(s.Commit), err)
	}
	return git(ctx, tree, "log", "-1", "--no-show-signature", "--format=%B")
}

// git returns the output of a git command.
func git(ctx context.Context, dir string, args ...string) (string, error) {
	var output strings.Builder
	var complaints tail
	command := exec.Command("git", args...)
	command.Dir, command.Stdout, command.Stderr = dir, &output, &complaints
	// It has no terminal on which to ask for a password.
	command.Env = append(environment(), "GIT_TERMINAL_PROMPT=0")
	if os.Getenv("SSH_ASKPASS_REQUIRE") == "" {
		command.Env = append(command.Env, "SSH_ASKPASS_REQUIRE=force")
	}
	limited, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	err := protocol.RunTool(limited, command)
	if text := complaints.lines(5); errors.As(err, new(*exec.ExitError)) && text != "" {
		err = errors.New(Redact(text))
	}
	return strings.TrimSpace(output.String()), err
}

// environment leaves out what git sets for a hook, which would turn every git
// command on the user's own repository.
func environment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX",
			"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH"}, name)
	})
}
