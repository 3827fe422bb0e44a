package ordering

import (
	"cmp"
	"errors"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// Samples holds the moves of some nodes. A sample is positive if its move raises alpha.
type Samples struct {
	*pruning.Samples
	// Nodes lists the nodes in which some move does.
	Nodes []Span
}

// Span is the samples of one node, from First up to End.
type Span struct{ First, End int }

// ByNode groups the samples of an ordering, whose first input is 1 where a node begins.
func ByNode(samples *pruning.Samples) (Samples, error) {
	if schema := &samples.Schema; !schema.Kind.Orders() {
		return Samples{}, errors.New("the samples are of pruning decisions, not of move orders")
	} else if len(schema.Inputs) == 0 || schema.Inputs[byFirst].Categories != 2 {
		return Samples{}, errors.New("the samples do not say where each node begins")
	}
	s, node, positive := Samples{Samples: samples}, Span{}, false
	for i := range samples.Len() {
		positive, node.End = positive || samples.At(i).Positive, i+1
		if node.End < samples.Len() && samples.At(node.End).Bins[byFirst] == 0 {
			continue
		}
		if positive {
			s.Nodes = append(s.Nodes, node)
		}
		node, positive = Span{First: node.End}, false
	}
	return s, nil
}

// Recorder gathers samples. At a node that it Draws, the search tries every quiet move.
type Recorder struct {
	pruning.Sampler
	board *geometry
	kinds int
}

// NewRecorder returns a recorder for searches under an evaluation. Audit is as in pruning.RecorderOptions.
func NewRecorder(game *games.Game, evaluation games.Evaluation, audit float64) (*Recorder, error) {
	schema := Schema(game)
	schema.Evaluator, schema.Fingerprint = evaluation.Name, pruning.Fingerprint(evaluation)
	sampler, err := pruning.NewSampler(schema, cmp.Or(audit, 0.08))
	if err != nil {
		return nil, err
	}
	return &Recorder{sampler, newGeometry(game), len(game.Kinds)}, nil
}

// Record adds the samples of an audited node, leaving out the moves for which
// raises has no answer. A node in which all moves or none succeed teaches nothing.
func (r *Recorder) Record(n *pruning.Node, q *Quiets, raises map[games.Move]bool) {
	positives := 0
	for _, positive := range raises {
		positives += int(bit(positive))
	}
	if positives == 0 || positives == len(raises) {
		return
	}
	q.node.look(r.board, n, q)
	first := true
	for i, m := range q.Moves {
		if positive, searched := raises[m]; searched {
			bins := q.node.read(r.kinds, q, i)
			bins[byFirst], first = bit(first), false
			r.Add(pruning.Sample{Decision: pruning.Prune, Positive: positive, Weight: 1, Bins: bins[:]})
		}
	}
}
