package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
)

func testGames() []*games.Game { return []*games.Game{shogi.Game(), chess.Game()} }

// cliRun describes a run of the program inside the test's process. The zero value
// has no input and the built-in games. Set variables with t.Setenv.
type cliRun struct {
	ctx   context.Context // cancelling it is an interrupt
	name  string
	stdin io.Reader
	games []*games.Game

	servesPlayers bool
}

// cliResult is what a run left behind.
type cliResult struct {
	t              *testing.T
	args           []string
	status         int
	stdout, stderr string
}

// runCLI runs a command line:
//
//	runCLI(t, "bench", "perft", "--depth", "2", "--json").decode(&result)
//	runCLI(t, "bench", "--nodse", "1").wantFailure(exitUsage, "--nodes")
func runCLI(t *testing.T, args ...string) cliResult { return cliRun{}.run(t, args...) }

func (c cliRun) run(t *testing.T, args ...string) cliResult {
	if c.ctx == nil {
		c.ctx = t.Context()
	}
	if c.stdin == nil {
		c.stdin = strings.NewReader("")
	}
	if c.games == nil {
		c.games = testGames()
	}
	var stdout, stderr bytes.Buffer
	status := execute(c.ctx, process{
		name: c.name, args: args, stdin: c.stdin, stdout: &stdout, stderr: &stderr, servesPlayers: c.servesPlayers,
	}, c.games)
	return cliResult{t, args, status, stdout.String(), stderr.String()}
}

// wantSuccess requires status 0, and each phrase on standard output.
func (r cliResult) wantSuccess(phrases ...string) cliResult {
	r.t.Helper()
	return r.want(exitDone, r.stdout, phrases)
}

// wantFailure requires the status, and each phrase on standard error.
func (r cliResult) wantFailure(status int, phrases ...string) cliResult {
	r.t.Helper()
	return r.want(status, r.stderr, phrases)
}

// wantWarning requires status 0, and each phrase on standard error.
func (r cliResult) wantWarning(phrases ...string) cliResult {
	r.t.Helper()
	return r.want(exitDone, r.stderr, phrases)
}

func (r cliResult) want(status int, output string, phrases []string) cliResult {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("sentei %q: status %d, want %d\nstdout: %s\nstderr: %s", r.args, r.status, status, r.stdout,
			r.stderr)
	}
	for _, phrase := range phrases {
		if !strings.Contains(output, phrase) {
			r.t.Errorf("sentei %q: no %q in the output\nstdout: %s\nstderr: %s", r.args, phrase, r.stdout, r.stderr)
		}
	}
	return r
}

// decode requires status 0 and one JSON value on standard output.
func (r cliResult) decode(into any) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.wantSuccess().stdout), into); err != nil {
		r.t.Fatalf("sentei %q: %v\nstdout: %s", r.args, err, r.stdout)
	}
}

// tempFileWith writes a file that lasts for the test, and returns its path.
func tempFileWith(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
