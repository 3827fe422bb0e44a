package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sentei/sentei/player/protocol/fakeengine"
)

func TestSpreadingNeedsSoundFlags(t *testing.T) {
	match := func(flags ...string) cliResult {
		return runCLI(t, append([]string{"match", "hand", "none"}, flags...)...)
	}
	match("--listen", "4222").wantFailure(exitUsage, "--listen", "HOST:PORT")
	match("--nats", "4222").wantFailure(exitUsage, "--nats", "nats://HOST:PORT")
	match("--listen", ":0", "--nats", "nats://127.0.0.1:1").wantFailure(exitUsage, "one of --listen and --nats")
	match("--advertise", "box").wantFailure(exitUsage, "one of --listen and --nats")
	match("--listen", ":0", "--advertise", "a/b").wantFailure(exitUsage, "--advertise")

	const url = "nats://127.0.0.1:1/RUN/SECRET"
	runCLI(t, "worker").wantFailure(exitUsage, "--join")
	runCLI(t, "worker", "--join", "missing/join-url").wantFailure(exitUsage, "nor a file")
	if r := runCLI(t, "worker", "--join", "sentei://SECRET@127.0.0.1:1").wantFailure(exitUsage,
		"whole join URL"); strings.Contains(r.stderr, "SECRET") {
		t.Errorf("the credential is repeated: %s", r.stderr)
	}
	runCLI(t, "worker", "--join", url, "--engine", "new=./missing").wantFailure(exitUsage, "--engine new=./missing")
	runCLI(t, "worker", "--join", url, "--engine", "new="+os.Args[0], "--engine",
		"name=new,cmd="+os.Args[0]).wantFailure(exitUsage, `"new" twice`)
}

func TestAWorkerPlaysOnlyTheEnginesThatItDeclares(t *testing.T) {
	dir := t.TempDir()
	var coordinator cliResult
	var running sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer running.Wait()
	defer stop()
	running.Go(func() {
		defer stop()
		coordinator = cliRun{ctx: ctx}.run(t, "match", fakeengine.Player(), "hand,hash=1", "--game", "chess",
			"--nodes", "20", "--pairs", "2", "--max-plies", "20", "--listen", ":0", "--jobs", "0", "--out", dir)
	})
	url := filepath.Join(dir, "join-url")
	for _, err := os.Stat(url); err != nil && ctx.Err() == nil; _, err = os.Stat(url) {
		time.Sleep(10 * time.Millisecond)
	}
	worker := func(name string, flags ...string) cliResult {
		return cliRun{ctx: ctx}.run(t,
			append([]string{"worker", "--join", url, "--jobs", "1", "--name", name}, flags...)...)
	}
	worker("bare").wantFailure(exitFailed, "declare it with --engine")
	worker("odd", "--engine", fakeengine.Player("name=Other")).wantFailure(exitFailed, "identifies as Other")
	t.Setenv("SENTEI_JOBS", "3")
	cliRun{ctx: ctx}.run(t, "worker", "--join", url, "--name", "good", "--engine", fakeengine.Player())
	running.Wait()
	coordinator.wantSuccess("4: ").wantWarning("worker --join sentei://", "=PROGRAM", "worker odd is refused",
		"worker good joined, with --jobs 3", "time losses")
	if strings.Contains(coordinator.stderr, "\ncoordinator ") {
		t.Errorf("the coordinator played: %s", coordinator.stderr)
	}
}

func TestACoordinatorWithoutWorkersDoesTheWorkItself(t *testing.T) {
	var files [2]string
	for i, flags := range [][]string{nil, {"--listen", ":0"}} {
		out := filepath.Join(t.TempDir(), "out")
		runCLI(t, append(strings.Fields("collect --game chess --positions 60 --nodes 300 --audit 0.3 --jobs 1 --out"),
			append([]string{out}, flags...)...)...).wantSuccess()
		data, _ := os.ReadFile(out)
		if left, _ := os.ReadDir(filepath.Dir(out)); len(left) != 1 {
			t.Errorf("left %v beside the samples", left)
		}
		files[i] = string(data)
	}
	if files[0] != files[1] {
		t.Error("the samples differ with --listen")
	}
}

func TestAServersPasswordStaysOutOfTheReport(t *testing.T) {
	a := newApp(process{args: []string{"match", "--nats=nats://me:s@cret@a:1,tls://t0ken@b"}}, testGames())
	f := new(spreadFlags)
	f.Servers, f.Advertise = "nats://me:s@cret@a:1,tls://t0ken@b", "nats://you:s@cret@a:1"
	if _, err := a.spreadWork(f); err != nil {
		t.Fatal(err)
	}
	if got := a.args[1] + " " + f.Advertise; got != "--nats=nats://LOGIN@a:1,tls://LOGIN@b nats://LOGIN@a:1" ||
		!strings.Contains(f.coordinator.Servers, "t0ken") {
		t.Errorf("the report would show %s, and the coordinator use %s", got, f.coordinator.Servers)
	}
}

func TestAServersPasswordStaysOutOfTheInvitation(t *testing.T) {
	var said strings.Builder
	f := new(spreadFlags)
	f.Servers = "nats://me:secret@a:1"
	if _, err := newApp(process{stderr: &said}, testGames()).spreadWork(f); err != nil {
		t.Fatal(err)
	}
	f.coordinator.Invite("nats://me:secret@a:1/RUN/KEY", nil)
	if text := said.String(); strings.Contains(text, "secret") || !strings.Contains(text, "nats://LOGIN@a:1/RUN/KEY") {
		t.Errorf("the invitation is %q", text)
	}
}
