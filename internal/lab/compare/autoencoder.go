package compare

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/training"
)

// Reconstruction is how well the autoencoder rebuilds positions of held-out games.
type Reconstruction struct {
	Positions int `json:"positions"`
	// Exact is the share with every bit right.
	Exact float64 `json:"exact"`
	// WrongBits is the mean number of wrong bits in a position, and Ones that of
	// bits that are set, which an answer of all zeros would get wrong.
	WrongBits float64 `json:"wrong_bits"`
	Ones      float64 `json:"ones"`
	// Epochs holds the loss for a position, and Exact as the accuracy.
	Epochs []nn.Epoch `json:"epochs"`
}

// autoencoder is a network's encoder with a decoder that mirrors it.
type autoencoder struct {
	*network
	sampler
	decoder nn.Stack
	loss    func(*nn.Matrix, []float32) float64
	bits    nn.Matrix
}

// pretrain teaches the encoder to keep what is needed to rebuild a position.
func (t *trainer) pretrain(ctx context.Context, random *rand.Rand) (*Reconstruction, error) {
	o, bits := t.options, t.encoding.size
	output := nn.NewDense("output", sparseWidth, bits, random)
	a := &autoencoder{
		network: t.network, sampler: sampler{encoding: t.encoding}, loss: nn.LogisticLoss,
		decoder: append(newTower("decoder", random, codeWidth, 200, 400, sparseWidth).stack(), output),
	}
	if o.SquaredError {
		a.loss = nn.SigmoidSquaredLoss
	}
	// Starting at each bit's odds spares the many steps that would learn them.
	const drawn = 4096
	odds := output.Bias.Value.Data
	for _, ones := range a.positions(&t.data.training, drawn, random) {
		for _, one := range ones {
			odds[one]++
		}
	}
	for i, count := range odds {
		odds[i] = float32(math.Log(float64((count + 1) / (drawn - count + 1))))
	}

	stage := o.Options
	stage.Epochs, stage.Rate, stage.Decay = o.AutoencoderEpochs, o.AutoencoderRate, 0
	epochs, err := nn.Fit(ctx, nn.Task{
		Params: append(a.encoderParams(), a.decoder.Params()...), Batches: t.batches(),
		Learn: func(_ int, pass nn.Pass) float64 {
			logits := a.rebuild(a.positions(&t.data.training, o.Batch, pass.Random), pass)
			loss := a.loss(logits, a.bits.Data)
			a.learnEncoding(a.decoder.Backward(logits, pass), pass)
			return loss / float64(o.Batch)
		},
		Validate: func(pass nn.Pass) (float64, float64) {
			r, loss := a.measure(&t.data.heldOut, o.TestPairs/validationShare, pass)
			return loss, r.Exact
		},
	}, stage.Stage("autoencoder", o, t.data.census.Digest))
	if err != nil {
		return nil, err
	}
	r, _ := a.measure(&t.data.heldOut, o.TestPairs, nn.Pass{Jobs: o.Jobs})
	r.Epochs = epochs
	return &r, nil
}

// rebuild returns the logits of the positions' bits, and keeps the true bits.
func (a *autoencoder) rebuild(positions [][]int32, pass nn.Pass) *nn.Matrix {
	a.bits.Resize(len(positions), a.size).Zero()
	for i, ones := range positions {
		for _, one := range ones {
			a.bits.Row(i)[one] = 1
		}
	}
	return a.decoder.Forward(a.encode(positions, pass), pass)
}

func (a *autoencoder) measure(from *pool, count int, pass nn.Pass) (r Reconstruction, loss float64) {
	random := rand.New(rand.NewPCG(0, 0))
	var exact, wrong, ones int
	for count = max(count, 1); r.Positions < count; r.Positions += a.bits.Rows {
		positions := a.positions(from, min(measuringBatch, count-r.Positions), random)
		logits := a.rebuild(positions, pass)
		for i := range positions {
			before := wrong
			for j, bit := range a.bits.Row(i) {
				if (logits.Row(i)[j] > 0) != (bit == 1) {
					wrong++
				}
			}
			if ones += len(positions[i]); wrong == before {
				exact++
			}
		}
		loss += a.loss(logits, a.bits.Data)
	}
	r.Exact = training.Ratio(exact, count)
	r.WrongBits, r.Ones = training.Ratio(wrong, count), training.Ratio(ones, count)
	return r, training.Ratio(loss, count)
}
