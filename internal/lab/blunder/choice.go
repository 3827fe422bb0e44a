package blunder

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/sentei/sentei/internal/nn"
)

// The choice model is a small network that gives each legal move two numbers: how
// much it attracts a person, and the log-odds that it is an error if a person
// chooses it. Together they give the chance of an error.
const (
	attraction = iota
	fault
	choiceOutputs

	choiceWidth, choiceEpochs, choiceBatch = 48, 12, 64
)

func choiceFeatures() []feature {
	return inGroup(Search, []feature{
		{name: "lure of the bad moves", unit: "%"},
		{name: "lure of the moves that lose by search", unit: "%"},
		{name: "expected loss", unit: " points"},
		{name: "plausible moves"},
	})
}

// chooser runs the choice model. One thread owns it.
type chooser struct {
	layers nn.Stack
	inputs nn.Matrix
}

// newChooser returns random weights, or zeros if random is nil.
func newChooser(random *rand.Rand) *chooser {
	first := nn.NewDense("choice.1", moveInputs, choiceWidth, random)
	first.First = true
	return &chooser{layers: nn.Stack{
		first, &nn.ReLU{}, nn.NewDense("choice.2", choiceWidth, choiceWidth/2, random), &nn.ReLU{},
		nn.NewDense("choice.3", choiceWidth/2, choiceOutputs, random),
	}}
}

// forward returns a row for each move of the menus, with the attractions turned
// into the chances of being chosen, and the faults into chances too.
func (c *chooser) forward(pass nn.Pass, menus ...menu) *nn.Matrix {
	c.inputs.Resize(0, moveInputs)
	for _, m := range menus {
		for i := range m.inputs {
			for _, value := range &m.inputs[i] {
				c.inputs.Data = append(c.inputs.Data, float32(value)/inputUnit)
			}
		}
		c.inputs.Rows += len(m.inputs)
	}
	out, from := c.layers.Forward(&c.inputs, pass), 0
	for _, m := range menus {
		moves := out.Slice(from, from+len(m.inputs))
		greatest, sum := float32(-math.MaxFloat32), float32(0)
		for i := range moves.Rows {
			greatest = max(greatest, moves.Row(i)[attraction])
		}
		for i := range moves.Rows {
			row := moves.Row(i)
			row[attraction], row[fault] = float32(math.Exp(float64(row[attraction]-greatest))), float32(sigmoid(float64(row[fault])))
			sum += row[attraction]
		}
		for i := range moves.Rows {
			moves.Row(i)[attraction] /= sum
		}
		from += moves.Rows
	}
	return out
}

// complete writes the choice model's features at the end of a row, and returns
// the chance of each move being both chosen and an error.
func (c *chooser) complete(row []float32, m menu) (pulls []float64) {
	out := c.forward(nn.Pass{Jobs: 1}, m)
	var bad, losing, loss, entropy float64
	for i, drop := range m.drops {
		chosen := float64(out.Row(i)[attraction])
		pulls = append(pulls, chosen*float64(out.Row(i)[fault]))
		bad, losing, loss = bad+pulls[i], losing+chosen*oneIf(drop >= losingDrop), loss+chosen*float64(drop)
		entropy += chosen * surprise(chosen)
	}
	values := []float32{float32(100 * bad), float32(100 * losing), float32(loss), float32(math.Exp(entropy))}
	copy(row[len(row)-len(values):], values)
	return pulls
}

// measure returns a batch's mean loss and the share of it whose likeliest move was
// played, both by weight, and in training passes the gradient back.
func (c *chooser) measure(batch []*sample, pass nn.Pass) (loss, accuracy float64) {
	menus, total := make([]menu, len(batch)), 0.0
	for i, s := range batch {
		menus[i], total = s.menu, total+s.weight
	}
	out, from := c.forward(pass, menus...), 0
	for _, s := range batch {
		moves, share := out.Slice(from, from+len(s.menu.drops)), s.weight/total
		chosen, faulty := moves.Row(s.played)[attraction], float64(moves.Row(s.played)[fault])
		loss += share * (surprise(float64(chosen)) + surprise(1-math.Abs(oneIf(s.isError)-faulty)))
		likeliest := true
		for i := range moves.Rows {
			row := moves.Row(i)
			likeliest = likeliest && row[attraction] <= chosen
			row[attraction], row[fault] = float32(share*(float64(row[attraction])-oneIf(i == s.played))), 0
		}
		moves.Row(s.played)[fault] = float32(share * (faulty - oneIf(s.isError)))
		accuracy, from = accuracy+share*oneIf(likeliest), from+moves.Rows
	}
	if pass.Training {
		c.layers.Backward(out, pass)
	}
	return loss, accuracy
}

// trainChooser learns from the moves that people played, at their true frequencies.
func trainChooser(ctx context.Context, d *data, o Options) (*chooser, []nn.Epoch, error) {
	c := newChooser(rand.New(rand.NewPCG(o.Seed, 0)))
	task := batchTask(d, choiceBatch, c.layers.Params(), c.measure)
	epochs, err := nn.Fit(ctx, task, nn.Options{
		Epochs: choiceEpochs, Schedule: nn.Cosine(0.006, choiceEpochs), Decay: 0.1, Seed: o.Seed, Jobs: 1, Progress: o.stage("choice model", "batches"),
	})
	return c, epochs, err
}

func sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

func surprise(probability float64) float64 { return -math.Log(max(probability, 1e-12)) }
