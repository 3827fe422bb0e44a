// Package ordering is the learned move ordering. A [Model] gives each quiet move a logit, by adding
// one weight from each of its tables, and the search tries the highest first. A [Recorder] gathers the
// [Samples] that learn.TrainOrdering fits those tables to.
//
// Tables and samples are stored as package pruning stores its own, under the kind pruning.OrderingKind.
package ordering

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// byteSlots pads a table, so that any byte may index it. The padding is never read,
// and takes no room in the cache.
const byteSlots = 256

// offsetSlots is the stride that fits an arrival and an offset into one byte.
const offsetSlots = byteSlots / arrivals

// Model is a move ordering, laid out so that no index needs a bounds check. Threads may share one.
type Model struct {
	tables *pruning.Model
	board  *geometry
	// movers is indexed by the kind, plus games.MaxKinds for a drop.
	movers    [2 * games.MaxKinds]*moverTables
	situation [situations][games.Sketches]int16
	history   [3][historySlots]int16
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

// TablesOf returns the ordering in a model file: the whole of it, or the one that a pruning model
// was trained under. It returns nil if there is none.
func TablesOf(model *pruning.Model) (*pruning.Model, error) {
	switch {
	case model != nil && model.Kind.Orders():
		return model, nil
	case model == nil || model.Ordering == nil:
		return nil, nil
	}
	tables, err := pruning.ReadModel(model.Ordering)
	if err == nil && !tables.Kind.Orders() {
		err = errors.New("it is a model of another kind")
	}
	if err != nil {
		return nil, fmt.Errorf("the model's ordering: %w", err)
	}
	return tables, nil
}

// New lays out an ordering's tables for a game.
func New(game *games.Game, model *pruning.Model) (*Model, error) {
	if err := model.Check(); err != nil {
		return nil, fmt.Errorf("the ordering is not sound: %w", err)
	}
	if model.Game != game.Name || model.Kind != pruning.OrderingKind {
		return nil, fmt.Errorf("the model, of the kind %s for %s, is no ordering for %s",
			model.Kind, model.Game, game.Name)
	}
	schema := Schema(game)
	differs := func(name string) bool {
		return !reflect.DeepEqual(model.Inputs[model.InputIndex(name)], schema.Inputs[schema.InputIndex(name)])
	}
	// A table that the model lacks stays zero.
	var tables [featureCount][]int16
	for i, feature := range model.Features {
		known := slices.IndexFunc(schema.Features, func(f pruning.Feature) bool {
			return slices.Equal(f.Inputs, feature.Inputs)
		})
		if known < 0 || tables[known] != nil || slices.ContainsFunc(feature.Inputs, differs) {
			return nil, fmt.Errorf("the ordering has the feature %q, which this Sentei cannot score; train it again",
				feature.Name)
		}
		for _, entry := range model.Weights[i] {
			tables[known] = append(tables[known], entry[pruning.Prune])
		}
	}
	s := &Model{tables: model, board: newGeometry(game)}
	s.layOut(len(game.Kinds), game.Squares(), &tables)
	return s, nil
}

// MarshalBinary returns the ordering's file.
func (s *Model) MarshalBinary() ([]byte, error) { return s.tables.MarshalBinary() }

func (s *Model) layOut(kinds, squares int, tables *[featureCount][]int16) {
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
	for table := range s.history {
		for entry := -pruning.HistoryLimit; entry <= pruning.HistoryLimit; entry += historyStep {
			row(s.history[table][historySlot(int16(entry)):], forButterfly+table, int(historyBin(int16(entry))), 1)
		}
	}
}

func historySlot(entry int16) uint16 { return uint16(entry) / historyStep }

// IndexBits is the width of a move's index within its key.
const IndexBits = 10

// Score gives each quiet move a key: its logit, in units of 1/pruning.Scale, above its index.
// The node has been entered, and is not in check.
func (s *Model) Score(n *pruning.Node, q *Quiets, keys []int32) {
	v := &q.node
	v.look(s.board, n, q)
	v.weights = s.situation[v.situation]
	s.rate(q, keys[:len(q.Moves)])
}

// ratePortable adds up each move's tables. Model.Check has ruled out an overflow.
func (s *Model) ratePortable(q *Quiets, keys []int32) {
	v := &q.node
	for i, m := range q.Moves {
		t := s.movers[(uint8(m.Piece())|games.MaxKinds*bit(m.IsDrop()))%(2*games.MaxKinds)]
		to, sketch, h := m.To(), uint8(q.sketches[i%games.MaxMoves]%games.Sketches), &q.History[i%games.MaxMoves]
		sum := t.sketch[sketch] + v.weights[sketch] + t.phase[v.phase%games.Phases] +
			t.square[v.squares[to]] + t.origin[v.squares[m.From()]] +
			t.enemyKing[sketch*offsetSlots+v.enemyKing[to]] + t.ownKing[v.ownKing[to]] + t.reply[v.reply[to]] +
			t.ahead[uint8(v.board[v.ahead[to]%squareSlots])+v.view] +
			s.history[0][historySlot(h[0])] + s.history[1][historySlot(h[1])] + s.history[2][historySlot(h[2])]
		keys[i] = int32(sum)<<IndexBits | int32(i)
	}
}
