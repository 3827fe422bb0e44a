package sequence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/training"
)

// Options says how Train works. Start from DefaultOptions. A batch holds whole
// games, with about Batch moves to predict.
type Options struct {
	training.Options
	// Embedding and Hidden are the layers' widths, and Words bounds the dictionary.
	// A model in From keeps its own.
	Embedding, Hidden, Words int
	// PaperFilter predicts only the first mover's moves, in its wins of under 100 moves.
	PaperFilter bool
	// KeepDuplicates keeps games that repeat the moves of earlier ones.
	KeepDuplicates bool
	// Grid, unless nil, chooses Batch, Embedding and Hidden.
	Grid *Grid
	// Judge, unless nil, measures the centipawn loss.
	Judge *Judge `json:"-"`
}

// Grid lists values to try. Each combination trains for an epoch on a sample.
type Grid struct {
	Batch, Embedding, Hidden []int
	// Moves is the size of the sample.
	Moves int
}

// Trial is a combination of sizes, and its held-out loss in a grid search.
type Trial struct {
	Batch     int     `json:"batch"`
	Embedding int     `json:"embedding"`
	Hidden    int     `json:"hidden"`
	Loss      float64 `json:"loss,omitempty"`
}

const mostUnits = 2048

// DefaultOptions returns the paper's layers, with settings for some tens of
// thousands of games.
func DefaultOptions() Options {
	return Options{
		Options: training.Options{
			Epochs: 6, Batch: 1000, Rate: 0.008, Decay: 0.05, Dropout: 0.05, Patience: 2, Validation: 0.1,
		},
		Embedding: 128, Hidden: 128, Words: 2000,
	}
}

// Check reports the first option that is out of range.
func (o Options) Check() error {
	faults := []error{
		o.Options.Check(), training.Within("words", o.Words, 1, 50_000),
		training.Within("embedding", o.Embedding, 1, mostUnits), training.Within("hidden", o.Hidden, 1, mostUnits),
	}
	if o.Judge != nil {
		faults = append(faults, training.Within("judge-positions", o.Judge.Positions, 1, 1e9))
	}
	if g := o.Grid; g != nil {
		if o.From != nil {
			return errors.New("--grid chooses the layers' sizes, so it cannot go on --from a model")
		}
		if len(g.Batch) == 0 || len(g.Embedding) == 0 || len(g.Hidden) == 0 {
			return errors.New("--grid needs a value in each of its lists")
		}
		faults = append(faults, training.Within("grid-moves", g.Moves, 1, 1e9))
		for _, end := range []func([]int) int{slices.Min[[]int], slices.Max[[]int]} {
			faults = append(faults, training.Within("grid-batch", end(g.Batch), 2, training.MostBatch),
				training.Within("grid-embedding", end(g.Embedding), 1, mostUnits),
				training.Within("grid-hidden", end(g.Hidden), 1, mostUnits))
		}
	}
	return cmp.Or(faults...)
}

// Result describes a training.
type Result struct {
	Games training.Census `json:"games"`
	// Moves counts the moves to predict in the training games.
	Moves int `json:"moves"`
	Words int `json:"words"`
	// Sizes are those of the model that was trained.
	Sizes     Trial      `json:"sizes"`
	Grid      []Trial    `json:"grid,omitempty"`
	Epochs    []nn.Epoch `json:"epochs"`
	Metrics   Metrics    `json:"metrics"`
	Judgement *Judgement `json:"judgement,omitempty"`
}

type trainer struct {
	game    *games.Game
	options Options
	data    *dataset
	words   dictionary
}

// Train fits a model to games, and returns its file.
func Train(
	ctx context.Context, game *games.Game, source training.Source, o Options,
) (file []byte, r Result, err error) {
	if err := o.Check(); err != nil {
		return nil, r, err
	}
	var model *Model
	if o.From != nil {
		if model, err = Load(game, o.From); err != nil {
			return nil, r, fmt.Errorf("--from %s: %w", o.FromName, err)
		}
	}
	t, err := newTrainer(game, source, o, model)
	if err != nil {
		return nil, r, err
	}
	r = Result{Games: t.data.census, Moves: t.data.targets(t.data.training), Words: len(t.words.Words)}
	r.Sizes = Trial{Batch: o.Batch, Embedding: o.Embedding, Hidden: o.Hidden}
	if o.Grid != nil {
		if r.Grid, err = t.searchGrid(ctx); err != nil {
			return nil, r, err
		}
		r.Sizes = slices.MinFunc(r.Grid, func(a, b Trial) int { return cmp.Compare(a.Loss, b.Loss) })
	}
	if model == nil {
		model = t.newModel(r.Sizes)
	}
	r.Sizes.Embedding, r.Sizes.Hidden = model.embedding.Table.Value.Cols, model.output.Weights.Value.Rows
	stage := o.Stage("sequence", o, r.Games.Digest)
	if r.Epochs, err = t.fit(ctx, model, t.data.training, t.data.heldOut, r.Sizes.Batch, stage); err != nil {
		return nil, r, err
	}
	r.Metrics = (&batch{model: model, stride: t.data.stride}).measure(game, t.data.heldOut, nn.Pass{Jobs: o.Jobs})
	if o.Judge != nil {
		if r.Judgement, err = t.judge(ctx, model); err != nil {
			return nil, r, err
		}
	}
	file, err = nn.Marshal(Kind, model.dictionary, model.params(), nn.Compact)
	return file, r, err
}

func newTrainer(game *games.Game, source training.Source, o Options, from *Model) (*trainer, error) {
	data, err := read(game, source, o)
	if err != nil {
		return nil, err
	}
	if c := data.census; c.Training == 0 || c.HeldOut == 0 {
		return nil, fmt.Errorf("too few games: of %d, the filters leave %d to train on and %d to hold out "+
			"(a game must begin at the initial position)", c.Read, c.Training, c.HeldOut)
	}
	t := &trainer{game, o, data, data.commonest(game, o.Words)}
	if from != nil {
		t.words = from.dictionary
	}
	data.translate(&t.words)
	return t, nil
}

func (t *trainer) newModel(sizes Trial) *Model {
	return newModel(t.words, sizes.Embedding, sizes.Hidden, rand.New(rand.NewPCG(t.options.Seed, 0)))
}

func (t *trainer) fit(
	ctx context.Context, model *Model, lines, heldOut []line, batchMoves int, stage nn.Options,
) ([]nn.Epoch, error) {
	b := &batch{model: model, stride: t.data.stride, dropout: nn.Dropout{Share: t.options.Dropout}}
	batches := min(max(t.data.targets(lines)/batchMoves, 1), len(lines))
	order := make([]line, len(lines))
	return nn.Fit(ctx, nn.Task{
		Params: model.params(), Batches: batches,
		Shuffle: func(random *rand.Rand) {
			copy(order, lines)
			random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		},
		Learn: func(i int, pass nn.Pass) float64 {
			return b.learn(order[i*len(order)/batches:(i+1)*len(order)/batches], pass)
		},
		Validate: func(pass nn.Pass) (float64, float64) {
			m := b.measure(nil, heldOut, pass)
			return m.Loss, m.Accuracy
		},
	}, stage)
}

func (t *trainer) searchGrid(ctx context.Context) (trials []Trial, err error) {
	o, g := t.options, t.options.Grid
	share := min(training.Ratio(g.Moves, t.data.targets(t.data.training)), 1)
	sample := func(lines []line) []line {
		picked := make([]line, max(int(share*float64(len(lines))), 1))
		for i := range picked {
			picked[i] = lines[i*len(lines)/len(picked)]
		}
		return picked
	}
	for _, moves := range g.Batch {
		for _, embedding := range g.Embedding {
			for _, hidden := range g.Hidden {
				trials = append(trials, Trial{Batch: moves, Embedding: embedding, Hidden: hidden})
			}
		}
	}
	once := o.Options
	once.Epochs = 1
	for i, trial := range trials {
		stage := once.Stage(fmt.Sprintf("trial %d of %d", i+1, len(trials)), o, t.data.census.Digest)
		epochs, err := t.fit(ctx, t.newModel(trial), sample(t.data.training), sample(t.data.heldOut), trial.Batch,
			stage)
		if err != nil {
			return nil, err
		}
		trials[i].Loss = epochs[0].Loss
	}
	return trials, nil
}
