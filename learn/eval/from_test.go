package eval

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
)

// quickWeights has a network, however well that does on held-out games.
func quickWeights(t *testing.T, game *games.Game, dir string, o Options) *Weights {
	t.Helper()
	o.Rate, o.Decay = 0.02, 0.01
	trainer := readyTrainer(t, game, dir, o)
	w := &Weights{Game: game.Name, Tables: trainer.seed.Tables()}
	var err error
	if w.Network, err = trainer.fitNetwork(t.Context(), w.Tables); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestALargerNetworkStartsWithTheScoresOfTheOld(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		labels := quickLabels(t.TempDir(), 6000, 2)
		mustLabel(t, game, labels)
		small := Shape{Units: 32, KingBuckets: 3, OutputBuckets: 2, Absolute: true, Alone: true}
		from := quickWeights(t, game, labels.Dir, Options{Shape: small, Epochs: 2})
		for units, shape := range map[int]Shape{
			32: {}, 128: {Motifs: true}, 160: {Units: 160, KingBuckets: 9, OutputBuckets: 6, Motifs: true},
		} {
			trainer := readyTrainer(t, game, labels.Dir, Options{From: from, Shape: shape})
			trainer.heldOut, trainer.Epochs = trainer.training, 0
			w := &Weights{Tables: from.Tables}
			w.Network, _ = trainer.fitNetwork(t.Context(), w.Tables)
			if m, err := trainer.measure(w); err != nil || m.From == 0 || m.Loss != m.From {
				t.Errorf("%s, %+v: %+v, error %v", game.Name, shape, m, err)
			}
			if w.Network.Units != units {
				t.Errorf("%s, %+v: it has %d units", game.Name, shape, w.Network.Units)
			}
		}
	}
}

func TestAStartKeepsItsTablesAndItsNetwork(t *testing.T) {
	game, labels := shogi.Game(), quickLabels(t.TempDir(), 4000, 2)
	mustLabel(t, game, labels)
	from := quickWeights(t, game, labels.Dir, Options{Epochs: 1})
	// This makes the network do harm.
	from.Network.Bias[0] = 3000
	r, err := Train(t.Context(), game, []string{labels.Dir}, Options{From: from, Epochs: 1, Rate: 1e-9})
	if m := r.Metrics; err != nil || m.Loss != m.From || m.Loss <= m.Tables || len(r.Warnings()) > 0 {
		t.Fatalf("%+v, warnings %q, error %v", m, r.Warnings(), err)
	}
	if r.Weights.Network == nil || !slices.Equal(r.Weights.Tables, from.Tables) {
		t.Error("it lost a part of the start")
	}
	if err := (Options{From: from, TablesOnly: true}).CheckShape(game); err == nil {
		t.Error("it would start from a network without fitting one")
	}
}

// A start that had trained on them would seem better than any result.
func TestAFolderHoldsOutTheSameGamesBesideAnyOther(t *testing.T) {
	game, first, second := chess.Game(), quickLabels(t.TempDir(), 3000, 2), quickLabels(t.TempDir(), 4000, 2)
	second.Seed++
	mustLabel(t, game, first)
	mustLabel(t, game, second)
	measure := func(folders ...string) (positions int) {
		r, err := Train(t.Context(), game, folders, Options{TablesOnly: true})
		if err != nil {
			t.Fatal(err)
		}
		return r.Metrics.Positions
	}
	a, b := measure(first.Dir), measure(second.Dir)
	if ab := measure(first.Dir, second.Dir); ab != a+b {
		t.Errorf("they hold out %d and %d positions apart, and %d together", a, b, ab)
	}
	if ba := measure(second.Dir, first.Dir); ba != a+b {
		t.Errorf("they hold out %d and %d positions apart, and %d in the other order", a, b, ba)
	}
	if !isHeldOut(199_981) || isHeldOut(200_001) {
		t.Error("a folder does not hold out 10,000 games at most")
	}
}

func TestACheckpointBelongsToItsStart(t *testing.T) {
	game, labels := chess.Game(), quickLabels(t.TempDir(), 2000, 2)
	mustLabel(t, game, labels)
	start := func(seed uint64) *Weights { return quickWeights(t, game, labels.Dir, Options{Epochs: 1, Seed: seed}) }
	o := Options{From: start(1), Dir: filepath.Join(t.TempDir(), "checkpoints")}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Progress = func(stage, _ string, _, _ int) {
		if stage == "fitting the network" {
			cancel()
		}
	}
	if _, err := Train(ctx, game, []string{labels.Dir}, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("want an interruption, got %v", err)
	}
	for _, from := range []*Weights{nil, start(2)} {
		other := o
		other.From = from
		_, err := Train(t.Context(), game, []string{labels.Dir}, other)
		if err == nil || !strings.Contains(err.Error(), "--from was") {
			t.Errorf("another start went on from the checkpoint: %v", err)
		}
	}
	if _, err := Train(t.Context(), game, []string{labels.Dir}, o); err != nil {
		t.Error(err)
	}
}

func TestAStartLowersTheDefaultRateAndDecay(t *testing.T) {
	from := &Weights{}
	for _, c := range []struct {
		options     Options
		positions   int
		rate, decay float64
	}{
		{Options{}, 500_000, 0.002, 3},
		{Options{From: from}, 500_000, 0.0005, 0.1},
		{Options{From: from}, 150_000_000, 0.0005, 0.01},
		{Options{From: from, Rate: 0.004, Decay: 2}, 500_000, 0.004, 2},
	} {
		if rate, decay := c.options.FirstRate(), c.options.decay(c.positions); rate != c.rate || decay != c.decay {
			t.Errorf("%+v: rate %g, decay %g", c, rate, decay)
		}
	}
}
