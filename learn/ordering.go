package learn

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// Ordering measures a model that ranks quiet moves, at the held-out nodes in which
// some of them raise alpha and some do not.
type Ordering struct {
	Nodes int `json:"nodes"`
	// First is the share of nodes whose first move raises alpha.
	First float64 `json:"first"`
	// Chance is what First would be under a random order.
	Chance float64 `json:"chance"`
	// Tries is the mean number of moves up to the first that does, of Moves.
	Tries float64 `json:"tries"`
	Moves float64 `json:"moves"`
	// LogLoss is the mean of −ln(probability of the moves that raise alpha).
	LogLoss float64 `json:"log_loss"`
}

const (
	orderEpochs = 5
	// orderRate is AdaGrad's first step, and orderDamping the squared gradient
	// that every weight starts with, which keeps rare ones from leaping.
	orderRate, orderDamping = 0.15, 0.5
)

// ranking is multinomial logistic regression over the moves of each node.
type ranking struct {
	*trainer
	// starts holds where each feature's table begins in weights.
	starts  []int
	weights []float64
	// These describe the node last scored: each move's entries, logit, and share
	// of the softmax; then the log of the normaliser, and the positives' share.
	entries        []int32
	logits, shares []float64
	logSum, found  float64
}

// TrainOrdering fits a move ordering, which maximises the probability that the move drawn by a
// softmax over each node's logits raises alpha. A sample counts as many moves as it weighs. The logits
// are shifted so that they are, on average, log-probabilities. The result's tables are for
// ordering.New, or for a player's model.
func TrainOrdering(ctx context.Context, samples *pruning.Samples, o Options) (*pruning.Model, Report, error) {
	t, err := newTrainer(samples, o)
	if err != nil {
		return nil, Report{}, err
	}
	byNode, err := ordering.ByNode(samples)
	if err != nil {
		return nil, Report{}, err
	}
	nodesOf := func(games map[uint32]bool) []ordering.Span {
		return slices.DeleteFunc(slices.Clone(byNode.Nodes), func(node ordering.Span) bool {
			return !games[samples.At(node.First).Game]
		})
	}
	training, measured := nodesOf(setOf(t.split.training)), nodesOf(t.split.measured)
	if len(training) == 0 || len(measured) == 0 {
		return nil, Report{}, errors.New("the training games and the held-out games each need a node with a label of 1")
	}
	if err := t.trainOrdering(ctx, training, measured); err != nil {
		return nil, Report{}, fmt.Errorf("train the ordering: %w", err)
	}
	if t.Curves {
		t.report.Curves = &Curves{Usage: t.usage}
	}
	return t.finish()
}

func (t *trainer) trainOrdering(ctx context.Context, training, measured []ordering.Span) error {
	const d = pruning.Prune
	r := ranking{trainer: t}
	for _, layout := range t.layouts {
		r.starts = append(r.starts, len(r.weights))
		r.weights = append(r.weights, make([]float64, layout.Size)...)
	}
	if err := r.fit(ctx, training); err != nil {
		return err
	}
	shift, usage := 0.0, make([]float32, len(r.weights))
	for _, node := range training {
		r.score(node)
		for _, entry := range r.entries {
			usage[entry]++
		}
		shift += r.logSum / float64(len(training))
	}
	exact := make(tables, len(t.layouts))
	for i, layout := range t.layouts {
		exact[i] = r.weights[r.starts[i]:][:layout.Size]
		t.usage[d] = append(t.usage[d], usage[r.starts[i]:][:layout.Size])
	}
	for entry := range exact[0] {
		exact[0][entry] -= shift
	}
	if exact.quantise(t.model.Weights, d) {
		t.report.warn("the largest weights were clipped to fit 16 bits; a stronger L2 penalty avoids that")
	}
	r.measure(measured)
	return nil
}

func (r *ranking) score(node ordering.Span) {
	r.entries, r.logits, r.shares = r.entries[:0], r.logits[:0], r.shares[:0]
	for i := node.First; i < node.End; i++ {
		bins, logit := r.samples.At(i).Bins, 0.0
		for feature := range r.layouts {
			entry := r.starts[feature] + r.layouts[feature].Index(bins)
			r.entries, logit = append(r.entries, int32(entry)), logit+r.weights[entry]
		}
		r.logits = append(r.logits, logit)
	}
	top, sum := slices.Max(r.logits), 0.0
	for i, logit := range r.logits {
		share := r.samples.Weight(node.First+i) * math.Exp(logit-top)
		r.shares, sum = append(r.shares, share), sum+share
	}
	r.logSum, r.found = top+math.Log(sum), math.SmallestNonzeroFloat32
	for i := range r.shares {
		if r.shares[i] /= sum; r.samples.At(node.First + i).Positive {
			r.found += r.shares[i]
		}
	}
}

// fit runs AdaGrad, a node at a time. The penalty is paid once in each epoch.
func (r *ranking) fit(ctx context.Context, nodes []ordering.Span) error {
	random := rand.New(rand.NewPCG(r.Seed, 0))
	gradient, squares := make([]float64, len(r.weights)), slices.Repeat([]float64{orderDamping}, len(r.weights))
	const checkEvery, penaltiesPerEpoch = 1024, 16
	steps := orderEpochs * len(nodes)
	for step := range steps {
		at, rate := step%len(nodes), orderRate*(1-float64(step)/float64(steps))
		if at == 0 {
			random.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
		}
		if at%checkEvery == 0 {
			if r.progress(r.samples.Len() / 100 * (100 * step / steps)); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		if at%(len(nodes)/penaltiesPerEpoch+1) == 0 {
			for i := range r.weights {
				r.weights[i] /= 1 + rate*r.L2/penaltiesPerEpoch/math.Sqrt(squares[i])
			}
		}
		r.score(nodes[at])
		for i, slope := range r.shares {
			if r.samples.At(nodes[at].First + i).Positive {
				slope -= slope / r.found
			}
			for _, entry := range r.entries[i*len(r.layouts):][:len(r.layouts)] {
				gradient[entry] += slope
			}
		}
		for _, entry := range r.entries {
			if g := gradient[entry]; g != 0 {
				squares[entry] += g * g
				r.weights[entry] -= rate * g / math.Sqrt(squares[entry])
				gradient[entry] = 0
			}
		}
	}
	return nil
}

// anyOrderDoes reports whether all of a node's moves raise alpha.
func (r *ranking) anyOrderDoes(node ordering.Span) bool {
	for i := node.First; i < node.End; i++ {
		if !r.samples.At(i).Positive {
			return false
		}
	}
	return true
}

func (r *ranking) measure(nodes []ordering.Span) {
	nodes = slices.DeleteFunc(slices.Clone(nodes), r.anyOrderDoes)
	o, each := &Ordering{Nodes: len(nodes)}, 1/float64(max(len(nodes), 1))
	for _, node := range nodes {
		r.score(node)
		top, best := slices.Max(r.logits), math.Inf(-1)
		var moves, positives float64
		for i, logit := range r.logits {
			positive, weight := r.samples.At(node.First+i).Positive, r.samples.Weight(node.First+i)
			if moves += weight; positive {
				best, positives = max(best, logit), positives+weight
			}
			r.singleMoves.add(math.Round(logit*pruning.Scale)/pruning.Scale, logit < top, positive, weight)
		}
		o.Moves += each * moves
		o.Chance += each * positives / moves
		// Among equal logits, a move that succeeds is taken to come in the middle.
		var above, level, found float64
		for i, logit := range r.logits {
			switch weight := r.samples.Weight(node.First + i); {
			case logit > best:
				above += weight
			case logit == best && r.samples.At(node.First+i).Positive:
				level, found = level+weight, found+weight
			case logit == best:
				level += weight
			}
		}
		if above == 0 {
			o.First += each * found / level
		}
		o.Tries += each * (above + (level+1)/(found+1))
		o.LogLoss -= each * math.Log(r.found)
		r.report.Measured += len(r.logits)
	}
	r.report.Ordering = o
}
