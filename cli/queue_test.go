//go:build linux

package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sentei/sentei/internal/journal/queue"
	"github.com/sentei/sentei/internal/testkit/gittest"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

// testQueue is the folder of a queue.
type testQueue struct {
	*testing.T
	dir string
}

func newTestQueue(t *testing.T) testQueue { return testQueue{t, filepath.Join(t.TempDir(), "q")} }

func (q testQueue) run(command string, words ...string) cliResult {
	return runCLI(q.T, append([]string{"queue", command, q.dir}, words...)...)
}

func (q testQueue) list() (l queue.Listing) {
	q.run("list", "--json").decode(&l)
	slices.SortFunc(l.Tests, func(a, b queue.Test) int { return a.ID - b.ID })
	return l
}

// await waits for the tests to have these states.
func (q testQueue) await(want string) []queue.Test {
	q.Helper()
	for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		tests, got := q.list().Tests, ""
		for _, test := range tests {
			got += " " + string(test.State)
		}
		if got == " "+want {
			return tests
		} else if time.Now().After(deadline) {
			q.Fatalf("want %s, and found %+v", want, q.list())
		}
	}
}

func (q testQueue) read(id int, name string) string {
	data, _ := os.ReadFile(filepath.Join(q.dir, queue.Folder(id), name))
	return string(data)
}

func TestAQueueRefusesAFaultyTestAtOnce(t *testing.T) {
	engineRepo(t)
	q := newTestQueue(t)
	for line, want := range map[string]string{
		"collect":                                            "match or tune",
		"match hand":                                         "wrong number of arguments",
		"match hand hnad":                                    `did you mean "hand"`,
		"match git=mian git=main":                            `no revision "mian"`,
		"match hand none --nodse 1":                          `did you mean "--nodes"`,
		"match hand none --tc soon":                          "--tc",
		"match hand none --priority high":                    "whole number",
		"match hand none --out x":                            "takes no --out",
		"match hand none --jobs 1":                           "takes no --jobs",
		"match hand none --openings -":                       "save it to a file",
		"match hand none --then --nodes=5":                   "give it --sprt",
		"match hand none --sprt 0,5 --then --tc=x":           "--then --tc=x",
		"match hand none --sprt 0,5 --then 40+0.4":           "only flags",
		"match hand none --sprt 0,5 --then --listen=:0":      "takes no --listen",
		"match hand none --sprt 0,5 --require H0":            "takes no --require",
		"match hand,tc=1 none --sprt 0,5 --then --tc=9":      `"hand,tc=1" keeps its own limits`,
		"match hand none,tc=1 --sprt 0,5 --then --each=tc=9": `"none,tc=1" keeps its own limits`,
		"match git=x,repo=https://me:pw@host/x,bad=1 hand":   "repo=https://host/x,bad=1",
		"match hand none --after 1":                          "no test 1",
	} {
		q.run("add", strings.Fields(line)...).wantFailure(exitUsage, want)
	}
	q.run("add", "match", "hand", "none", "--openings", "missing.epd").wantFailure(exitFailed, "missing.epd")
	q.run("stop", "1").wantFailure(exitUsage, "no test 1")
	if l := q.list(); len(l.Tests) != 0 {
		t.Errorf("the queue has %+v", l.Tests)
	}
	runCLI(t, "queue", "list", t.TempDir()).wantFailure(exitFailed, "no queue")
}

func TestAQueuedTestKeepsItsCommitsAndFiles(t *testing.T) {
	repo, main := engineRepo(t)
	q := newTestQueue(t)
	const opening = "rnbqkbnr/pppppppp/8/8/7P/8/PPPPPPP1/RNBQKBNR b KQkq"
	repo.Write(map[string]string{"book.epd": opening + " -\n", "spsa.txt": "Skill, int, 50, 0, 100, 5, 0.002\n"})
	if err := os.Chmod("engine.sh", 0o700); err != nil {
		t.Fatal(err)
	}
	q.run("add", quickMatch("git=main", "hand", "--openings", "book.epd", "--name", "<b>")...).wantSuccess("<b>")
	q.run("add", quickMatch("cmd=./engine.sh", "hand", "--game", "chess")...).wantSuccess()
	q.run("add", strings.Fields("tune git=main --game chess --params spsa.txt --pairs 2 --match-pairs 0 "+
		"--max-plies 20")...).wantSuccess("tuning of main")
	q.run("add", quickMatch("hand", "none")...).wantSuccess()
	q.run("stop", "4").wantSuccess("stopped")
	q.run("priority", "3", "--to", "-1").wantSuccess("-1")

	repo.Commit("Spoil it all", map[string]string{"book.epd": "", "spsa.txt": "", "engine.sh": "#!/bin/sh\n"})
	t.Chdir(t.TempDir())
	t.Setenv("SENTEI_SEED", "many")
	served := q.run("serve", "--until-empty", "--seed", "1")
	served.wantFailure(1, "test 2 ended with an error")
	if !strings.Contains(served.stdout, "Test 1: <b>") || !strings.Contains(served.stdout, "Test 3") {
		t.Errorf("the other tests printed %q", served.stdout)
	}
	t.Setenv("SENTEI_SEED", "")
	tests := q.await("finished error finished stopped")
	if !strings.Contains(q.read(1, "games.pgn"), opening) || !strings.Contains(q.read(1, "journal"), main) ||
		!strings.Contains(tests[1].Problem, "not the program that it was") || tests[2].Games != 4 {
		t.Errorf("the tests are %+v", tests)
	}
	q.run("show", "1").wantSuccess("--openings=book.epd", main, "Games | N: 2", "Bench: 4321")
	q.run("stop", "4", "1").wantFailure(exitFailed, "already ended")
}

func TestAPassAtTheShortTimeLeadsToTheLongOne(t *testing.T) {
	q := newTestQueue(t)
	strong, weak := "hand,hash=1", fakeengine.Player()
	for _, players := range [][]string{{strong, weak}, {weak, strong}} {
		q.run("add", append([]string{"match", "--game", "chess", "--nodes", "200", "--sprt", "0,200",
			"--then", "--depth 2 --sprt '0,220'"}, players...)...).wantSuccess("depth=2 [0, 220]", "after ")
	}
	q.run("serve", "--until-empty").wantSuccess("The test passes")
	q.await("passed passed failed skipped")
	if line := q.run("show", "2").stdout; !strings.Contains(line, "--seed=2") || strings.Contains(line, "--nodes") {
		t.Errorf("the second step is %s", line)
	}
}

func TestAnEvenTestShowsNoNegativeZero(t *testing.T) {
	q := newTestQueue(t)
	q.run("add", quickMatch("hand,hash=1", "hand,hash=1", "--sprt", "0,1")...).wantSuccess()
	q.run("serve", "--until-empty").wantSuccess()
	q.run("show", "1").wantSuccess("undecided", ", LLR 0.00", ": LLR 0.00", "LLR   | 0.00")
}

func TestTheLongTestHasOnlyItsOwnLimits(t *testing.T) {
	q := newTestQueue(t)
	q.run("add", "match", "hand", "none", "--sprt", "0,5", "--each", "hash=2,tc=8+0.08", "--then", "--tc 40+0.4",
		"--then", "--each nodes=900", "--then", "--each depth=3", "--then", "--sprt 0,2").wantSuccess()
	var got []string
	for _, test := range q.list().Tests {
		got = append(got, test.Conditions)
	}
	want := []string{"8+0.08s [0, 5]", "40+0.4s [0, 5]", "nodes=900 [0, 5]", "depth=3 [0, 5]", "depth=3 [0, 2]"}
	if !slices.Equal(got, want) {
		t.Errorf("the steps have %q", got)
	}
	q.run("show", "5").wantSuccess("--each=hash=2")
}

func TestServingATestThatBreaksIsAFailure(t *testing.T) {
	q := newTestQueue(t)
	q.run("add", "tune", "hand", "--params", "no.such").wantSuccess()
	q.run("serve", "--until-empty").wantFailure(1, "test 1 ended with an error")
	q.run("serve", "--until-empty").wantSuccess()
}

func TestAQueueOfTheFirstFormatPlaysOn(t *testing.T) {
	q := newTestQueue(t)
	if err := os.CopyFS(q.dir, os.DirFS("testdata/queue-1")); err != nil {
		t.Fatal(err)
	}
	q.run("serve", "--until-empty").wantSuccess()
	if tests := q.await("passed finished"); tests[0].Games != 24 || tests[1].Games != 2 {
		t.Errorf("the tests are %+v", tests)
	}
}

func TestAQueuesWorkerBuildsOnlyWhatItTrusts(t *testing.T) {
	repo, _ := engineRepo(t)
	q, stranger, heard := newTestQueue(t), gittest.New(t), filepath.Join(t.TempDir(), "heard")
	stranger.Git("pull", "--quiet", repo.Dir, "main")
	stranger.Commit("Be strange", nil)
	// The commit is in the trusted folder and its build in the worker's cache, but it is on no branch there.
	repo.Git("fetch", "--quiet", stranger.Dir, "main")
	script, _ := os.ReadFile("engine.sh")
	repo.Git("checkout", "-b", "odd")
	repo.Write(map[string]string{"engine.sh": strings.Replace(string(script), "4321", "COUNT", 1)})
	repo.Commit("Count by the build", nil)
	repo.Git("checkout", "main")
	repo.Write(map[string]string{"my book/moves.bin": "first"})
	build := `sed 's/COUNT/%d/; $s|$| log=%s|' engine.sh >$EXE; chmod +x $EXE`
	theirs, own := fmt.Sprintf(build, 1, os.DevNull), fmt.Sprintf(build, 2, heard)
	for _, spec := range []string{
		"git=main,repo=" + stranger.Dir + ",build=" + own, "git=odd,build=" + theirs,
		"git=main,option.Book File=/nowhere/book", "git=main,option.Book File=my book",
	} {
		q.run("add", quickMatch(spec, "hand,hash=1", "--game", "chess")...).wantSuccess()
	}
	repo.Write(map[string]string{"my book/moves.bin": "second"})

	var running sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer running.Wait()
	defer stop()
	running.Go(func() { cliRun{ctx: ctx}.run(t, "queue", "serve", q.dir, "--listen", ":0", "--jobs", "0") })
	q.await("running waiting waiting waiting")
	t.Setenv("TMPDIR", t.TempDir())
	running.Go(func() {
		cliRun{ctx: ctx}.run(t, "worker", "--join", filepath.Join(q.dir, work.URLFile), "--repo", repo.Dir,
			"--build", own, "--jobs", "1")
	})
	tests := q.await("blocked blocked blocked finished")
	for i, want := range []string{"on no branch or tag", "bench count 2, and the coordinator's 1", "may name a file"} {
		if !strings.Contains(tests[i].Problem, want) {
			t.Errorf("test %d is blocked by: %s", i+1, tests[i].Problem)
		}
	}
	commands, _ := os.ReadFile(heard)
	if !strings.Contains(string(commands), "Book File value "+filepath.Join(os.TempDir(), "sentei-worker-")) ||
		strings.Contains(string(commands), "nowhere") {
		t.Errorf("the worker's engine heard:\n%.600s", commands)
	}
	runCLI(t, "worker", "--join", "nats://127.0.0.1:1/RUN/KEY", "--repo", t.TempDir()).
		wantFailure(exitUsage, "no git repository")
	repo.Write(map[string]string{localConfig: "worker:\n  repo: .\n"})
	runCLI(t, "worker", "--join", "nats://127.0.0.1:1/RUN/KEY").wantFailure(exitUsage, "starts a program")
}
