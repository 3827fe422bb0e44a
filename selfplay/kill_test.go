//go:build unix

package selfplay

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

const victimMarker = "-victim"

// victim is a match in a process of its own, which prints its progress.
type victim struct {
	Players []PlayerSpec
	Pairs   int
	Dir     string
	// SmallDisk makes writes beyond 20 kB in a file fail.
	SmallDisk bool
}

func (v victim) options() MatchOptions {
	return MatchOptions{Players: v.Players, Pairs: v.Pairs, Dir: v.Dir, Jobs: 3, Limits: Limits{Nodes: 150},
		Adjudication: Adjudication{MaxPlies: 50}}
}

func runVictimIfAsked() {
	if len(os.Args) != 3 || os.Args[1] != victimMarker {
		return
	}
	var v victim
	err := json.Unmarshal([]byte(os.Args[2]), &v)
	if err == nil && v.SmallDisk {
		err = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 20_000, Max: 20_000})
	}
	if err == nil {
		o := v.options()
		o.Progress = func(done, _ int) { fmt.Println(done) }
		_, err = Match(context.Background(), chess.Game(), o)
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (v victim) command(t *testing.T) *exec.Cmd {
	t.Helper()
	description, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	program, _ := fakeengine.Command()
	return exec.Command(program, victimMarker, string(description))
}

// kill ends the match some time after its first new pair. It returns the pairs
// that the match began with, and the last count that it reported.
func (v victim) kill(t *testing.T, delay time.Duration) (began, reached int) {
	t.Helper()
	command := v.command(t)
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer command.Wait()
	for i, lines := 0, bufio.NewScanner(output); lines.Scan(); i++ {
		if reached, err = strconv.Atoi(lines.Text()); err != nil {
			t.Errorf("the match failed: %s", lines.Text())
		}
		switch i {
		case 0:
			began = reached
		case 1:
			time.AfterFunc(delay, func() { command.Process.Kill() })
		}
	}
	return began, reached
}

// wantUndisturbedEnd finishes the match, and compares it with a fresh one.
func (v victim) wantUndisturbedEnd(t *testing.T) {
	t.Helper()
	game, fresh := chess.Game(), v
	fresh.Dir = t.TempDir()
	got, _ := playMatch(t, game, v.options())
	want, _ := playMatch(t, game, fresh.options())
	if timeless(t, got) != timeless(t, want) || timelessGames(t, game, v.Dir) != timelessGames(t, game, fresh.Dir) {
		t.Errorf("got\n%vwant\n%v", got, want)
	}
	wantAgreement(t, game, v.Dir, got)
}

func TestAKilledMatchLosesNoPairAndLeavesNoEngine(t *testing.T) {
	kills, pids := 4, filepath.Join(t.TempDir(), "pids")
	if testenv.Exhaustive() {
		kills = 20
	}
	// These engines would not end by themselves.
	stubborn := cheapMatch(t, 0, "hand", fakeengine.Player("stubborn", "child", "pids="+pids)).Players
	v := victim{Players: stubborn, Pairs: 100_000, Dir: t.TempDir()}
	random, reached := rand.New(rand.NewPCG(1, 2)), 0
	for range kills {
		began, now := v.kill(t, time.Duration(random.IntN(20_000))*time.Microsecond)
		if began < reached || now <= began {
			t.Fatalf("after %d pairs, a run went from %d to %d", reached, began, now)
		}
		reached = now
	}
	for _, pid := range strings.Fields(contentOf(t, pids)) {
		for start := time.Now(); isRunning(pid); time.Sleep(20 * time.Millisecond) {
			if time.Since(start) > 20*time.Second {
				t.Fatalf("process %s outlived the match", pid)
			}
		}
	}
	// The match must cover any pair that finished ahead of its turn.
	for line := range strings.Lines(contentOf(t, filepath.Join(v.Dir, "journal"))) {
		var pair int
		if _, err := fmt.Sscanf(line[min(9, len(line)):], `{"pair":%d`, &pair); err == nil {
			reached = max(reached, pair+1)
		}
	}
	v.Pairs = reached + 2
	v.wantUndisturbedEnd(t)
}

// isRunning takes a process that only waits to be reaped for dead.
func isRunning(pid string) bool {
	if status, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil {
		return !strings.Contains(string(status), ") Z ")
	}
	id, _ := strconv.Atoi(pid)
	return syscall.Kill(id, 0) == nil
}

func TestAFullDiskStopsAMatchAndLosesNothing(t *testing.T) {
	v := victim{Players: cheapMatch(t, 0, "hand", "none").Players, Pairs: 16, Dir: t.TempDir(), SmallDisk: true}
	output, err := v.command(t).Output()
	if err == nil {
		t.Fatal("the match did not fail")
	}
	wantPhrases(t, string(output), v.Dir, "file too large")
	if saved := savedGames(t, chess.Game(), v.Dir); len(saved)%2 != 0 ||
		saved[len(saved)-1].Outcome.Result.String() == "*" {
		t.Errorf("the game file ends in the middle of a pair, after %d games", len(saved))
	}
	v.wantUndisturbedEnd(t)
}
