package cli

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/sys/hugepage"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

func TestHashTimesJobsMustFitInMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	engine, hash := fakeengine.Player(), hugepage.RoomMB()/4096+1
	games := tempFileWith(t, "games.pgn", foolsMate)
	for _, line := range []string{
		fmt.Sprintf("match hand,hash=%d hand,hash=1 --jobs 4096", hash),
		fmt.Sprintf("collect --out samples --player hand,hash=%d --jobs 4096", hash),
		fmt.Sprintf("tune %s,option.USI_Hash=%d --jobs 4096", engine, hash),
		fmt.Sprintf("analyze %s --player %s,option.Hash=%d --jobs 4096", games, engine, hash),
		fmt.Sprintf("bench agreement hand --reference %s,option.Hash=%d --jobs 4096", engine, hash),
		fmt.Sprintf("bench --player %s,option.Hash=%d", engine, hugepage.RoomMB()+1),
	} {
		runCLI(t, strings.Fields(line+" --game chess --nodes 1")...).wantFailure(exitUsage, "memory", "lower")
	}
}

func TestTablesThatTheSystemRefusesAreAnError(t *testing.T) {
	const childVariable = "MEMORY_TEST_CHILD"
	if line := os.Getenv(childVariable); line != "" {
		os.Args = strings.Fields(line)
		Main(testGames()...)
	}
	if runtime.GOOS != "linux" || raceDetector() {
		return // Only there does ulimit hold, and the detector maps terabytes.
	}
	for line, input := range map[string]string{
		"sentei bench --player hand,hash=60000":                 "",
		"sentei bench --player hand,threads=1024":               "",
		"sentei bench --player compare,hash=60000 --game chess": "",
		"sentei engine": "usi\nsetoption name USI_Hash value 60000\nisready\nquit\n",
	} {
		child := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -v 4000000; exec "$0" "$1"`,
			os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env, child.Stdin = append(os.Environ(), childVariable+"="+line), strings.NewReader(input)
		output, _ := child.CombinedOutput()
		if !strings.Contains(string(output), "MB of memory are needed") ||
			strings.Contains(string(output), "goroutine") {
			t.Errorf("%s: %.300s", line, output)
		}
	}
}

func raceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
