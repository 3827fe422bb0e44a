package selfplay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/journaltest"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/pruning"
)

// The journals in testdata are those of the first release, and must never be
// written again: every later release has to read them, and to go on with them.
// Nothing here depends on how a search plays.

// adopt copies a stored journal to dir, as journaltest.Adopt does.
func adopt(t *testing.T, golden, dir string, now journal.Header, names ...string) (records string) {
	t.Helper()
	return journaltest.Adopt(t, filepath.Join("testdata", golden), dir, now, names...)
}

// adoptEngines is adopt for a run of outside engines, which are this test's binary.
func adoptEngines(t *testing.T, golden, dir string, labels ...string) (records string) {
	t.Helper()
	program, _ := fakeengine.Command()
	hash, err := journal.HashFile(program)
	if err != nil {
		t.Fatal(err)
	}
	var now journal.Header
	for _, label := range labels {
		now.Add(label+" cmd", program)
		now.Add(label+" engine build", hash)
	}
	return adopt(t, golden, dir, now, "cmd", "engine build")
}

func goldenPlay(t *testing.T, specs ...string) MatchOptions {
	o := cheapMatch(t, 0, specs...)
	o.Seed, o.Dir = 7, t.TempDir()
	return o
}

// goldenTest is an SPRT on a book, with a crash, and with pair 3 still in play.
func goldenTest(t *testing.T) MatchOptions {
	o := goldenPlay(t, fakeengine.Player()+",name=new,option.Skill=100", fakeengine.Player("crash=30")+",name=old")
	o.Pairs, o.SPRT, o.Adjudication.MaxPlies = 6, &SPRT{Elo1: 10}, 24
	o.Openings = []string{fileWith(t, "book.pgn",
		"1. e4 e5 *\n\n1. d4 *\n\n1. f3 e5 2. g4 *\n\n1. c4 *\n\n1. Nf3 *\n\n1. g3 d5 *\n")}
	return o
}

// goldenRoundRobin has one round on a generated opening.
func goldenRoundRobin(t *testing.T) MatchOptions {
	o := goldenPlay(t, fakeengine.Player()+",name=a", fakeengine.Player("seed=2")+",name=b",
		fakeengine.Player("resign=3")+",name=c")
	o.Pairs, o.Adjudication.MaxPlies = 2, 20
	return o
}

func TestAStoredMatchIsReadAndGoesOn(t *testing.T) {
	for _, c := range []struct {
		golden        string
		game          *games.Game
		options       MatchOptions
		stored, pairs int
	}{
		{"sprt", chess.Game(), goldenTest(t), 4, 6},
		{"round-robin", shogi.Game(), goldenRoundRobin(t), 3, 6},
	} {
		dir, o := filepath.Join("testdata", c.golden), c.options
		var want MatchResult
		if err := json.Unmarshal([]byte(contentOf(t, filepath.Join(dir, "result.json"))), &want); err != nil {
			t.Fatal(err)
		}
		// Intervals are estimates, which may improve. Tables round away
		// the last bits, which vary with the processor.
		got, err := ReadMatch(dir)
		if want.Pairing != nil {
			want.Estimate()
		}
		// The stored results have no time a move.
		for _, pairing := range append(got.Pairings, *cmp.Or(got.Pairing, &Pairing{})) {
			for i := range pairing.Players {
				pairing.Players[i].MillisPerMove = 0
			}
		}
		for i := range min(len(got.Ratings), len(want.Ratings)) {
			want.Ratings[i].Elo95 = got.Ratings[i].Elo95
		}
		if err != nil || got.String() != want.String() {
			t.Errorf("%s reads as\n%vwant\n%verror %v", c.golden, got, want, err)
		}

		records := adoptEngines(t, c.golden, o.Dir, []string{"player 1", "player 2", "player 3"}[:len(o.Players)]...)
		overwrite(t, gamesPath(c.game, o.Dir), contentOf(t, gamesPath(c.game, dir)))
		var counts []int
		o.Progress = func(done, _ int) { counts = append(counts, done) }
		result, _ := playMatch(t, c.game, o)
		if copies, _ := filepath.Glob(filepath.Join(o.Dir, "*.bak")); len(copies) > 0 {
			t.Errorf("%s: games that nobody has edited are set aside as %v", c.golden, copies)
		}
		if counts[0] != c.stored || len(counts)-1 != c.pairs-c.stored ||
			!strings.Contains(contentOf(t, filepath.Join(o.Dir, journal.FileName)), records) {
			t.Errorf("%s: progress %v, want it to keep %d pairs and reach %d", c.golden, counts, c.stored, c.pairs)
		}
		wantAgreement(t, c.game, o.Dir, result)
		if !strings.HasPrefix(timelessGames(t, c.game, o.Dir), timelessGames(t, c.game, dir)) {
			t.Errorf("%s: the stored games have changed", c.golden)
		}
	}
}

// goldenTuning was 12 pairs long at first, and then 24.
func goldenTuning(t *testing.T, schedule string) TuneOptions {
	match := goldenPlay(t, fakeengine.Player()+",option.Skill=40")
	match.Adjudication.MaxPlies = 120
	lines := fileWith(t, "params.txt", "Skill, int, 40, 0, 100, 20, 0.05\nHash, int, 16, 1, 1024, 4, 0.05\n")
	return TuneOptions{
		Player: match.Players[0], Params: []string{lines, "Threads=1:8"}, Pairs: 24, Schedule: schedule, Match: match,
		SkipMatch: true, Dir: match.Dir,
	}
}

// A journal holds only results, from which the schedule gives the values. So a
// schedule that steps in another way needs another name.
func TestAStoredTuningRunKeepsItsValuesAndGoesOn(t *testing.T) {
	for schedule, want := range map[string]map[string]float64{
		"auto":     {"Hash": 18, "Threads": 1, "Skill": 52},
		"fishtest": {"Hash": 16, "Threads": 1, "Skill": 58},
	} {
		golden, o := "tune-"+schedule, goldenTuning(t, schedule)
		adoptEngines(t, golden, o.Dir, "player")
		played := -1
		o.Progress = func(int, int) { played++ }
		stored := mustTune(t, shogi.Game(), o)
		if played != 0 || !maps.Equal(stored.Params, want) {
			t.Errorf("%s: %d more pairs give %v, want none and %v", golden, played, stored.Params, want)
		}
		path := contentOf(t, stored.PathFile)
		wantSameNumbers(t, path, contentOf(t, filepath.Join("testdata", golden, tunePathName)))

		played, o.Pairs = -1, 26
		if longer := mustTune(t, shogi.Game(), o); played != 2 ||
			!strings.HasPrefix(contentOf(t, longer.PathFile), path) {
			t.Errorf("%s: played %d more pairs, want 2 and the path so far unchanged", golden, played)
		}
	}
}

// wantSameNumbers compares CSV, and allows for the processor's rounding.
func wantSameNumbers(t *testing.T, got, want string) {
	t.Helper()
	cells := func(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }
	if !slices.EqualFunc(cells(got), cells(want), func(a, b string) bool {
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		return a == b || errors.Join(errX, errY) == nil && math.Abs(x-y) <= 2e-6*math.Abs(y)
	}) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// goldenCollection has the first of its units.
func goldenCollection(t *testing.T) CollectOptions {
	return CollectOptions{
		Out: filepath.Join(t.TempDir(), "out"), Positions: 1000, Nodes: 300, Seed: 7, Jobs: 1,
		Player: PlayerSpec{Preset: pruning.None, HashMB: 1}, Recorder: pruning.RecorderOptions{
			Kind: pruning.PaperKind, Audit: 0.02, KeepOneIn: 8,
		},
	}
}

// Samples are those of one search, so only the build that began a collection may
// finish it. Any other must say so, and leave it alone.
func TestAStoredCollectionIsKeptForItsOwnBuild(t *testing.T) {
	want := CollectResult{Positions: 86, Samples: 16}
	o := goldenCollection(t)
	dir := o.Out + ".partial"
	records := adopt(t, "collect", dir, journal.Header{})
	_, err := Collect(t.Context(), chess.Game(), o)
	if wantRefusal(t, err, "player engine build was sha256:"); !strings.HasSuffix(contentOf(t,
		filepath.Join(dir, journal.FileName)), records) {
		t.Error("a refusal changed the journal")
	}

	var unit savedUnit
	if err := journal.Read(dir, nil, func(data []byte) error { return json.Unmarshal(data, &unit) }); err != nil {
		t.Fatal(err)
	}
	if samples, err := pruning.ReadSamples(bytes.NewReader(unit.File)); err != nil || samples.Len() != want.Samples {
		t.Errorf("the unit does not hold %d samples; error %v", want.Samples, err)
	}

	var now journal.Header
	if err := describePlayer(&now, "player", o.Player, chess.Game()); err != nil {
		t.Fatal(err)
	}
	adopt(t, "collect", dir, now, "engine build", "evaluator", "model")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Progress = func(int, int) { cancel() }
	if got, err := Collect(ctx, chess.Game(), o); got != want || !errors.Is(err, context.Canceled) {
		t.Errorf("its own build goes on from %+v, want %+v; error %v", got, want, err)
	}
}
