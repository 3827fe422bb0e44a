package policy

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// offsetSlots pads the tables by offset, so that a masked index fits.
const offsetSlots = 64

// scorer is a model of Order, laid out so that no index needs a bounds check.
type scorer struct {
	source *pruning.Model
	board  *geometry
	// movers is indexed by the kind, plus games.MaxKinds for a drop.
	movers    [2 * games.MaxKinds]moverTables
	situation [situations][games.Sketches]int16
	past      [3][2 * HistoryLimit / pastStep * 2]int16
}

type moverTables struct {
	sketch                           [games.Sketches]int16
	square, origin                   [squareSlots]int16
	enemyKing                        [4][offsetSlots]int16
	ownKing, leftKing, reply, sequel [offsetSlots]int16
	// ahead is indexed by games.Piece.
	ahead [2 * games.MaxKinds]int16
	phase [games.Phases]int16
}

func newScorer(game *games.Game, model *pruning.Model) (*scorer, error) {
	schema := orderSchema(game)
	if err := model.Check(); err != nil {
		return nil, fmt.Errorf("the ordering is not sound: %w", err)
	}
	if model.Game != game.Name {
		return nil, fmt.Errorf("the ordering is for %s, not %s", model.Game, game.Name)
	}
	if model.Preset != pruning.Order {
		return nil, errors.New("the ordering is a model of another kind")
	}
	// A table that the model lacks stays zero.
	var tables [orderFeatures][]int16
	for i, feature := range model.Features {
		known := slices.IndexFunc(schema.Features, func(f pruning.Feature) bool { return slices.Equal(f.Inputs, feature.Inputs) })
		differs := func(name string) bool {
			named := func(in pruning.Input) bool { return in.Name == name }
			return !reflect.DeepEqual(model.Inputs[slices.IndexFunc(model.Inputs, named)], schema.Inputs[slices.IndexFunc(schema.Inputs, named)])
		}
		if known < 0 || tables[known] != nil || slices.ContainsFunc(feature.Inputs, differs) {
			return nil, fmt.Errorf("the ordering has the feature %q, which this Sentei cannot score", feature.Name)
		}
		for _, entry := range model.Weights[i] {
			tables[known] = append(tables[known], entry[pruning.Prune])
		}
	}
	board := newGeometry(game)
	s := &scorer{source: model, board: &board}
	s.layOut(len(game.Kinds), game.Squares(), &tables)
	return s, nil
}

func (s *scorer) layOut(kinds, squares int, tables *[orderFeatures][]int16) {
	row := func(to []int16, feature, index, width int) {
		if tables[feature] != nil {
			copy(to, tables[feature][index*width:][:width])
		}
	}
	for mover := range 2 * kinds {
		t := &s.movers[mover%kinds+mover/kinds*games.MaxKinds]
		row(t.sketch[:], forSketch, mover, games.Sketches)
		row(t.square[:], forSquare, mover, squares)
		row(t.origin[:], forOrigin, mover, squares+1)
		row(t.ownKing[:], forOwnKing, mover, offsets)
		row(t.leftKing[:], forLeftKing, mover, offsets)
		row(t.reply[:], forReply, mover, offsets)
		row(t.sequel[:], forSequel, mover, offsets)
		row(t.ahead[:], forAhead, 2*mover, kinds)
		row(t.ahead[games.MaxKinds:], forAhead, 2*mover+1, kinds)
		for arrival := range t.enemyKing {
			row(t.enemyKing[arrival][:], forEnemyKing, mover*len(t.enemyKing)+arrival, offsets)
		}
		for phase := range t.phase {
			row(t.phase[phase:], forPhase, phase*2*kinds+mover, 1)
		}
	}
	for situation := range s.situation {
		row(s.situation[situation][:], forSituation, situation, games.Sketches)
	}
	for table := range s.past {
		for entry := -HistoryLimit; entry <= HistoryLimit; entry += pastStep {
			row(s.past[table][pastSlot(int16(entry)):], forRoute+table, int(pruning.Input{Edges: pastEdges}.Bin(float64(entry))), 1)
		}
	}
}

func pastSlot(entry int16) uint16 { return uint16(entry) / pastStep }

func (s *scorer) score(n *Node, q *Quiets, scores []int32) {
	var v vantage
	v.look(s.board, n, q)
	situation := &s.situation[v.situation]
	for i, m := range q.Moves {
		t := &s.movers[(uint8(m.Piece())|games.MaxKinds*bit(m.IsDrop()))%(2*games.MaxKinds)]
		from, to, sketch, past := m.From(), m.To(), q.sketches[i%games.MaxMoves]%games.Sketches, &q.Past[i%games.MaxMoves]
		// Model.Check has ruled out an overflow.
		scores[i] = int32(t.sketch[sketch] + situation[sketch] + t.phase[v.phase%games.Phases] +
			t.square[v.squares[to]%squareSlots] + t.origin[v.squares[from]%squareSlots] +
			t.enemyKing[sketch&3][v.enemyKing[to]%offsetSlots] + t.ownKing[v.ownKing[to]%offsetSlots] +
			t.leftKing[v.ownKing[from]%offsetSlots] + t.reply[v.reply[to]%offsetSlots] +
			t.sequel[v.sequel[to]%offsetSlots] + t.ahead[v.pieceAhead(to)%(2*games.MaxKinds)] +
			s.past[0][pastSlot(past[0])] + s.past[1][pastSlot(past[1])] + s.past[2][pastSlot(past[2])])
	}
}

// Orders reports whether a model ranks the quiet moves of a node.
func (p *Policy) Orders(n *Node) bool { return p.orders && !n.InCheck }

// Score gives each quiet move of a node that Orders its logit, in units of 1/Scale.
func (p *Policy) Score(n *Node, q *Quiets, scores []int32) { p.scorer.score(n, q, scores) }

// AuditsOrder reports whether to search all the quiet moves that a node is about
// to try, and tell RecordOrder which of them raise alpha.
func (p *Policy) AuditsOrder(n *Node) bool {
	return p.recorder != nil && p.recorder.reader.preset == pruning.Order && !n.InCheck && n.Depth <= maxDepth && p.recorder.draws(n)
}

// RecordOrder adds the samples of an audited node, leaving out the moves for which
// raises has no answer. A node in which all moves or none succeed teaches nothing.
func (p *Policy) RecordOrder(n *Node, q *Quiets, raises map[games.Move]bool) {
	r, positives := p.recorder, 0
	for _, positive := range raises {
		positives += int(bit(positive))
	}
	if positives == 0 || positives == len(raises) {
		return
	}
	var v vantage
	v.look(&r.reader.board, n, q)
	first := true
	for i, m := range q.Moves {
		if positive, searched := raises[m]; searched {
			bins := v.read(r.reader.kindCount, q, i)
			bins[byFirst], first = bit(first), false
			r.samples.Add(pruning.Sample{Game: r.game, Decision: pruning.Prune, Positive: positive, Weight: 1, Bins: bins[:]})
		}
	}
}
