// Package gittest makes git repositories for tests.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
)

// Repo is a repository in a temporary folder, on the branch main.
type Repo struct {
	Dir string
	tb  testing.TB
}

// New returns an empty repository.
func New(tb testing.TB) Repo {
	r := Repo{tb.TempDir(), tb}
	r.Git("init", "--quiet", "--initial-branch=main")
	return r
}

// Git runs a command in the repository, and returns its output.
func (r Repo) Git(args ...string) string {
	r.tb.Helper()
	command := exec.Command(testenv.Program(r.tb, "git"),
		append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.org"}, args...)...)
	command.Dir, command.Env = r.Dir, []string{"GIT_CONFIG_NOSYSTEM=1", "PATH=" + os.Getenv("PATH")}
	output, err := command.CombinedOutput()
	if err != nil {
		r.tb.Fatalf("git %q: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// Write puts texts into the working tree, by path.
func (r Repo) Write(files map[string]string) {
	r.tb.Helper()
	for name, text := range files {
		path := filepath.Join(r.Dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o644)
		}
		if err != nil {
			r.tb.Fatal(err)
		}
	}
}

// Commit writes the files, commits all that has changed, and returns the commit's name.
func (r Repo) Commit(message string, files map[string]string) string {
	r.tb.Helper()
	r.Write(files)
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
	return r.Git("rev-parse", "HEAD")
}
