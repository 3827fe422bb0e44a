//go:build linux

package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testkit/gittest"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/selfplay"
)

// engineRepo becomes the working folder. Its engine's speed differs from build to build.
func engineRepo(t *testing.T) (repo gittest.Repo, main string) {
	repo = gittest.New(t)
	command, args := fakeengine.Command()
	main = repo.Commit("Start\n\nBench: 4321", map[string]string{
		"Makefile": "all:\n\tcp engine.sh $(EXE); chmod +x $(EXE)\n",
		"engine.sh": fmt.Sprintf("#!/bin/sh\ntest \"$1\" = bench && exec echo 4321 nodes $$ nps\nexec '%s' %s\n",
			command, strings.Join(args, " ")),
	})
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Chdir(repo.Dir)
	return repo, main
}

func TestAMatchOfRevisionsKeepsItsCommits(t *testing.T) {
	repo, main := engineRepo(t)
	repo.Git("checkout", "-b", "x;$(y)<b>")
	change := repo.Commit("Change", nil)
	dir := t.TempDir()
	args := quickMatch("git=x;$(y)<b>", "git=main", "--game", "chess", "--out", dir, "--json")
	wantCommits := func(run cliResult, games int) {
		t.Helper()
		var result selfplay.MatchResult
		run.decode(&result)
		if p := result.Players; result.Games != games || p[0].Name != "x;$(y)<b>" || p[0].Commit != change ||
			p[1].Commit != main || p[1].Bench != 4321 || p[1].BenchNPS == 0 {
			t.Errorf("%d games of %+v", result.Games, p)
		}
	}
	wantCommits(runCLI(t, args...).wantWarning("building main", "make"), 2)
	repo.Commit("Another", nil)
	if err := os.RemoveAll(os.Getenv("XDG_CACHE_HOME")); err != nil {
		t.Fatal(err)
	}
	wantCommits(runCLI(t, append(args, "--pairs", "2")...).wantWarning("has moved", change[:10]), 4)
	wantCommits(runCLI(t, "stats", dir, "--json"), 4)
	if page, _ := os.ReadFile(filepath.Join(dir, "report.html")); !strings.Contains(string(page), change) ||
		!strings.Contains(string(page), "4,321") || strings.Contains(string(page), "(y)<b>") {
		t.Error("the report lacks the commit or the bench, or takes a name for markup")
	}
}

func TestRevisionsAreRefusedBeforeAnyBuild(t *testing.T) {
	repo, _ := engineRepo(t)
	runCLI(t, "match", "git=main", "git=mian").wantFailure(exitUsage, `no revision "mian"`)
	runCLI(t, "match", "git=main", "git=main,cmd=x").wantFailure(exitUsage, "both git= and cmd=")
	runCLI(t, "match", "git=main", "cmd=x,build=make").wantFailure(exitUsage, "need git=")
	runCLI(t, "engine", "--player", "git=main").wantFailure(exitUsage, "built-in")
	repo.Write(map[string]string{localConfig: "players:\n  mine: git=main\ncollect:\n  player: git=main\n"})
	runCLI(t, "match", "mine", "hand").wantFailure(exitUsage, "starts a program")
	runCLI(t, "collect", "--out", "samples").wantFailure(exitUsage, "starts a program")
	if made, _ := os.ReadDir(os.Getenv("XDG_CACHE_HOME")); len(made) > 0 {
		t.Errorf("the cache has %v", made)
	}
}
