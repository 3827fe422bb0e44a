//go:build unix

package cluster_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/cluster"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/queue"
	"github.com/sentei/sentei/internal/testkit/example"
	"github.com/sentei/sentei/internal/testkit/gittest"
	"github.com/sentei/sentei/internal/work"
)

func TestQueuedRevisionsOutliveKills(t *testing.T) {
	t.Parallel() // It mostly waits for the lease of the killed worker.
	repo, dir := gittest.New(t), t.TempDir()
	// Benches and signatures would take most of the time, so the engine stops at a small depth.
	sources := func(edit ...string) map[string]string {
		edit = append(edit, "while (depth < MAX_PLY - 1", "while (depth < (limits.nodes ? 5 : 1)")
		return example.Sources(t, "c", edit...)
	}
	repo.Commit("Start", sources())
	// Each machine has a cache of its own.
	machine := func() []string { return []string{"env", "XDG_CACHE_HOME=" + t.TempDir(), "CFLAGS=-std=c99 -O0"} }
	home := machine()
	var matches [][]string
	// The second change keeps the history from game to game, and the last leaves the search as it is.
	edits := [][]string{
		{"TEMPO = 10", "TEMPO = 30"}, {"memset(history, 0, sizeof history);", ""}, {"argc > 1", "argc >= 2"},
	}
	for i, edit := range edits {
		branch := fmt.Sprint("change-", i)
		repo.Git("checkout", "-b", branch, "main")
		repo.Commit("Change a line", sources(edit...))
		matches = append(matches, []string{"match", "git=" + branch, "git=main", "--each", "repo=" + repo.Dir,
			"--game", "chess", "--nodes", "200", "--max-plies", "50", "--pairs", "12", "--sprt", "0,5"})
		start(t, home, append([]string{"queue", "add", dir}, matches[i]...)...).outcome(t, os.DevNull)
	}
	runOf := func(id int) string { return filepath.Join(dir, queue.Folder(id)) }
	await := func(path string, lines int) {
		t.Helper()
		if !cluster.Eventually(func() bool {
			data, _ := os.ReadFile(path)
			return bytes.Count(data, []byte("\n")) >= lines
		}) {
			t.Fatalf("%s has not come to %d lines", path, lines)
		}
	}
	serve := []string{"queue", "serve", dir, "--listen", "127.0.0.1:0", "--jobs", "0", "--json"}
	first := start(t, home, serve...)
	await(filepath.Join(dir, work.URLFile), 1)
	url, _ := os.ReadFile(filepath.Join(dir, work.URLFile))
	worker := func() *process {
		return start(t, machine(), "worker", "--join", string(url), "--repo", "file://"+repo.Dir, "--jobs", "1")
	}
	doomed, lasting := worker(), worker()
	doomed.stderr.Await(t, "at work")
	await(filepath.Join(runOf(1), journal.FileName), 3)
	first.kill()
	second := start(t, home, append(serve, "--until-empty")...)
	await(filepath.Join(runOf(2), journal.FileName), 3)
	doomed.kill()

	var l queue.Listing
	second.outcome(t, os.DevNull)
	if err := json.Unmarshal([]byte(second.stdout.String()), &l); err != nil || len(l.Tests) != len(matches) {
		t.Fatal(l, err)
	}
	if lasting.outcome(t, os.DevNull); strings.Count(lasting.stderr.String(), "building") < 3 {
		t.Errorf("the worker has not built the commits itself")
	}
	if !strings.Contains(second.stderr.String(), "change-1 repeats no search") {
		t.Error("the revision that remembers was not restarted")
	}
	for i, match := range matches {
		out := t.TempDir()
		local := start(t, home, slices.Concat(match, []string{"--out", out})...)
		// Both begin with what the local match has printed.
		want := local.outcome(t, filepath.Join(out, "games.pgn"))
		got := local.outcome(t, filepath.Join(runOf(i+1), "games.pgn"))
		if test := l.Tests[i]; got != want || test.State != queue.Undecided || test.Games != 24 {
			t.Errorf("test %+v has the games\n%s\nand a local match\n%s", test, got, want)
		}
	}
}
