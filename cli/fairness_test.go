package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/selfplay"
)

// servedMark names a folder that this binary makes when it serves a player.
const servedMark = "TEST_SERVED_MARK"

func servePlayerIfAsked() {
	if len(os.Args) > 1 && os.Args[1] == player.ServeFlag {
		_ = os.Mkdir(os.Getenv(servedMark), 0o755)
		Main(testGames()...)
	}
}

func TestAgainstATimedEngineABuiltInPlayerHasItsOwnProcessAndPlaysTheSame(t *testing.T) {
	for _, game := range testGames() {
		mark := filepath.Join(t.TempDir(), "served")
		t.Setenv(servedMark, mark)
		play := func(limits ...string) (player selfplay.PlayerResult, served bool) {
			var result selfplay.MatchResult
			args := quickMatch("hand,hash=1,futility.margin=10", fakeengine.Player(), "--game", game.Name, "--json")
			cliRun{servesPlayers: true}.run(t, append(args, limits...)...).decode(&result)
			_, err := os.Stat(mark)
			return result.Players[0], err == nil
		}
		inside, servedUntimed := play("--nodes", "100000", "--depth", "3")
		apart, served := play("--nodes", "100000", "--depth", "3", "--movetime", "1m")
		if servedUntimed || !served || apart.Nodes != inside.Nodes || apart.Depth != inside.Depth {
			t.Errorf("%s: untimed %+v, apart: %t; timed %+v, apart: %t",
				game.Name, inside, servedUntimed, apart, served)
		}
	}
}

func TestNoCommandTimesAnOutsideEngineByTheProcessorClock(t *testing.T) {
	t.Chdir(t.TempDir())
	engine := fakeengine.Player()
	agreement := []string{"bench", "agreement", engine, "--count", "2", "--reference=hand,depth=1", "--game=chess"}
	runCLI(t, agreement...).wantSuccess()
	for _, args := range [][]string{
		{"match", "hand", engine}, {"tune", engine, "--params", "Skill"}, {"bench", "speed", engine}, agreement,
	} {
		runCLI(t, append(args, "--movetime", "5ms", "--clock", "cpu")...).wantFailure(exitUsage, "use --clock wall")
	}
}

func TestAffinityPinsAnEngineAndItsWrapper(t *testing.T) {
	if runtime.GOOS != "linux" {
		runCLI(t, quickMatch("hand", "none", "--affinity")...).wantFailure(exitUsage, "only on Linux")
		return
	}
	dir := t.TempDir()
	command, args := fakeengine.Command()
	script := fmt.Sprintf("#!/bin/sh\n'%s' %s\ncat /proc/$$/status > status\n", command, strings.Join(args, " "))
	if err := os.WriteFile(filepath.Join(dir, "engine"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	runCLI(t, quickMatch("hand", "cmd="+dir+"/engine", "--game", "chess", "--affinity", "--jobs", "1")...).wantSuccess()
	status, err := os.ReadFile(filepath.Join(dir, "status"))
	if !regexp.MustCompile(`Cpus_allowed_list:\s+\d+\n`).Match(status) {
		t.Errorf("the wrapper was not on one core: %s%v", status, err)
	}
	runCLI(t, quickMatch("hand,threads=2", "none", "--affinity")...).wantFailure(exitUsage, "--affinity")
}
