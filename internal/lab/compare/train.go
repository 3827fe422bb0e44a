package compare

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/training"
)

// Options says how Train works. Start from DefaultOptions.
type Options struct {
	training.Options
	Filter
	// Pairs is the number of pairs that an epoch draws, and of positions that an
	// epoch of the autoencoder does.
	Pairs int
	// TestPairs is the number of pairs on which the model is measured.
	TestPairs int
	// Flip also learns from each game with the sides exchanged.
	Flip bool
	// Mirror also learns from each position with left and right exchanged. It is off by default,
	// because the rules of a user's game may tell them apart.
	Mirror bool `json:",omitempty"`
	// ScoreShare is the share of a pair's target that the recorded scores decide, if both positions have one.
	ScoreShare float64 `json:",omitempty"`
	// AutoencoderEpochs and AutoencoderRate are for the first stage, which a model
	// in From skips.
	AutoencoderEpochs int
	AutoencoderRate   float64
	// SquaredError trains the autoencoder as the report does, not by cross-entropy.
	SquaredError bool
	// Tests are further games to measure on.
	Tests []Test `json:"-"`
}

// Test is a named set of games.
type Test struct {
	Name  string
	Games training.Source
}

// DefaultOptions returns settings for some tens of thousands of games.
func DefaultOptions() Options {
	return Options{
		Options: training.Options{
			Epochs: 8, Batch: 256, Rate: 0.002, Decay: 0.3, Dropout: 0.2, Patience: 4, Validation: 0.1,
		},
		Filter: Filter{SkipPlies: 10},
		Pairs:  200_000, TestPairs: 40_000, Flip: true, AutoencoderEpochs: 4, AutoencoderRate: 0.005,
	}
}

// Check reports the first option that is out of range.
func (o Options) Check() error {
	return cmp.Or(o.Options.Check(),
		training.Within("pairs", o.Pairs, 1, 1e9), training.Within("test-pairs", o.TestPairs, 1, 1e7),
		training.Within("autoencoder-epochs", o.AutoencoderEpochs, 0, 1e6),
		training.Within("autoencoder-rate", o.AutoencoderRate, 1e-9, 1),
		training.Within("min-rating", o.MinRating, 0, 1e4), training.Within("skip-plies", o.SkipPlies, 0, 1e4),
		training.Within("positions-per-game", o.PerGame, 0, 1e4), training.Within("score-share", o.ScoreShare, 0, 1))
}

// Result describes a training.
type Result struct {
	Games training.Census `json:"games"`
	// Positions counts those of the training games.
	Positions   int             `json:"positions"`
	Bits        int             `json:"bits"`
	Autoencoder *Reconstruction `json:"autoencoder,omitempty"`
	Epochs      []nn.Epoch      `json:"epochs"`
	// Metrics is of the held-out games, and Tests of Options.Tests.
	Metrics Metrics   `json:"metrics"`
	Tests   []Metrics `json:"tests,omitempty"`
}

type trainer struct {
	options  Options
	encoding *encoding
	network  *network
	data     *dataset
}

// Train fits a comparator to decisive games, and returns its file.
func Train(ctx context.Context, game *games.Game, source training.Source, o Options) ([]byte, Result, error) {
	random := rand.New(rand.NewPCG(o.Seed, 0))
	t, err := newTrainer(game, source, o, random)
	if err != nil {
		return nil, Result{}, err
	}
	// A fault in a test file must show before the long work.
	tests, err := t.readTests()
	if err != nil {
		return nil, Result{}, err
	}
	r := Result{Games: t.data.census, Positions: t.data.training.positions(), Bits: t.encoding.size}
	if o.From == nil && o.AutoencoderEpochs > 0 {
		if r.Autoencoder, err = t.pretrain(ctx, random); err != nil {
			return nil, r, err
		}
	}
	if r.Epochs, err = t.fit(ctx); err != nil {
		return nil, r, err
	}
	pass := nn.Pass{Jobs: o.Jobs}
	r.Metrics = t.measure("held-out games", &t.data.heldOut, o.TestPairs, pass)
	for i, test := range tests {
		if err := ctx.Err(); err != nil {
			return nil, r, err
		}
		r.Tests = append(r.Tests, t.measure(o.Tests[i].Name, test, o.TestPairs, pass))
	}
	file, err := nn.Marshal(Kind, description{game.Name}, t.network.params(), nn.Compact)
	return file, r, err
}

func newTrainer(game *games.Game, source training.Source, o Options, random *rand.Rand) (t *trainer, err error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	t = &trainer{options: o}
	if t.encoding, err = newEncoding(game); err != nil {
		return nil, err
	}
	if o.From == nil {
		t.network = newNetwork(t.encoding.size, random)
	} else if t.network, err = loadNetwork(t.encoding, o.From); err != nil {
		return nil, fmt.Errorf("--from %s: %w", o.FromName, err)
	}
	if t.data, err = read(t.encoding, source, o, o.Validation, nil); err != nil {
		return nil, err
	}
	if c := t.data.census; !t.data.training.hasPairs() || !t.data.heldOut.hasPairs() {
		return nil, fmt.Errorf("too few games: of %d, the filters leave %d to train on and %d to hold out, "+
			"and both sets need a win by each side", c.Read, c.Training, c.HeldOut)
	}
	return t, nil
}

func (t *trainer) readTests() (tests []*pool, err error) {
	for _, test := range t.options.Tests {
		d, err := read(t.encoding, test.Games, t.options, 1, t.data.trainedOn)
		if err != nil {
			return nil, err
		}
		if !d.heldOut.hasPairs() {
			return nil, fmt.Errorf("%s: a test needs a win by each side that passes the filters and is not trained on",
				test.Name)
		}
		tests = append(tests, &d.heldOut)
	}
	return tests, nil
}

func (t *trainer) batches() int { return max(t.options.Pairs/t.options.Batch, 1) }

func (t *trainer) fit(ctx context.Context) ([]nn.Epoch, error) {
	o, s := t.options, sampler{encoding: t.encoding, scoreShare: t.options.ScoreShare}
	if o.Flip {
		s.flipped = t.encoding.flips()
	}
	if o.Mirror {
		s.mirrored = t.encoding.turned(games.First, true)
	}
	t.network.dropout.Share = o.Dropout
	return nn.Fit(ctx, nn.Task{
		Params: t.network.params(), Batches: t.batches(),
		Learn: func(_ int, pass nn.Pass) float64 {
			positions, targets := s.pairs(&t.data.training, o.Batch, pass.Random)
			logits := t.network.compare(positions, pass)
			loss := nn.LogisticLoss(logits, targets)
			t.network.learnComparison(logits, pass)
			return loss / float64(len(targets))
		},
		Validate: func(pass nn.Pass) (float64, float64) {
			m := t.measure("", &t.data.heldOut, o.TestPairs/validationShare, pass)
			return m.Loss, m.Accuracy
		},
	}, o.Stage("comparator", o, t.data.census.Digest))
}
