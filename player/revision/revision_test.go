//go:build unix

package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sentei/sentei/internal/testkit/gittest"
)

const engine = "#!/bin/sh\necho 'OVERALL: 20 ms 123456 nodes 6000000 nps'\n"

// byMake counts its builds in the file $BUILDS.
var byMake = map[string]string{
	"src/Makefile":  "EXE = own\nall:\n\techo built >>$$BUILDS; cp engine.sh ./$(EXE); chmod +x $(EXE)\n",
	"src/engine.sh": engine,
}

func countBuilds(t *testing.T) func() int {
	path := filepath.Join(t.TempDir(), "builds")
	t.Setenv("BUILDS", path)
	return func() int {
		text, _ := os.ReadFile(path)
		return strings.Count(string(text), "\n")
	}
}

func wantError(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error is %v, want %q in it", err, phrase)
		}
	}
}

func TestACommitIsBuiltOnceApartFromTheWorkingTree(t *testing.T) {
	repo, builds := gittest.New(t), countBuilds(t)
	commit := repo.Commit("Start\n\nBench: 123,456", byMake)
	repo.Write(map[string]string{"src/engine.sh": "not committed"})
	// A hook runs with these set.
	t.Setenv("GIT_DIR", filepath.Join(repo.Dir, ".git"))
	t.Setenv("GIT_WORK_TREE", repo.Dir)
	var warned sync.Map
	cache := Cache{Dir: filepath.Join(t.TempDir(), "a $b [c]"), Warn: func(text string) { warned.Store(text, 0) }}
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() {
			got, err := cache.Build(t.Context(), Source{Revision: "main", Repo: filepath.Join(repo.Dir, "src")})
			want := Engine{got.Program, got.Dir, commit, 123456, 6000000, 123456, got.Variables}
			if err != nil || got != want {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
	runs.Wait()
	if status := repo.Git("status", "--porcelain", "--ignored"); builds() != 1 || status != "M src/engine.sh" {
		t.Errorf("%d builds, and the working tree has %q", builds(), status)
	}
	if _, ok := warned.Load(filepath.Join(repo.Dir, "src") +
		" has changes that are not committed, and git=main is built without them"); !ok {
		t.Error("no warning of the edit")
	}
	if _, err := cache.Build(t.Context(), Source{Commit: commit, Repo: "gone"}); err != nil {
		t.Errorf("a cached commit needs its repository: %v", err)
	}
	t.Setenv("CFLAGS", "-O0")
	if _, err := cache.Build(t.Context(), Source{Commit: commit, Repo: repo.Dir}); err != nil || builds() != 2 {
		t.Errorf("%d builds after the compiler's flags changed: %v", builds(), err)
	}
}

func TestANewNetworkInTheSameFileIsBuiltIn(t *testing.T) {
	repo, cache := gittest.New(t), Cache{Dir: t.TempDir()}
	repo.Commit("Start", map[string]string{
		"Makefile": "EVALFILE = own\nall:\n\tcp $(EVALFILE) $(EXE); chmod +x $(EXE)\n",
	})
	t.Chdir(repo.Dir)
	t.Setenv("EVALFILE", "new.nnue")
	_, err := cache.Build(t.Context(), Source{Revision: "main"})
	wantError(t, err, "EVALFILE", "new.nnue")
	for _, nodes := range []uint64{11, 22} {
		repo.Write(map[string]string{"new.nnue": fmt.Sprintf("#!/bin/sh\necho %d nodes\n", nodes)})
		if got, err := cache.Build(t.Context(), Source{Revision: "main"}); err != nil || got.Bench != nodes {
			t.Errorf("got %+v, %v, want the bench %d", got, err, nodes)
		}
	}
}

func TestOnlyOldBuildsBeyondTheLatestAreRemoved(t *testing.T) {
	repo, cache := gittest.New(t), Cache{Dir: t.TempDir()}
	countBuilds(t)
	build := func(revision string, age time.Duration) Engine {
		engine, err := cache.Build(t.Context(), Source{Revision: revision, Repo: repo.Dir})
		if age > 0 {
			err = errors.Join(err, os.Chtimes(engine.Dir, time.Time{}, time.Now().Add(-age)))
		}
		if err != nil {
			t.Fatal(err)
		}
		return engine
	}
	old := func(message string) Engine { return build(repo.Commit(message, byMake), 2*keptTime) }
	unused, playing, askedFor := old("One"), old("Two"), old("Three")
	recent := build(repo.Commit("Four", nil), keptTime/2)
	if _, found := readEngine(unused.Dir); !found {
		t.Fatal("one of few builds was removed")
	}
	playing.Keep()
	build(askedFor.Commit, 0)
	for i := range keptCount {
		if err := os.Mkdir(filepath.Join(cache.Dir, "builds", fmt.Sprint(i)), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	build(repo.Commit("Five", nil), 0)
	if exists(unused.Dir, "") {
		t.Error("an old build is left")
	}
	for _, engine := range []Engine{playing, askedFor, recent} {
		if _, found := readEngine(engine.Dir); !found {
			t.Errorf("the build of %s has gone", engine.Commit)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	repo, cache := gittest.New(t), Cache{Dir: t.TempDir()}
	countBuilds(t)
	repo.Commit("Empty", map[string]string{"README": ""})
	repo.Commit("Start\n\nBench: 123457", byMake)
	for source, phrases := range map[Source][]string{
		{Revision: "main"}:       {"states the bench count 123457", "searches 123456"},
		{Revision: "mian"}:       {`no revision "mian"`, `"main"`},
		{Revision: "--all"}:      {`no revision "--all"`},
		{Revision: "$(touch x)"}: {"no revision"},
		{Commit: "../x"}:         {"not the full name"},
		{Revision: "main~"}:      {"no Makefile", "build=COMMAND"},
		{Revision: "main", Build: "seq 9999 >&2; exit 7"}: {
			"exit status 7", "build.log\n9975\n", "9999",
		},
		{Revision: "main", Build: "true"}:                                  {"made no program"},
		{Revision: "main", Build: "touch a b; chmod +x a b"}:               {"made 2 programs"},
		{Revision: "main", Build: "echo '#!/bin/sh' >$EXE; chmod +x $EXE"}: {"printed no line"},
	} {
		source.Repo = repo.Dir
		_, err := cache.Build(t.Context(), source)
		wantError(t, err, phrases...)
	}
	_, err := cache.Build(t.Context(), Source{Revision: "main", Repo: t.TempDir()})
	wantError(t, err, "is no git repository", "repo=FOLDER")
}

func TestAnInterruptedBuildLeavesNothingToTrust(t *testing.T) {
	repo, cache, builds := gittest.New(t), Cache{Dir: t.TempDir()}, countBuilds(t)
	repo.Commit("Start", map[string]string{"engine.sh": engine})
	source := Source{Revision: "main", Repo: repo.Dir, Build: `test ! -e $EXE && touch $EXE && chmod +x $EXE &&
		if test -e $BUILDS; then cat engine.sh >$EXE; else echo >$BUILDS; sleep 600; fi`}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for builds() == 0 && ctx.Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		cancel()
	}()
	if _, err := cache.Build(ctx, source); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if got, err := cache.Build(t.Context(), source); err != nil || got.Bench != 123456 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAURLIsFetchedAgainAndGivesOnlyItsBranches(t *testing.T) {
	repo, cache := gittest.New(t), Cache{Dir: t.TempDir()}
	countBuilds(t)
	source := Source{Revision: "main", Repo: "file://" + repo.Dir}
	for _, message := range []string{"One", "Two"} {
		commit := repo.Commit(message, byMake)
		if got, err := cache.Build(t.Context(), source); err != nil || got.Commit != commit {
			t.Fatalf("got %+v, %v, want %s", got, err, commit)
		}
	}
	source.Commit = repo.Commit("A stranger's", nil)
	repo.Git("update-ref", "refs/pull/1/head", source.Commit)
	repo.Git("reset", "--hard", "HEAD~")
	_, err := cache.Build(t.Context(), source)
	wantError(t, err, "has no commit")
	if got := Redact("https://me:s3cret@example.org/a@b"); got != "https://example.org/a@b" {
		t.Error(got)
	}
}

func TestGoBuildsItsOneCommand(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Start\n\nbench 12345", map[string]string{
		"go.mod": "module e\n", "Makefile": "lint:\n\tfalse\n",
		"cmd/e/main.go": "package main\nfunc main() { println(\"12345 nodes 99 nps\") }\n",
	})
	got, err := Cache{Dir: t.TempDir()}.Build(t.Context(), Source{Revision: "HEAD", Repo: repo.Dir})
	if err != nil || got.Bench != 12345 || got.NPS != 99 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBenchCountsAreReadAsAuthorsWriteThem(t *testing.T) {
	for message, want := range map[string]uint64{
		"Fix\n\nBench: 10408355\n": 10408355, "bench 1,234,567": 1234567, "Tune (BENCH=42)": 42,
		"Bench: 111\r\n\r\nBench: 222\r\n": 222, "Bench: 111 -> 222": 222, "Speed up bench 13": 0,
		"bench: 2x faster": 0, "OpenBench: 40715": 0, "bench: 1.5% faster": 0,
	} {
		if got := statedBench(message); got != want {
			t.Errorf("%q states %d, want %d", message, got, want)
		}
	}
	for _, output := range []string{
		"1234 nodes 56 nps", "info nodes 7 nps 8\nOVERALL: 9 ms 1234 nodes 56 nps", "time 9 nodes 1234 nps 56",
		"Total time (ms) : 9\nNodes searched  : 1234\nNodes/second    : 56\n", "Nodes: 1,234\r\nNPS: 56.7\r\n",
	} {
		if nodes, nps := parseBench(output); nodes != 1234 || nps != 56 {
			t.Errorf("%q gives %d nodes and %d nps", output, nodes, nps)
		}
	}
}

func FuzzBench(f *testing.F) {
	f.Add("Bench: 1,234\n5 nodes 6 nps")
	f.Fuzz(func(t *testing.T, text string) {
		nodes, nps := parseBench(text)
		if statedBench(text)|nodes|nps != 0 && !strings.ContainsAny(text, "123456789") {
			t.Error("a number from nowhere")
		}
	})
}
