package web

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/ui/watch"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func tune(t *testing.T, dir string, pairs int) {
	t.Helper()
	_, err := selfplay.Tune(t.Context(), chess.Game(), selfplay.TuneOptions{
		Player: selfplay.PlayerSpec{Preset: "hand"}, Params: []string{"futility"}, Pairs: pairs, SkipMatch: true,
		Dir:   dir,
		Match: selfplay.MatchOptions{Limits: selfplay.Limits{Nodes: 200}, Jobs: 2, Seed: 5},
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestRunAgreesWithItsMatch(t *testing.T) {
	s := newSite(t, Options{})
	options := quickMatch(s.path("a/b"), 12)
	options.Jobs, options.SPRT = 2, &selfplay.SPRT{Elo1: 5}
	want := playMatch(t, options)
	run := answer[runView](s, "/api/run?path=a/b", nil)
	if run.Match.String() != want.String() || run.Live || len(run.Trace) != 12 ||
		math.Abs(run.Bounds[1]-math.Log(19)) > 1e-9 {
		t.Fatalf("got %+v, want %+v", run, want.Pairing)
	}
	if last := run.Trace[11].Values; !slices.Equal(last, []float64{want.Elo, want.Elo95, *want.LLR}) {
		t.Errorf("the path ends at %v", last)
	}
	older := answer[runView](s, "/api/run?path=a/b&page=1", nil)
	if run.Games[0].Number != 24 || !run.More || len(older.Games) != 4 || older.More {
		t.Errorf("the pages are %+v and %+v", run.gamePage, older.gamePage)
	}
	for _, number := range []int{1, 2, 24} {
		fromJournal := answer[gameView](s, fmt.Sprint("/api/replay?path=a/b&number=", number), nil)
		fromFile := answer[gameView](s, fmt.Sprint("/api/replay?path=a/b/games.pgn&number=", number), nil)
		if fromJournal.Players != fromFile.Players || fromJournal.Result != fromFile.Result ||
			!reflect.DeepEqual(fromJournal.Frames, fromFile.Frames) {
			t.Errorf("game %d differs from the one in the game file", number)
		}
	}
	s.wantRefusal("/api/replay?path=a/b&number=25", nil, 400, "no game 25")
	s.wantRefusal("/api/replay?path=a/b/games.pgn&number=25", nil, 404, "no game 25")
	s.wantRefusal("/api/run?path=a/b&page=-1", nil, 400, "page must be a count")
	if l := answer[listing](s, "/api/runs", nil); len(l.Runs) != 1 || len(l.Files) != 0 {
		t.Errorf("the list is %+v", l)
	}
}

func TestJournalIsFollowedAsItGrows(t *testing.T) {
	s, source := newSite(t, Options{}), t.TempDir()
	playMatch(t, quickMatch(source, 3))
	lines := strings.SplitAfter(readFile(t, source+"/journal"), "\n")
	for _, step := range []struct {
		what, journal string
		pairs         int
		fault         string
	}{
		{"half a line", lines[0] + lines[1][:40], 0, ""},
		{"its rest", lines[0] + lines[1], 1, ""},
		{"a pair out of turn", lines[0] + lines[1] + lines[3], 1, ""},
		// Damage to a line that has been read shows that it is not read again.
		{"the missing pair", lines[0] + strings.ToUpper(lines[1]) + lines[3] + lines[2], 3, ""},
		{"a new start", lines[0] + lines[1], 1, ""},
		{"damage", lines[0] + lines[1] + "damage\n" + lines[2], 1, "line 3 is damaged"},
		{"a diary", "Dear diary,\n", 0, "not a journal"},
	} {
		writeFile(t, s.path("journal"), step.journal)
		run := answer[listing](s, "/api/runs", nil).Runs[0]
		if run.Pairs != step.pairs || !strings.Contains(run.Fault, step.fault) || step.fault == "" && run.Fault != "" {
			t.Errorf("after %s: %+v", step.what, run)
		}
	}
}

func TestCachesAreNotListedAsRuns(t *testing.T) {
	s := newSite(t, Options{})
	for dir, kind := range map[string]string{"a": "run", "cache": "reference", "a/x.samples.partial": "collect",
		"b": "suite"} {
		j, err := journal.Open(s.path(dir), journal.Header{Kind: kind}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := j.Close(); err != nil {
			t.Fatal(err)
		}
	}
	var paths []string
	for _, run := range answer[listing](s, "/api/runs", nil).Runs {
		paths = append(paths, run.Path)
	}
	if slices.Sort(paths); !slices.Equal(paths, []string{"a", "b"}) {
		t.Errorf("the runs are %q", paths)
	}
}

func TestTuningPathIsTheTunersOwn(t *testing.T) {
	s := newSite(t, Options{})
	tune(t, s.path("tuning"), 20)
	run := answer[runView](s, "/api/run?path=tuning", nil)
	rows, err := csv.NewReader(strings.NewReader(readFile(t, s.path("tuning/path.csv")))).ReadAll()
	if err != nil || run.Pairs != 20 || run.Planned != 20 || len(run.Trace) != len(rows)-1 {
		t.Fatalf("%+v: %v", run, err)
	}
	for i, point := range run.Trace {
		for j, value := range point.Values {
			if got := strconv.FormatFloat(value, 'g', 7, 64); got != rows[i+1][j+1] {
				t.Errorf("%s after %d pairs is %s, want %s", run.Params[j].Name, point.Pairs, got, rows[i+1][j+1])
			}
		}
	}
	if !slices.ContainsFunc(run.Trace, func(p watch.Point) bool { return p.Values[0] != run.Params[0].Untuned }) {
		t.Error("the values never moved, so the test shows nothing")
	}
}

func TestFileOfGames(t *testing.T) {
	s := newSite(t, Options{})
	writeFile(t, s.path("mine.pgn"), "[White \"a\"]\n\n1. e5 *\n\n[White \"b\"]\n\n1. e4 {+0.30/5} e5 {-0.25/6} 1-0\n")
	writeFile(t, s.path("empty.pgn"), "")
	file := answer[fileView](s, "/api/file?path=mine.pgn", nil)
	if len(file.Games) != 1 || file.Games[0].Players[0] != "b" || len(file.Skipped) != 1 ||
		!strings.HasPrefix(file.Skipped[0], "line 3") {
		t.Errorf("%+v", file)
	}
	if plies := answer[gameView](s, "/api/replay?path=mine.pgn&number=1", nil).Plies; plies[0].Score.Text != "+0.30" ||
		plies[1].Score.Text != "+0.25" {
		t.Errorf("the scores for White are %v and %v", plies[0].Score, plies[1].Score)
	}
	s.wantRefusal("/api/file?path=empty.pgn", nil, 400, "empty.pgn")
}

func TestARunsOrderingIsAnOpponentButNoPruningModel(t *testing.T) {
	s := newSite(t, Options{})
	learned, err := pruning.ReadModel(chess.Game().Models[pruning.Learned])
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, s.path("order.sentei"), string(learned.Ordering))
	if got := answer[[]opponent](s, "/api/models?game=chess", nil); len(got) != 1 || got[0].Learned {
		t.Errorf("the models are %+v", got)
	}
}
