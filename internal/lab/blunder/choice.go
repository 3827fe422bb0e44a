package blunder

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/sentei/sentei/internal/lab/nn"
)

// The choice model is a small network that gives each legal move two numbers: how
// much it attracts a person, and the log-odds that it is an error if a person
// chooses it. Together they give the chance of an error.
const (
	attraction = iota
	fault
	choiceOutputs

	// choiceWidth is that of a new model's first layer. A stored one may be narrower.
	choiceWidth = 128
	// riskWeight is what the chance of an error counts in the loss, beside the two numbers.
	riskWeight = 2
)

// chooser runs the choice model. One thread owns it.
type chooser struct {
	layers nn.Stack
	inputs nn.Matrix
}

// newChooser returns random weights, or zeros if random is nil.
func newChooser(number, width int, random *rand.Rand) *chooser {
	name := func(layer int) string { return fmt.Sprintf("choice%d.%d", number, layer) }
	first := nn.NewDense(name(1), moveInputs, width, random)
	first.First = true
	return &chooser{layers: nn.Stack{
		first, &nn.ReLU{}, nn.NewDense(name(2), width, width/2, random), &nn.ReLU{},
		nn.NewDense(name(3), width/2, choiceOutputs, random),
	}}
}

func (c *chooser) load(menus []menu) *nn.Matrix {
	rows := 0
	for _, m := range menus {
		rows += len(m.inputs)
	}
	rest := c.inputs.Resize(rows, moveInputs).Zero().Data
	for _, m := range menus {
		seen := ownInputs
		if m.informed {
			seen = moveInputs
		}
		for i := range m.inputs {
			for j, value := range m.inputs[i][:seen] {
				rest[j] = float32(value) / inputUnit
			}
			rest = rest[moveInputs:]
		}
	}
	return &c.inputs
}

// forward returns a row for each move of the menus, with the attractions turned
// into the chances of being chosen, and the faults into chances too.
func (c *chooser) forward(pass nn.Pass, menus ...menu) *nn.Matrix {
	out, from := c.layers.Forward(c.load(menus), pass), 0
	for _, m := range menus {
		moves := out.Slice(from, from+len(m.inputs))
		greatest, sum := float32(-math.MaxFloat32), float32(0)
		for i := range moves.Rows {
			greatest = max(greatest, moves.Row(i)[attraction])
		}
		for i := range moves.Rows {
			row := moves.Row(i)
			row[attraction] = float32(math.Exp(float64(row[attraction] - greatest)))
			row[fault] = float32(sigmoid(float64(row[fault])))
			sum += row[attraction]
		}
		for i := range moves.Rows {
			moves.Row(i)[attraction] /= sum
		}
		from += moves.Rows
	}
	return out
}

// measure returns a batch's mean loss and the share of it whose likeliest move was
// played, both by weight, and in training passes the gradient back.
func (c *chooser) measure(batch []*sample, pass nn.Pass) (loss, accuracy float64) {
	menus, total := make([]menu, len(batch)), 0.0
	for i, s := range batch {
		menus[i], total = s.menu, total+s.weight
		// One network learns to do with the engine's scores, and without.
		menus[i].informed = pass.Training && pass.Random.IntN(2) == 0
	}
	out, from := c.forward(pass, menus...), 0
	for _, s := range batch {
		moves, share := out.Slice(from, from+len(s.menu.drops)), s.weight/total
		chosen, faulty := moves.Row(s.played)[attraction], float64(moves.Row(s.played)[fault])
		loss += share * (surprise(float64(chosen)) + surprise(1-math.Abs(oneIf(s.isError)-faulty)))
		likeliest, risk := true, 0.0
		for i := range moves.Rows {
			row := moves.Row(i)
			likeliest, risk = likeliest && row[attraction] <= chosen, risk+float64(row[attraction]*row[fault])
		}
		loss += share * riskWeight * surprise(1-math.Abs(oneIf(s.isError)-risk))
		byRisk := riskWeight * (risk - oneIf(s.isError)) / max(risk*(1-risk), 1e-6)
		for i := range moves.Rows {
			row := moves.Row(i)
			p, e, played := float64(row[attraction]), float64(row[fault]), oneIf(i == s.played)
			row[attraction] = float32(share * (p - played + byRisk*p*(e-risk)))
			row[fault] = float32(share * (played*(e-oneIf(s.isError)) + byRisk*p*e*(1-e)))
		}
		accuracy, from = accuracy+share*oneIf(likeliest), from+moves.Rows
	}
	if pass.Training {
		c.layers.Backward(out, pass)
	}
	return loss, accuracy
}

func sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

func surprise(probability float64) float64 { return -math.Log(max(probability, 1e-12)) }
