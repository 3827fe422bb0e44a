// Package eval learns an evaluation from a search's own games. Package selfplay/label searches
// positions and keeps them in a folder; Train fits tables to such folders, and
// then a network, to what the tables get wrong or to stand alone.
//
// A position's label is the scores that follow it, as expected points, fading into the game's
// result: Sutton's TD(λ). Positions in check, or with a noisy best move, are left out, and one game
// in twenty is held out, up to 10,000 in a folder. The tables are fitted by least squares, with the game's
// formulas as a Gaussian prior. The network is fitted by AdamW, whose default weight decay is 1.5
// million over the number of positions. From a trained network, the default rate and decay are lower.
//
// The games are packed into a scratch file, at six bytes a ply. They are replayed from there in random
// order, into windows of half a million positions that are shuffled in turn. So memory grows only with
// the number of games, by 32 bytes each.
package eval

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/sys/cputime"
)

// Result describes a training.
type Result struct {
	Weights *Weights `json:"-"`
	// Games counts all games, and Positions the quiet positions trained on.
	Games     int `json:"games"`
	Positions int `json:"positions"`
	// Scale is the score that is worth one logit.
	Scale   float64 `json:"scale"`
	Metrics Metrics `json:"metrics"`
}

// lossTolerance is the share by which a loss must grow to be worth a warning.
const lossTolerance = 0.001

// Warnings names each stage that fits the held-out games worse than the one before.
func (r Result) Warnings() (warnings []string) {
	if r.Metrics.From > 0 {
		if r.Metrics.Loss > r.Metrics.From*(1+lossTolerance) {
			return []string{"the result does worse than its start; label more positions, or lower --rate"}
		}
		return nil
	}
	if r.Metrics.Tables > r.Metrics.Formula {
		warnings = append(warnings,
			"the fitted tables do worse than the formulas; label more positions, or lower --spread")
	}
	if r.Metrics.Loss > r.Metrics.Tables {
		warnings = append(warnings, "the network does harm, so it is left out; label more positions, or raise --decay")
	}
	return warnings
}

// Metrics holds mean squared errors of the expected score, on held-out games.
type Metrics struct {
	Positions int     `json:"positions"`
	Formula   float64 `json:"formula_loss"`
	Tables    float64 `json:"tables_loss"`
	// Loss is that with the network, if one was fitted, and otherwise Tables.
	Loss float64 `json:"loss"`
	// From is that of Options.From, if there is one.
	From float64 `json:"from_loss,omitempty"`
}

type trainer struct {
	Options
	corpus
	folder *folder
	seed   evalnet.Evaluator
	random *rand.Rand
	// window is about how many positions are shuffled together.
	window int
	// tableSteps is the most steps in which the tables are fitted.
	tableSteps int
	// fromHash identifies From, or is empty.
	fromHash string
}

// Train fits an evaluation to the labelled games in folders. It leaves out a new network
// that does harm on the held-out games.
func Train(ctx context.Context, game *games.Game, folders []string, options Options) (r Result, err error) {
	t, err := newTrainer(game, options)
	if err != nil {
		return r, err
	}
	defer func() { t.folder.close(err == nil && !t.TablesOnly) }()
	if err = t.read(ctx, folders); err != nil {
		return r, err
	}
	w := &evalnet.Weights{Game: game.Name}
	if w.Tables, err = t.fitTables(ctx); err != nil {
		return r, err
	}
	if !t.TablesOnly {
		if w.Network, err = t.fitNetwork(ctx, w.Tables); err != nil {
			return r, err
		}
	}
	r = Result{Weights: w, Games: t.games, Positions: t.positions, Scale: t.scale}
	if r.Metrics, err = t.measure(w); r.Metrics.Loss > r.Metrics.Tables && t.From == nil {
		w.Network = nil
	}
	w.Origin = map[string]string{
		"games": fmt.Sprint(r.Games), "positions": fmt.Sprint(r.Positions), "scale": fmt.Sprint(r.Scale),
	}
	if t.From != nil {
		w.Origin["from"] = t.fromHash
	}
	return r, err
}

func newTrainer(game *games.Game, o Options) (t *trainer, err error) {
	if err := o.CheckShape(game); err != nil {
		return nil, invalid.Options(err)
	}
	o.Epochs, o.Horizon = cmp.Or(o.Epochs, DefaultEpochs), cmp.Or(o.Horizon, DefaultHorizon)
	o.Rate, o.Spread = o.FirstRate(), cmp.Or(o.Spread, DefaultSpread)
	o.Jobs, o.Shape = cmp.Or(o.Jobs, cputime.Cores()), o.shape()
	t = &trainer{Options: o, random: rand.New(rand.NewPCG(o.Seed, 0)), window: windowPositions, tableSteps: tableSteps}
	if t.seed, err = evalnet.Seed(game); err != nil {
		return nil, err
	}
	if o.From != nil {
		data, err := o.From.MarshalBinary()
		if err != nil {
			return nil, err
		}
		t.fromHash = journal.Hash(data)
	}
	if t.folder, err = openFolder(o.Dir); err != nil {
		return nil, err
	}
	t.corpus = corpus{game: game, file: t.folder.games}
	return t, nil
}

// read takes in the games, and settles what depends on them.
func (t *trainer) read(ctx context.Context, folders []string) error {
	var distinct []string
	for _, folder := range folders {
		// A second copy of a held-out game would be trained on.
		if !slices.ContainsFunc(distinct, func(earlier string) bool { return sameFolder(earlier, folder) }) {
			distinct = append(distinct, folder)
		}
	}
	if err := t.fill(ctx, distinct, t.Options); err != nil {
		return err
	}
	t.Decay = t.decay(t.positions)
	h, s := &t.folder.settings, t.Shape
	h.Kind = "training of an evaluation"
	for name, value := range map[string]any{
		"the number of games": t.games, "their labels' hash": t.hash, "--horizon": t.Horizon,
		"--result-share": t.ResultShare, "--spread": t.Spread, "--epochs": t.Epochs, "--rate": t.Rate,
		"--decay": t.Decay, "--seed": t.Seed, "--units": s.Units, "--king-buckets": s.KingBuckets,
		"--output-buckets": s.OutputBuckets, "--held": s.Held, "--absolute": s.Absolute, "--alone": s.Alone,
		"--motifs": s.Motifs, "--from": t.fromHash,
	} {
		h.Add(name, value)
	}
	slices.SortFunc(h.Settings, func(a, b journal.Setting) int { return cmp.Compare(a.Name, b.Name) })
	return nil
}

// measure scores the held-out games as a search would.
func (t *trainer) measure(w *evalnet.Weights) (m Metrics, err error) {
	r, losses := t.reader(), [...]*float64{&m.Formula, &m.Tables, &m.Loss, &m.From}
	evaluators := []games.Evaluator{t.seed, t.seed.With(w.Tables, nil)(), t.seed.With(w.Tables, w.Network)()}
	if t.From != nil {
		evaluators = append(evaluators, t.seed.With(t.From.Tables, t.From.Network)())
	}
	for _, game := range t.heldOut {
		r.walk(game, func(p games.Position, target float32) {
			m.Positions++
			for i, evaluator := range evaluators {
				loss, _ := lossOf(float32(evaluator.Evaluate(p)), target, t.scale)
				*losses[i] += loss
			}
		})
	}
	for _, loss := range losses {
		*loss /= float64(max(m.Positions, 1))
	}
	return m, r.err
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
