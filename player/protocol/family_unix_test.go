//go:build unix

package protocol

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/search"
)

const runnerMarker = "-act-as-runner"

// actAsRunnerIfAsked starts an engine, and asks it for a move when interrupted.
func actAsRunnerIfAsked() {
	if len(os.Args) < 2 || os.Args[1] != runnerMarker {
		return
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	engine, err := Start(context.Background(), chess.Game(), fake(os.Args[2:]...))
	fmt.Println("started:", err)
	<-interrupts
	_, err = engine.Play(context.Background(), search.Turn{Position: chess.Game().Start()})
	fmt.Println("played:", err)
	os.Exit(0)
}

// startRunner returns once the runner's engine is up. The runner leads a process
// group, as a terminal's foreground job does.
func startRunner(t *testing.T, script ...string) (*exec.Cmd, io.Reader) {
	t.Helper()
	runner := exec.Command(fake().Command, append([]string{runnerMarker}, script...)...)
	runner.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	pipe, err := runner.StdoutPipe()
	if err == nil {
		err = runner.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		runner.Process.Kill()
		runner.Wait()
	})
	output := bufio.NewReader(pipe)
	if line, _ := output.ReadString('\n'); line != "started: <nil>\n" {
		t.Fatalf("the runner printed %q", line)
	}
	return runner, output
}

// running returns how many of the processes listed in a file still run.
func running(t *testing.T, file string) int {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for word := range strings.FieldsSeq(string(data)) {
		pid, _ := strconv.Atoi(word)
		// In a container nothing may be there to reap an orphan.
		stat, _ := os.ReadFile("/proc/" + word + "/stat")
		if syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ") {
			count++
		}
	}
	return count
}

func TestNothingOutlivesAKilledRunner(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	runner, _ := startRunner(t, "stubborn", "child", "pids="+pids)
	if got := running(t, pids); got != 2 {
		t.Fatalf("%d processes run, want the engine and its child", got)
	}
	if err := runner.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the engine and its child to end", func() bool { return running(t, pids) == 0 })
}

func TestCloseEndsAStubbornEngineAndItsChild(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	sit(t, chess.Game(), fake("stubborn", "child", "pids="+pids)).engine.Close()
	eventually(t, "the engine and its child to end", func() bool { return running(t, pids) == 0 })
}

func TestCrashIsSeenThoughAChildHoldsThePipe(t *testing.T) {
	_, err := sit(t, chess.Game(), fake("child", "crash")).try(patience)
	wantFault(t, err, ErrCrash, "exit status 3")
}

func TestCtrlCDoesNotReachTheEngine(t *testing.T) {
	runner, output := startRunner(t)
	if err := syscall.Kill(-runner.Process.Pid, syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if text, _ := io.ReadAll(output); string(text) != "played: <nil>\n" {
		t.Errorf("the runner printed %q", text)
	}
}

func TestEngineOutlivesTheThreadThatStartedIt(t *testing.T) {
	started := make(chan *Engine)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		engine, err := Start(t.Context(), chess.Game(), fake("slow", "delay=100ms"))
		if err != nil {
			t.Error(err)
		}
		started <- engine
	}()
	if engine := <-started; engine != nil {
		defer engine.Close()
		if _, err := engine.Play(t.Context(), search.Turn{Position: chess.Game().Start()}); err != nil {
			t.Error(err)
		}
	}
}
