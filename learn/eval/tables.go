package eval

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

const (
	// tableBatch is the positions in a step, and tableSteps the most steps taken.
	tableBatch, tableSteps = 4096, 600
	// tableEpochs bounds the steps when there are few positions.
	tableEpochs              = 40
	tableRate, tableMomentum = 0.02, 0.9
	// labelNoise is the squared error of a label, times the run of positions
	// that share it.
	labelNoise = 0.1
)

// tableFit finds the likeliest tables, given the seed's as a Gaussian prior. Each
// step is Newton's for every weight alone, on a batch of games, with momentum.
type tableFit struct {
	*trainer
	games *reader
	start []int16
	// stiffness is the curvature of the prior, and curvature adds the data's.
	stiffness, curvature []float64
	slopes               []evalnet.Slope
	// evidence is how many positions stand against the prior.
	evidence float64
}

func (t *trainer) fitTables(ctx context.Context) ([]int16, error) {
	if t.From != nil {
		// Its network may be a correction to exactly these.
		return slices.Clone(t.From.Tables), nil
	}
	f := tableFit{trainer: t, games: t.reader(), start: t.seed.Tables()}
	// Positions that no step reads must not weaken the prior, or more games would give noisier tables.
	f.evidence = float64(min(t.positions, t.tableSteps*tableBatch/2))
	f.measureCurvature()
	n := len(f.start)
	rounded, shift := t.seed.Tables(), make([]float64, n)
	gradient, velocity := make([]float64, n), make([]float64, n)
	steps := min(t.tableSteps, max(1, tableEpochs*t.positions/tableBatch))
	for step := range steps {
		if err := cmp.Or(ctx.Err(), f.games.err); err != nil {
			return nil, err
		}
		clear(gradient)
		share := f.evidence / float64(f.addBatch(rounded, gradient))
		rate := tableRate * fade(float64(step)/float64(steps))
		for i, g := range gradient {
			if f.curvature[i] > 0 {
				velocity[i] = tableMomentum*velocity[i] - rate*(g*share+f.stiffness[i]*shift[i])/f.curvature[i]
				shift[i] += velocity[i]
				rounded[i] = f.start[i] + int16(math.Round(shift[i]))
			}
		}
		t.Progress.Of("fitting the tables", "steps")(step+1, steps)
	}
	return rounded, f.games.err
}

// addBatch adds up the gradient of random games, and returns their positions.
func (f *tableFit) addBatch(tables []int16, gradient []float64) (count int) {
	evaluator := f.seed.With(tables, nil)().(evalnet.Evaluator)
	for count < tableBatch && f.games.err == nil {
		f.games.walk(f.training[f.random.IntN(len(f.training))], func(p games.Position, target float32) {
			_, slope := lossOf(float32(evaluator.Evaluate(p)), target, f.scale)
			f.slopes = evaluator.Slopes(p, f.slopes[:0])
			for _, s := range f.slopes {
				gradient[s.Weight] += slope * float64(s.Value)
			}
			count++
		})
	}
	return count
}

func (f *tableFit) measureCurvature() {
	n := len(f.start)
	f.stiffness, f.curvature = make([]float64, n), make([]float64, n)
	uses, net := make([]float64, n), make([]float64, n)
	stride := 1 + f.positions/500_000
	weight := float64(stride) * (f.evidence / float64(f.positions))
	for i := 0; i < len(f.training); i += stride {
		f.games.walk(f.training[i], func(p games.Position, _ float32) {
			likely := chance(float64(f.seed.Evaluate(p)), f.scale)
			response := likely * (1 - likely) / f.scale
			f.slopes = f.seed.Slopes(p, f.slopes[:0])
			for _, s := range f.slopes {
				net[s.Weight] += float64(s.Value)
			}
			for _, s := range f.slopes {
				if square := net[s.Weight] * net[s.Weight]; square > 0 {
					f.curvature[s.Weight] += 2 * response * response * square * weight
					f.stiffness[s.Weight] += square
					uses[s.Weight]++
				}
				net[s.Weight] = 0
			}
		})
	}
	for i, count := range uses {
		if count > 0 {
			// A weight that counts for more in a score has less room to move.
			f.stiffness[i] *= 2 * labelNoise / (count * f.Spread * f.Spread)
			f.curvature[i] += f.stiffness[i]
		}
	}
}
