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
	runCLI(t, "match", "git=main", "git=master").wantFailure(exitUsage, `did you mean "main"`)
	runCLI(t, "match", "git=main", "git=HEAD", "--tc", "10+0,1").wantFailure(exitUsage, "--tc")
	runCLI(t, "match", "git=main", "git=HEAD", "--openings", "no.epd").wantFailure(exitFailed, "no.epd")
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

func TestATestOfNothingIsPointedOut(t *testing.T) {
	repo, _ := engineRepo(t)
	repo.Git("branch", "change")
	runCLI(t, quickMatch("git=change", "git=main", "--game", "chess", "--each", "depth=1")...).
		wantWarning("change and main are the same commit", "--nodes has no effect")
	result := runCLI(t, quickMatch("git=change,option.Skill=9", "git=main,depth=1", "--game", "chess")...).wantSuccess()
	if strings.Contains(result.stderr, "same commit") || strings.Contains(result.stderr, "no effect") {
		t.Errorf("a test of an option is warned of:\n%s", result.stderr)
	}
}

func TestOtherCommandsTakeRevisions(t *testing.T) {
	repo, main := engineRepo(t)
	dir := t.TempDir()
	for _, line := range []string{
		"bench speed git=main --nodes 10",
		"tune git=main --params Skill --pairs 1 --match-pairs 0 --max-plies 20 --out " + dir,
	} {
		var result struct{ Revisions []builtRevision }
		runCLI(t, strings.Fields(line+" --game chess --json")...).decode(&result)
		if r := result.Revisions; len(r) != 1 || r[0].Commit != main || r[0].Bench != 4321 {
			t.Errorf("%s names the revisions %v", line, r)
		}
	}
	repo.Commit("Break the build", map[string]string{"Makefile": "all:\n\techo no such word; false\n"})
	runCLI(t, "bench", "speed", "git=main").wantFailure(exitFailed, "no such word")
	t.Chdir(t.TempDir())
	runCLI(t, "resume", dir, "--pairs", "2").wantSuccess()
	if page, _ := os.ReadFile(filepath.Join(dir, "report.html")); !strings.Contains(string(page), "commit "+main[:10]) {
		t.Error("the tuning's report lacks the commit")
	}
	runCLI(t, quickMatch("tuned", "untuned", "--config", filepath.Join(dir, "tuned.yaml"))...).wantSuccess(main[:10])
}

func TestARepositorysCredentialIsNotStored(t *testing.T) {
	repo, _ := engineRepo(t)
	// Git itself turns the URL into the folder, so no network is used.
	const url = "https://me:s3cret@example.invalid/engine"
	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "url."+repo.Dir+".insteadOf")
	t.Setenv("GIT_CONFIG_VALUE_0", url)
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	dir := t.TempDir()
	result := runCLI(t, quickMatch("git=main,repo="+url, "git=HEAD", "--each", "repo="+url, "--game", "chess",
		"--out", dir)...).wantSuccess()
	runCLI(t, "resume", dir, "--pairs", "2").wantSuccess("Games | N: 4")
	all := result.stdout + result.stderr
	for _, name := range []string{"journal", commandFile, "games.pgn", "report.html"} {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		all += string(text)
	}
	if at := strings.Index(all, "s3cret"); at >= 0 {
		t.Errorf("the credential is in %q", all[max(at-80, 0):at])
	}
}
