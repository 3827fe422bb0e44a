package eval

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/evalnet/labelled"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/selfplay/label"
)

func quickLabels(dir string, positions, jobs int) label.Options {
	return label.Options{
		Dir: dir, Positions: positions, Player: player.Settings{Preset: "hand"}, Nodes: 1, Seed: 3, Jobs: jobs,
	}
}

func mustLabel(t *testing.T, game *games.Game, o label.Options) []byte {
	t.Helper()
	if err := label.Games(t.Context(), game, o); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(o.Dir, journal.FileName))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestLabelsDependOnNeitherJobsNorInterruptions(t *testing.T) {
	game := chess.Game()
	want := mustLabel(t, game, quickLabels(t.TempDir(), 1500, 1))
	// Several jobs might have all the games ready before the interruption.
	o := quickLabels(t.TempDir(), 1500, 1)
	ctx, cancel := context.WithCancel(t.Context())
	o.Progress = func(string, string, int, int) { cancel() }
	if err := label.Games(ctx, game, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("want an interruption, got %v", err)
	}
	o.Jobs = 3
	if !bytes.Equal(mustLabel(t, game, o), want) || labelled.GameOf(o.Dir) != "chess" {
		t.Error("the resumed folder differs")
	}
	if _, err := Train(t.Context(), shogi.Game(), []string{o.Dir}, Options{}); err == nil ||
		!strings.Contains(err.Error(), "not labelled games of shogi") {
		t.Errorf("shogi trained on chess: %v", err)
	}
}

func TestRecordsAreLabelledMoveByMove(t *testing.T) {
	game, o := chess.Game(), quickLabels(t.TempDir(), 0, 2)
	o.Records = game.ReadRecords(strings.NewReader("1. e4 d5 2. exd5 Qxd5 0-1\n\n1. e4 -- 2. d4 1-0\n"))
	mustLabel(t, game, o)
	list, _, err := sampleGames(t.Context(), game, []string{o.Dir})
	if err != nil || len(list) != 2 {
		t.Fatal(list, err)
	}
	if l := list[0]; len(l.Scores) != 4 || l.Result != games.SecondWins || l.Tactical[len(l.Tactical)-1] != 3 {
		t.Errorf("the first game is labelled %+v", l)
	}
	if l := list[1]; len(l.Moves) != 1 || l.Result != games.Undecided {
		t.Errorf("the game with a null move is labelled %+v", l)
	}
}

func TestTargetsFadeIntoTheResult(t *testing.T) {
	record, _ := chess.Game().ParseLine("startpos moves e2e4 e7e5 g1f3")
	l := labelled.Game{Start: record.Start, Moves: record.Moves, Result: games.FirstWins, Scores: []int16{0, 0}}
	for _, c := range []struct {
		horizon, share float64
		want           [2]float32
	}{{1, 0, [2]float32{0.5, 0.5}}, {2, 0, [2]float32{0.375, 0.75}}, {1, 0.5, [2]float32{0.25, 0.75}}} {
		if got := targetsOf(l, 100, c.horizon, c.share); [2]float32(got) != c.want {
			t.Errorf("horizon %v, share %v: targets %v, want %v", c.horizon, c.share, got, c.want)
		}
	}
}

func TestScaleFollowsTheResults(t *testing.T) {
	var list []labelled.Game
	for i := range 400 { // A score of 300 wins three games in four.
		result := []games.Result{games.SecondWins, games.FirstWins}[min(i%4, 1)]
		list = append(list, labelled.Game{Start: chess.Game().Start(), Result: result, Scores: []int16{300}})
	}
	if got, want := fitScale(list), 300/math.Log(3); math.Abs(got-want) > 3 {
		t.Errorf("scale %v, want %v", got, want)
	}
}

// The labels are the shipped evaluation's, which the formulas only approach.
func TestTrainingLowersTheHeldOutLoss(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		o := quickLabels(t.TempDir(), 8000, 2)
		mustLabel(t, game, o)
		r, err := Train(t.Context(), game, []string{o.Dir}, Options{Horizon: 1, Epochs: 2})
		if m := r.Metrics; err != nil || m.Tables >= m.Formula || m.Loss >= m.Formula ||
			(r.Weights.Network == nil) != (m.Loss > m.Tables) {
			t.Errorf("%s: %+v, %v", game.Name, m, err)
		}
	}
}

func TestUnreadPositionsLeaveTheTablesAsCloseToThePrior(t *testing.T) {
	game, labels := shogi.Game(), quickLabels(t.TempDir(), 8000, 2)
	mustLabel(t, game, labels)
	distance := func(copies int) (sum float64) {
		trainer := readyTrainer(t, game, labels.Dir, Options{Spread: 2})
		trainer.training, trainer.positions = slices.Repeat(trainer.training, copies), copies*trainer.positions
		trainer.tableSteps = 12
		tables, err := trainer.fitTables(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for i, weight := range trainer.seed.Tables() {
			sum += math.Pow(float64(tables[i]-weight), 2)
		}
		return sum
	}
	// The steps read fewer positions than ten copies hold.
	if few, many := distance(10), distance(60); few == 0 || many > 1.3*few {
		t.Errorf("the weights moved by %g with many positions, and by %g with fewer", many, few)
	}
}

func TestANetworkThatDoesHarmIsLeftOut(t *testing.T) {
	// The tables can learn these labels, so a network has nothing to add, whichever evaluation is shipped.
	o := quickLabels(t.TempDir(), 4000, 2)
	o.Player.Evaluator = "formula"
	mustLabel(t, chess.Game(), o)
	r, err := Train(t.Context(), chess.Game(), []string{o.Dir}, Options{Epochs: 2, Rate: 0.3, Decay: 1e-9})
	if err != nil || r.Metrics.Loss <= r.Metrics.Tables || r.Weights.Network != nil {
		t.Errorf("%+v, %v", r.Metrics, err)
	}
}

func FuzzParseLabelled(f *testing.F) {
	f.Add([]byte(`{"line":"startpos moves e2e4 e7e5","result":"1-0","scores":[20,-15],"tactical":[1]}`))
	game := chess.Game()
	f.Fuzz(func(t *testing.T, data []byte) {
		if l, err := labelled.Parse(game, data); err == nil {
			targets := targetsOf(l, defaultScale, DefaultHorizon, 0)
			packGame(l, targets, "")
			l.Walk(func(_ games.Position, index int) {
				if target := targets[index]; !(target >= 0 && target <= 1) {
					t.Errorf("target %v", target)
				}
			})
		}
	})
}
