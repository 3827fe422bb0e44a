//go:build unix

package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestSignalsExitWith130(t *testing.T) {
	const childVariable = "SIGNAL_TEST_CHILD"
	if os.Getenv(childVariable) != "" {
		os.Args = []string{"sentei", "bench", "perft", "--depth", "30"}
		Main(testGames()...)
	}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		// The warning about the stray variable shows that the handler is in place.
		child.Env = append(os.Environ(), childVariable+"=1", "SENTEI_STRAY=1")
		pipe, err := child.StderrPipe()
		if err != nil {
			t.Fatal(err)
		}
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		stderr := bufio.NewReader(pipe)
		if _, err := stderr.ReadString('\n'); err != nil {
			t.Fatal(err)
		}
		if err := child.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		rest, _ := io.ReadAll(stderr)
		_ = child.Wait()
		if child.ProcessState.ExitCode() != exitInterrupted || !strings.Contains(string(rest), "interrupted") {
			t.Errorf("%v: %v, %q", signal, child.ProcessState, rest)
		}
	}
}
