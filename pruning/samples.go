package pruning

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Sample is one decision, and what a full search said of it.
type Sample struct {
	// Game numbers the game that the position came from. Samples of one game
	// are alike, so validation keeps them together.
	Game     uint32
	Decision Decision
	// Positive means that acting on the decision would have been wrong.
	Positive bool
	// Weight is the number of decisions that the sample stands for, at least 1.
	Weight uint8
	// Bins holds a bin for each input of the schema. It is 0 for inputs that
	// are not known when the decision is made.
	Bins []uint8

	// Cost is what the search of a single move took, and Rules are those of the
	// hand preset that would have skipped it. They measure a model and are no
	// inputs to it. Both are 0 for the decisions that skip several moves.
	Cost  Cost
	Rules Rules
}

// Cost is a number of nodes on a logarithmic scale, good to about 4%.
type Cost uint8

// costSteps is the number of costs in a doubling.
const costSteps = 8

// CostOf returns the cost that is nearest to a number of nodes.
func CostOf(nodes uint64) Cost {
	if nodes == 0 {
		return 0
	}
	return Cost(min(1+math.Round(costSteps*math.Log2(float64(nodes))), math.MaxUint8))
}

// Nodes returns the number of nodes that the cost stands for.
func (c Cost) Nodes() float64 {
	if c == 0 {
		return 0
	}
	return math.Exp2(float64(c-1) / costSteps)
}

// Samples is a list of samples, packed to a few bytes more than their bins.
type Samples struct {
	// Schema's inputs must not change once there are samples.
	Schema Schema

	rows []byte
	// weights is nil unless SetWeights has replaced those in the rows.
	weights []float32
}

// A row is the game (4 bytes), decision and label, weight, cost, rules, then the bins.
const (
	labelColumn  = 4
	weightColumn = 5
	costColumn   = 6
	rulesColumn  = 7
	binsColumn   = 8
	positiveBit  = 0x80
)

func (s *Samples) width() int { return binsColumn + len(s.Schema.Inputs) }

// Len returns the number of samples.
func (s *Samples) Len() int { return len(s.rows) / s.width() }

// At returns sample i. Its bins are shared with the list, and read-only.
func (s *Samples) At(i int) Sample {
	width := s.width()
	row := s.rows[i*width : (i+1)*width : (i+1)*width]
	return Sample{
		Game:     binary.LittleEndian.Uint32(row),
		Decision: Decision(row[labelColumn] &^ positiveBit),
		Positive: row[labelColumn]&positiveBit != 0,
		Weight:   row[weightColumn],
		Bins:     row[binsColumn:],
		Cost:     Cost(row[costColumn]),
		Rules:    Rules(row[rulesColumn]),
	}
}

// Add appends a copy of a sample, which must have a bin for each input.
func (s *Samples) Add(sample Sample) {
	label := uint8(sample.Decision)
	if sample.Positive {
		label |= positiveBit
	}
	s.rows = binary.LittleEndian.AppendUint32(s.rows, sample.Game)
	s.rows = append(s.rows, label, sample.Weight, uint8(sample.Cost), uint8(sample.Rules))
	s.rows = append(s.rows, sample.Bins[:len(s.Schema.Inputs)]...)
}

// Merge appends other's samples, or says why the two cannot be trained on
// together. Games of the same number count as one game.
func (s *Samples) Merge(other *Samples) error {
	ours, theirs := &s.Schema, &other.Schema
	switch {
	case s.weights != nil || other.weights != nil:
		return errors.New("samples with weights of their own cannot be joined or stored")
	case ours.Game != theirs.Game:
		return fmt.Errorf("samples of %s cannot join samples of %s", theirs.Game, ours.Game)
	case ours.Kind != theirs.Kind:
		return fmt.Errorf("%s samples cannot join %s samples", theirs.Kind, ours.Kind)
	case ours.Fingerprint != theirs.Fingerprint:
		return errors.New("the samples were recorded under different evaluators")
	case !bytes.Equal(ours.Ordering, theirs.Ordering):
		return errors.New("the samples were recorded under different move orderings")
	case !slices.EqualFunc(ours.Inputs, theirs.Inputs, Input.equal):
		return errors.New("the samples have different inputs or bins")
	}
	s.rows = append(s.rows, other.rows...)
	return nil
}

// Check verifies samples that were built in memory, as ReadSamples does those of a file.
func (s *Samples) Check() error { return s.check(0) }

// check verifies the samples from first on, so that none indexes past a table.
func (s *Samples) check(first int) error {
	bins := make([]int, len(s.Schema.Inputs))
	for i, input := range s.Schema.Inputs {
		bins[i] = input.Bins()
	}
	for i := first; i < s.Len(); i++ {
		sample := s.At(i)
		if sample.Decision >= Decisions || sample.Rules > AllRules || sample.Weight == 0 {
			return fmt.Errorf("sample %d has an unknown decision or rule, or no weight", i+1)
		}
		for input, bin := range sample.Bins {
			if int(bin) >= bins[input] {
				return fmt.Errorf("sample %d has no valid %s", i+1, s.Schema.Inputs[input].Name)
			}
		}
	}
	return nil
}
