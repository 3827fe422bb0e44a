package eval

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/evalnet"
)

// readyTrainer has read a folder, and has small windows.
func readyTrainer(t *testing.T, game *games.Game, dir string, o Options) *trainer {
	t.Helper()
	trainer, err := newTrainer(game, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { trainer.folder.close(false) })
	if err := trainer.read(t.Context(), []string{dir}); err != nil {
		t.Fatal(err)
	}
	trainer.window = 500
	return trainer
}

func TestAnEpochDealsEachPositionOnceAndShuffled(t *testing.T) {
	game, labels := chess.Game(), quickLabels(t.TempDir(), 0, 1)
	// The records have starts of their own, and one has no move.
	labels.Records = game.ReadRecords(strings.NewReader(
		strings.Repeat("[FEN \"4k3/pppp4/8/8/8/8/4PPPP/4K3 b - - 0 1\"]\n\n1... a6 2. h3 a5 3. h4 1/2-1/2\n\n", 3) +
			"[FEN \"4k3/ppp5/8/8/8/8/4PPPP/4K3 w - - 0 1\"]\n\n*\n"))
	selfPlay := quickLabels(t.TempDir(), 6000, 2)
	mustLabel(t, game, labels)
	mustLabel(t, game, selfPlay)
	for _, dir := range []string{labels.Dir, selfPlay.Dir} {
		trainer := readyTrainer(t, game, dir, Options{Jobs: 2})
		w := trainer.newWindows(trainer.seed.Layout(trainer.Shape), trainer.seed.Tables())
		list, _, err := sampleGames(t.Context(), game, []string{dir})
		if err != nil {
			t.Fatal(err)
		}
		want, gameOf := map[string]int{}, map[string]int{}
		for i, l := range list {
			targets := targetsOf(l, trainer.scale, DefaultHorizon, 0)
			l.Walk(func(p games.Position, index int) {
				sample := w.appendSample(nil, trainer.seed, p, targets[index])
				if sample != nil && i%heldOutOneIn != 1 {
					want[fmt.Sprint(sample)]++
					gameOf[fmt.Sprint(sample)] = i
				}
			})
		}
		var epochs [2][]string
		for epoch := range epochs {
			got, together := map[string]int{}, 0
			for number := range rounds * w.perRound {
				if err := w.load(epoch*rounds*w.perRound + number); err != nil {
					t.Fatal(err)
				}
				for i := range w.places {
					sample := fmt.Sprint(w.sample(i))
					got[sample]++
					epochs[epoch] = append(epochs[epoch], sample)
					if i > 0 && gameOf[sample] == gameOf[fmt.Sprint(w.sample(i-1))] {
						together++
					}
				}
			}
			if len(got) == 0 || !maps.Equal(got, want) {
				t.Errorf("dealt %d distinct samples, want %d", len(got), len(want))
			}
			if dir == selfPlay.Dir && (w.perRound < 3 || together > len(got)/5 || slices.Equal(epochs[0], epochs[1])) {
				t.Errorf("%d windows; %d of %d samples follow one of their game", w.perRound, together, len(got))
			}
		}
	}
}

// The labels are the shipped evaluation's, and the tables here are the formulas.
func TestEveryShapeLearns(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		labels := quickLabels(t.TempDir(), 12_000, 2)
		mustLabel(t, game, labels)
		for _, shape := range []Shape{
			{Units: 32, KingBuckets: 2, OutputBuckets: 4, Held: 2}, {Units: 64, Absolute: true, Alone: true},
		} {
			trainer := readyTrainer(t, game, labels.Dir, Options{Shape: shape, Horizon: 1, Rate: 0.02, Decay: 0.01})
			// So few games show only that it fits them.
			trainer.heldOut = trainer.training
			var losses []float64
			for _, trainer.Epochs = range []int{0, 8} {
				w := &evalnet.Weights{Tables: trainer.seed.Tables()}
				w.Network, _ = trainer.fitNetwork(t.Context(), w.Tables)
				m, _ := trainer.measure(w)
				losses = append(losses, m.Loss)
			}
			if !(losses[1] < 0.95*losses[0]) {
				t.Errorf("%s, %+v: the loss went from %v to %v", game.Name, shape, losses[0], losses[1])
			}
		}
	}
}

func TestMotifsHelpToFit(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		labels := quickLabels(t.TempDir(), 12_000, 2)
		mustLabel(t, game, labels)
		o := Options{Shape: Shape{Motifs: true, Alone: true}, Horizon: 1, Epochs: 8}
		trainer, w := readyTrainer(t, game, labels.Dir, o), quickWeights(t, game, labels.Dir, o)
		trainer.heldOut = trainer.training
		with, _ := trainer.measure(w)
		clear(w.Network.MotifRows)
		if without, _ := trainer.measure(w); !(with.Loss < 0.95*without.Loss) {
			t.Errorf("%s: the loss is %v with the motifs' weights, and %v without", game.Name, with.Loss, without.Loss)
		}
	}
}

func TestANetworkDependsOnNeitherJobsNorInterruptions(t *testing.T) {
	game, labels := chess.Game(), quickLabels(t.TempDir(), 16_000, 2)
	mustLabel(t, game, labels)
	shape := Shape{Units: 160, KingBuckets: 2, OutputBuckets: 2, Motifs: true, Alone: true}
	o := Options{Shape: shape, Epochs: 2, Jobs: 1}
	// fit stops after so many steps, unless that is 0.
	fit := func(o Options, steps int) (*evalnet.Network, int, error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		taken := 0
		o.Progress = func(stage, _ string, _, _ int) {
			if stage == "fitting the network" {
				if taken++; taken == steps {
					cancel()
				}
			}
		}
		trainer := readyTrainer(t, game, labels.Dir, o)
		trainer.window = windowPositions
		network, err := trainer.fitNetwork(ctx, trainer.seed.Tables())
		trainer.folder.close(err == nil)
		return network, taken, err
	}
	want, all, err := fit(o, 0)
	if err != nil {
		t.Fatal(err)
	}
	if all <= o.Epochs*rounds+1 {
		t.Fatalf("in %d steps, none starts within a window", all)
	}
	o.Dir, o.Jobs = filepath.Join(t.TempDir(), "checkpoints"), 3
	for _, steps := range []int{3, 1} {
		if _, _, err := fit(o, steps); !errors.Is(err, context.Canceled) {
			t.Fatalf("want an interruption, got %v", err)
		}
	}
	other := o
	other.Shape.Units = 128
	if _, _, err := fit(other, 0); err == nil || !strings.Contains(err.Error(), `--units was "160" and is now "128"`) {
		t.Errorf("another shape went on from the checkpoint: %v", err)
	}
	path := filepath.Join(o.Dir, checkpointFile)
	saved, _ := os.ReadFile(path)
	few := quickLabels(t.TempDir(), 300, 1)
	mustLabel(t, game, few)
	_, err = Train(t.Context(), game, []string{few.Dir}, Options{TablesOnly: true, Dir: o.Dir})
	if kept, _ := os.ReadFile(path); err != nil || !slices.Equal(kept, saved) {
		t.Errorf("fitting only tables took the checkpoint away, error %v", err)
	}
	_ = os.WriteFile(path, saved[:len(saved)/2], 0o600)
	if _, _, err := fit(o, 0); err == nil || !strings.Contains(err.Error(), "cut short; delete it") {
		t.Errorf("half a checkpoint: %v", err)
	}
	_ = os.WriteFile(path, saved, 0o600)
	if got, rest, err := fit(o, 0); err != nil || rest != all-4 || !reflect.DeepEqual(got, want) {
		t.Errorf("another network after %d more of %d steps, error %v", rest, all, err)
	}
	if _, err := os.Stat(o.Dir); err == nil {
		t.Error("the folder is left")
	}
}
