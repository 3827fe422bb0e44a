//go:build unix

package cli

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestSignalsExitWith130AndLeaveNoFile(t *testing.T) {
	const childVariable = "SIGNAL_TEST_CHILD"
	if out := os.Getenv(childVariable); out != "" {
		os.Args = []string{"sentei", "bench", "perft", "--depth", "30", "--out", out}
		Main(testGames()...)
	}
	// The child would otherwise inherit the effect of a nohup around the test.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	defer signal.Stop(caught)

	for _, signals := range [][]syscall.Signal{{syscall.SIGINT}, {syscall.SIGTERM}, {syscall.SIGHUP, syscall.SIGHUP}} {
		folder, stderr := t.TempDir(), new(strings.Builder)
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env, child.Stderr = append(os.Environ(), childVariable+"="+filepath.Join(folder, "result")), stderr
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		files := func() []os.DirEntry {
			entries, _ := os.ReadDir(folder)
			return entries
		}
		for start := time.Now(); len(files()) == 0 && time.Since(start) < time.Minute; {
			time.Sleep(5 * time.Millisecond)
		}
		for _, each := range signals {
			_ = child.Process.Signal(each) // The first may have been enough.
		}
		_ = child.Wait()
		if child.ProcessState.ExitCode() != exitInterrupted || !strings.Contains(stderr.String(), "interrupted") {
			t.Errorf("%v: %v, %q", signals, child.ProcessState, stderr)
		}
		if left := files(); len(left) > 0 {
			t.Errorf("%v left %v", signals, left)
		}
	}
}
