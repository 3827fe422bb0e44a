package selfplay

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/pruning"
)

// cheapTune describes a run of cheap games, without a closing match.
func cheapTune(t testing.TB, pairs int, spec string, params ...string) TuneOptions {
	t.Helper()
	match := cheapMatch(t, 0, spec)
	return TuneOptions{
		Player: match.Players[0], Params: params, Pairs: pairs, Match: match, SkipMatch: true, Dir: t.TempDir(),
	}
}

func mustTune(t testing.TB, game *games.Game, o TuneOptions) TuneResult {
	t.Helper()
	result, err := Tune(t.Context(), game, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// interruptTune stops a run once it has so many pairs.
func interruptTune(t *testing.T, o TuneOptions, pairs int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Progress = func(done, _ int) {
		if done >= pairs {
			cancel()
		}
	}
	if _, err := Tune(ctx, chess.Game(), o); !errors.Is(err, context.Canceled) {
		t.Fatalf("stopping at %d pairs: %v", pairs, err)
	}
}

func TestTuningDependsOnNeitherJobsNorInterruptions(t *testing.T) {
	o := cheapTune(t, 48, "hand")
	// Any lead wins, so that few pairs are even and a stale value would show.
	o.Match.Adjudication.ResignScore, o.Match.Adjudication.ResignMoves = 60, 1
	want := mustTune(t, chess.Game(), o)
	if path := strings.Split(contentOf(t, want.PathFile), "\n"); len(path) != 51 || path[1][2:] == path[17][3:] {
		t.Fatalf("want a header and 49 rows that move from the start, got %d lines", len(path))
	}

	o.Dir = t.TempDir()
	for _, stop := range []struct{ jobs, pairs int }{{5, 3}, {2, 20}, {30, 25}} {
		o.Match.Jobs = stop.jobs
		interruptTune(t, o, stop.pairs)
		// A kill can leave half a record behind.
		path := filepath.Join(o.Dir, journal.FileName)
		overwrite(t, path, contentOf(t, path)+`0badc0de {"pair":4`)
	}
	o.Match.Jobs = 3
	got := mustTune(t, chess.Game(), o)
	if !maps.Equal(got.Params, want.Params) || contentOf(t, got.PathFile) != contentOf(t, want.PathFile) {
		t.Errorf("tuned to %v, but undisturbed to %v", got.Params, want.Params)
	}
	if lines := strings.Count(contentOf(t, filepath.Join(o.Dir, journal.FileName)), "\n"); lines != 49 {
		t.Errorf("the journal has %d lines, want a header and 48 pairs", lines)
	}
}

func TestATuningRunCanBeExtendedButNotChanged(t *testing.T) {
	o := cheapTune(t, 6, "hand", "futility.margin", "quiescence")
	o.Match.Adjudication.ResignScore, o.Match.Adjudication.ResignMoves = 60, 1
	short := mustTune(t, shogi.Game(), o)
	shortPath := contentOf(t, short.PathFile)

	played := -1
	o.Pairs, o.Progress = 10, func(int, int) { played++ }
	if long := mustTune(t, shogi.Game(), o); played != 4 || !strings.HasPrefix(contentOf(t, long.PathFile), shortPath) {
		t.Errorf("played %d more pairs, want 4 and the path so far unchanged", played)
	}
	o.Pairs = 6
	if again := mustTune(t, shogi.Game(), o); !maps.Equal(again.Params, short.Params) {
		t.Errorf("the first six pairs give %v, and gave %v", again.Params, short.Params)
	}

	for phrase, change := range map[string]func(*TuneOptions){
		"params futility.margin was": func(o *TuneOptions) {
			o.Params = []string{"futility.margin=0:300", "quiescence"}
		},
		"params futility.base was": func(o *TuneOptions) { o.Params = []string{"futility", "quiescence"} },
		"player limits was":        func(o *TuneOptions) { o.Match.Limits.Nodes++ },
		"player preset was":        func(o *TuneOptions) { o.Player.Preset = "futility" },
		"schedule was":             func(o *TuneOptions) { o.Schedule = "fishtest" },
		"seed was":                 func(o *TuneOptions) { o.Match.Seed++ },
	} {
		changed := o
		change(&changed)
		_, err := Tune(t.Context(), shogi.Game(), changed)
		if wantRefusal(t, err, phrase); !errors.Is(err, ErrOptions) {
			t.Errorf("%v is not an ErrOptions", err)
		}
	}
}

func TestTuningKeepsFilesThatItDidNotWrite(t *testing.T) {
	model, err := pruning.ReadModel(chess.Game().Models[pruning.Paper])
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{tuneConfigName, tunePathName, tuneModelName} {
		o := cheapTune(t, 1, "paper")
		o.Player.Model = model
		path := filepath.Join(o.Dir, name)
		overwrite(t, path, "mine")
		_, err := Tune(t.Context(), chess.Game(), o)
		if wantRefusal(t, err, "would be overwritten"); contentOf(t, path) != "mine" {
			t.Errorf("%s was replaced", name)
		}
	}
}

func TestTuningRaisesAnOutsideEnginesSkill(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	o := cheapTune(t, 80, fakeengine.Player("pids="+pids)+",option.skill=5", "Skill")
	o.Match.Adjudication = Adjudication{MaxPlies: 120, DrawMoves: -1}
	o.SkipMatch, o.Match.Pairs = false, 40
	result := mustTune(t, shogi.Game(), o)
	if result.Params["Skill"] < 25 || result.Match.Leader() != 1 {
		t.Errorf("tuned to %v, with\n%v", result.Params, result.Match)
	}
	if started := strings.Count(contentOf(t, pids), "\n"); started != 4 {
		t.Errorf("started %d engines, want two to tune and two for the match", started)
	}
}

func TestTuningSetsValuesOnARestartedEngine(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	o := cheapTune(t, 2, fakeengine.Player("crash=3", "log="+log), "Skill=40:60")
	var warnings []string
	o.Match.Warn = func(message string) { warnings = append(warnings, message) }
	_, err := Tune(t.Context(), chess.Game(), o)
	wantRefusal(t, err, "forfeited 4 of 4 tuning games")
	wantPhrases(t, strings.Join(warnings, "\n"), "tuning pair 1 (crash)")
	commands := contentOf(t, log)
	if starts, set := strings.Count(commands, "uci\n"),
		strings.Count(commands, "setoption name Skill value 4"); starts < 4 || set < 8 {
		t.Errorf("%d starts and %d settings, want restarts and a setting for each side of 4 games", starts, set)
	}
}

// tuningBook returns distinct positions, with pawns on the files of their number's bits.
func tuningBook(size int) string {
	var lines strings.Builder
	for i := range size {
		fmt.Fprintf(&lines, "4k3/8/%s/8/8/%s/8/4K3 w - -\n", pawnRank(i/32+1, "p"), pawnRank(i%32+1, "P"))
	}
	return lines.String()
}

// pawnRank has a pawn for each bit of files.
func pawnRank(files int, pawn string) string {
	rank := strings.NewReplacer("0", "1", "1", pawn).Replace(fmt.Sprintf("%08b", files))
	for gap := 8; gap > 1; gap-- {
		rank = strings.ReplaceAll(rank, strings.Repeat("1", gap), fmt.Sprint(gap))
	}
	return rank
}

func TestTheClosingMatchPlaysFreshOpenings(t *testing.T) {
	for name, book := range map[string]string{
		"generated": "", "a large book": tuningBook(400), "a small book": tuningBook(3),
	} {
		log := filepath.Join(t.TempDir(), "log")
		o := cheapTune(t, 20, fakeengine.Player("log="+log), "Skill=50:100")
		if o.Match.Adjudication.MaxPlies = 14; book != "" {
			// More pairs than openings, so that a book in use comes up whole.
			o.Match.Openings, o.Match.Adjudication.MaxPlies, o.Pairs = []string{fileWith(t, "book.epd", book)}, 1, 401
		}
		mustTune(t, chess.Game(), o)
		tunedOn := contentOf(t, log)

		o.SkipMatch, o.Match.Pairs = false, 20
		mustTune(t, chess.Game(), o)
		saved := savedGames(t, chess.Game(), filepath.Join(o.Dir, fmt.Sprint("match-", o.Pairs)))
		if len(saved) != 40 {
			t.Fatalf("%s: %d games", name, len(saved))
		}
		for _, game := range saved {
			plies := 0
			for plies < len(game.Notes) && game.Notes[plies].Book {
				plies++
			}
			game.Moves = game.Moves[:plies]
			line := chess.Game().FormatLine(game)
			if strings.Contains(tunedOn, line+"\n") || strings.HasPrefix(line, "startpos") == (name == "a large book") {
				t.Errorf("%s: the closing match played %s", name, line)
			}
		}
	}
}

func TestTuningNeedsNoFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	o := cheapTune(t, 2, "hand,futility.margin=0", "futility.margin=200:300")
	o.Dir, o.SkipMatch, o.Match.Pairs = "", false, 2
	result := mustTune(t, chess.Game(), o)
	if change := result.Changes[0]; change.Untuned != 0 || change.Tuned < 200 ||
		result.Player.Params["futility.margin"] != int(change.Tuned) {
		t.Errorf("got %+v and the player %+v", change, result.Player)
	}
	if left, _ := os.ReadDir("."); len(left) > 0 || result.Match.Games != 4 || o.Player.Params["futility.margin"] != 0 {
		t.Errorf("left %v behind, played %d games, and the caller's player has %v",
			left, result.Match.Games, o.Player.Params)
	}
}
