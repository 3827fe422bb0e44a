package pruning

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/sentei/sentei/games"
)

// byteSlots pads a table, so that any byte may index it. The padding is never read,
// and takes no room in the cache.
const byteSlots = 256

// offsetSlots is the stride that fits an arrival and an offset into one byte.
const offsetSlots = byteSlots / arrivals

// scorer is a model of Order, laid out so that no index needs a bounds check.
type scorer struct {
	source *Model
	board  *geometry
	// movers is indexed by the kind, plus games.MaxKinds for a drop.
	movers    [2 * games.MaxKinds]*moverTables
	situation [situations][games.Sketches]int16
	past      [3][pastSlots]int16
}

const secondsView = 2 * games.MaxKinds

type moverTables struct {
	phase                  [games.Phases]int16
	sketch, square, origin [byteSlots]int16
	enemyKing              [arrivals * offsetSlots]int16
	ownKing, reply         [byteSlots]int16
	// ahead is indexed by games.Piece, plus secondsView if the second player moves.
	ahead [byteSlots]int16
}

func newScorer(game *games.Game, model *Model) (*scorer, error) {
	schema := orderSchema(game)
	if err := model.Check(); err != nil {
		return nil, fmt.Errorf("the ordering is not sound: %w", err)
	}
	if model.Game != game.Name {
		return nil, fmt.Errorf("the ordering is for %s, not %s", model.Game, game.Name)
	}
	if model.Preset != Order {
		return nil, errors.New("the ordering is a model of another kind")
	}
	// A table that the model lacks stays zero.
	var tables [orderFeatures][]int16
	for i, feature := range model.Features {
		known := slices.IndexFunc(schema.Features, func(f Feature) bool { return slices.Equal(f.Inputs, feature.Inputs) })
		differs := func(name string) bool {
			named := func(in Input) bool { return in.Name == name }
			return !reflect.DeepEqual(model.Inputs[slices.IndexFunc(model.Inputs, named)], schema.Inputs[slices.IndexFunc(schema.Inputs, named)])
		}
		if known < 0 || tables[known] != nil || slices.ContainsFunc(feature.Inputs, differs) {
			return nil, fmt.Errorf("the ordering has the feature %q, which this Sentei cannot score; train it again", feature.Name)
		}
		for _, entry := range model.Weights[i] {
			tables[known] = append(tables[known], entry[Prune])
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
		t := new(moverTables)
		s.movers[mover%kinds+mover/kinds*games.MaxKinds] = t
		row(t.sketch[:], forSketch, mover, games.Sketches)
		row(t.square[:], forSquare, mover, squares)
		row(t.origin[:], forOrigin, mover, squares+1)
		row(t.ownKing[:], forOwnKing, mover, offsets)
		row(t.reply[:], forReply, mover, offsets)
		row(t.ahead[:], forAhead, 2*mover, kinds)
		row(t.ahead[games.MaxKinds:], forAhead, 2*mover+1, kinds)
		// The second player sees the owners swapped, but not an empty square or the edge.
		t.ahead[secondsView], t.ahead[secondsView+offBoard] = t.ahead[0], t.ahead[offBoard]
		copy(t.ahead[secondsView+1:], t.ahead[offBoard+1:][:kinds-1])
		copy(t.ahead[secondsView+offBoard+1:], t.ahead[1:kinds])
		for arrival := range arrivals {
			row(t.enemyKing[arrival*offsetSlots:], forEnemyKing, mover*arrivals+arrival, offsets)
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
			row(s.past[table][pastSlot(int16(entry)):], forRoute+table, int(Input{Edges: pastEdges}.Bin(float64(entry))), 1)
		}
	}
}

func pastSlot(entry int16) uint16 { return uint16(entry) / pastStep }

func (s *scorer) score(n *Node, q *Quiets, keys []int32) {
	v := &q.vantage
	v.look(s.board, n, q)
	v.weights = s.situation[v.situation]
	s.rate(q, keys[:len(q.Moves)])
}

// ratePortable adds up each move's tables. Model.Check has ruled out an overflow.
func (s *scorer) ratePortable(q *Quiets, keys []int32) {
	v := &q.vantage
	for i, m := range q.Moves {
		t := s.movers[(uint8(m.Piece())|games.MaxKinds*bit(m.IsDrop()))%(2*games.MaxKinds)]
		to, sketch, past := m.To(), uint8(q.sketches[i%games.MaxMoves]%games.Sketches), &q.Past[i%games.MaxMoves]
		sum := t.sketch[sketch] + v.weights[sketch] + t.phase[v.phase%games.Phases] +
			t.square[v.squares[to]] + t.origin[v.squares[m.From()]] +
			t.enemyKing[sketch*offsetSlots+v.enemyKing[to]] + t.ownKing[v.ownKing[to]] + t.reply[v.reply[to]] +
			t.ahead[uint8(v.board[v.ahead[to]%squareSlots])+v.view] +
			s.past[0][pastSlot(past[0])] + s.past[1][pastSlot(past[1])] + s.past[2][pastSlot(past[2])]
		keys[i] = int32(sum)<<IndexBits | int32(i)
	}
}

// Orders reports whether a model ranks the quiet moves of a node.
func (p *Policy) Orders(n *Node) bool { return p.orders && !n.InCheck }

// IndexBits is the width of a move's index within its key.
const IndexBits = 10

// Score gives each quiet move of a node that Orders a key: its logit, in units of
// 1/Scale, above its index.
func (p *Policy) Score(n *Node, q *Quiets, keys []int32) { p.scorer.score(n, q, keys) }

// AuditsOrder reports whether to search all the quiet moves that a node is about
// to try, and tell RecordOrder which of them raise alpha.
func (p *Policy) AuditsOrder(n *Node) bool {
	return p.recorder != nil && p.recorder.reader.preset == Order && !n.InCheck && n.Depth <= maxDepth && p.recorder.draws(n)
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
	v := &q.vantage
	v.look(&r.reader.board, n, q)
	first := true
	for i, m := range q.Moves {
		if positive, searched := raises[m]; searched {
			bins := v.read(r.reader.kindCount, q, i)
			bins[byFirst], first = bit(first), false
			r.samples.Add(Sample{Game: r.game, Decision: Prune, Positive: positive, Weight: 1, Bins: bins[:]})
		}
	}
}
