package blunder

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/internal/lab/nn"
)

// The thesis's settings, but for the batch, which it does not give.
const (
	perceptronDropout, perceptronRate, perceptronBatch = 0.2, 0.002, 256
	// The rate falls by a hundredth after each so many updates.
	stepsToDecay = 30
	// scaleKnots is the number of quantiles by which an input is scaled.
	scaleKnots = 17
)

// perceptron is the thesis's network.
type perceptron struct {
	layers nn.Stack
	scales []scale
	// gappy lists the scales whose feature is ever unknown, and has an input that says so.
	gappy   []int
	inputs  nn.Matrix
	balance classWeights
}

func trainPerceptron(
	ctx context.Context, d *data, columns []int, o Options, progress func(done, total int),
) (*perceptron, []nn.Epoch, error) {
	p := &perceptron{scales: newScales(d.training, columns, scaleKnots), balance: balanceOf(d.training)}
	for i, column := range columns {
		if slices.ContainsFunc(d.training, func(s *sample) bool { return missing(s.row[column]) }) {
			p.gappy = append(p.gappy, i)
		}
	}
	random, width := rand.New(rand.NewPCG(o.Seed, 0)), len(columns)+len(p.gappy)
	for i, next := range o.Layers {
		dense := nn.NewDense(fmt.Sprint(i), width, next, random)
		dense.First = i == 0
		p.layers, width = append(p.layers, dense, &nn.ReLU{}, &nn.Dropout{Share: perceptronDropout}), next
	}
	p.layers = append(p.layers, nn.NewDense("verdict", width, 1, random))
	task := batchTask(d, perceptronBatch, p.layers.Params(), p.measure)
	decay := nn.Exponential(perceptronRate, 0.99)
	epochs, err := nn.Fit(ctx, task, nn.Options{
		Epochs: o.Epochs, Patience: o.Patience, Seed: o.Seed, Jobs: o.Jobs, Progress: progress,
		Schedule: func(epochs float64) float64 { return decay(epochs * float64(task.Batches) / stepsToDecay) },
	})
	return p, epochs, err
}

func (p *perceptron) forward(batch []*sample, pass nn.Pass) *nn.Matrix {
	p.inputs.Resize(len(batch), len(p.scales)+len(p.gappy)).Zero()
	for i, s := range batch {
		inputs := p.inputs.Row(i)
		for j, scale := range p.scales {
			if value := s.row[scale.column]; !missing(value) {
				inputs[j] = float32(3*scale.rank(value) - 1.5)
			}
		}
		for j, gappy := range p.gappy {
			inputs[len(p.scales)+j] = float32(oneIf(missing(s.row[p.scales[gappy].column])))
		}
	}
	return p.layers.Forward(&p.inputs, pass)
}

func (p *perceptron) measure(batch []*sample, pass nn.Pass) (loss, accuracy float64) {
	out := p.forward(batch, pass)
	for i, s := range batch {
		share, miss := p.balance.of(s)/float64(len(batch)), sigmoid(float64(out.Data[i]))-oneIf(s.isError)
		loss += share * surprise(1-max(miss, -miss))
		accuracy += share * oneIf(out.Data[i] > 0 == s.isError)
		out.Data[i] = float32(share * miss)
	}
	if pass.Training {
		p.layers.Backward(out, pass)
	}
	return loss, accuracy
}

func (p *perceptron) logits(samples []*sample, jobs int) (logits []float64) {
	for batch := range slices.Chunk(samples, perceptronBatch) {
		for _, logit := range p.forward(batch, nn.Pass{Jobs: jobs}).Data {
			logits = append(logits, float64(logit))
		}
	}
	return logits
}

// batchTask learns from the training games, and lets the validation games decide
// when to stop. Measure returns a batch's means.
func batchTask(
	d *data, size int, params []*nn.Param, measure func([]*sample, nn.Pass) (loss, accuracy float64),
) nn.Task {
	order := slices.Clone(d.training)
	return nn.Task{
		Params: params, Batches: (len(order) + size - 1) / size,
		Shuffle: func(random *rand.Rand) {
			random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		},
		Learn: func(batch int, pass nn.Pass) float64 {
			loss, _ := measure(order[batch*size:min((batch+1)*size, len(order))], pass)
			return loss
		},
		Validate: func(pass nn.Pass) (loss, accuracy float64) {
			for batch := range slices.Chunk(d.validation, 4*perceptronBatch) {
				share := float64(len(batch)) / float64(len(d.validation))
				l, a := measure(batch, pass)
				loss, accuracy = loss+share*l, accuracy+share*a
			}
			return loss, accuracy
		},
	}
}
