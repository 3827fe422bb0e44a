package chess

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

// trace notes which weights an evaluation has used.
type trace struct {
	uses  [512]use
	count int
	// places finds a pair's middlegame half among the tables' weights.
	places map[*pair]int32
}

type use struct {
	weight *pair
	times  int
	owner  side
}

// fittable lists the weights that training changes, in their stored order.
func (w *weights) fittable() (pairs []*pair, dangers []*int) {
	pairs = []*pair{
		&w.doubled, &w.isolated, &w.backward, &w.unstoppable, &w.bishopPair, &w.bishopPawn, &w.outpost,
		&w.openFile, &w.halfOpenFile, &w.pawnThreat, &w.officerThreat, &w.hanging, &w.tempo,
	}
	tables := [][]pair{
		w.material[:], w.connected[:], w.passed[:], w.freePasser[:], w.passerOwnKing[:], w.passerEnemyKing[:],
		w.shield[:], w.storm[:],
	}
	for k := pawn; k <= king; k++ {
		tables = append(tables, w.squares[k][:], w.nearOwnKing[k][:], w.nearEnemyKing[k][:])
	}
	for k := knight; k <= queen; k++ {
		tables = append(tables, w.mobility[k][:])
		dangers = append(dangers, &w.zoneAttack[k], &w.safeCheck[k])
	}
	for _, table := range tables {
		for i := range table {
			pairs = append(pairs, &table[i])
		}
	}
	return pairs, dangers
}

// Tables implements evalnet.Evaluator.
func (e *evaluator) Tables() (tables []int16) {
	pairs, dangers := e.fittable()
	for _, weight := range dangers {
		tables = append(tables, int16(*weight))
	}
	for _, weight := range pairs {
		tables = append(tables, int16(weight.middle()), int16(weight.end()))
	}
	return tables
}

// With implements evalnet.Evaluator.
func (e *evaluator) With(tables []int16, network *evalnet.Network) func() games.Evaluator {
	w := e.weights
	pairs, dangers := w.fittable()
	for _, weight := range dangers {
		*weight, tables = int(tables[0]), tables[1:]
	}
	for _, weight := range pairs {
		*weight, tables = both(int(tables[0]), int(tables[1])), tables[2:]
	}
	if network == nil {
		return func() games.Evaluator { return newEvaluator(&w) }
	}
	layout := e.Layout(network.Shape)
	return func() games.Evaluator {
		return &networkEvaluator{newEvaluator(&w), evalnet.NewStack(network, layout), make([]uint16, 0, mostMotifs)}
	}
}

// Slopes implements evalnet.Evaluator.
func (e *evaluator) Slopes(generic games.Position, list []evalnet.Slope) []evalnet.Slope {
	p, t := generic.(*position), e.startTrace()
	total := scorer[tracing]{e}.sum(p)
	scorer[tracing]{e}.tracePlacement(p)

	// The blend and the dangers are not linear, so their slopes are measured.
	const nudge = 32
	slope := func(above, below pair, run int) float32 {
		return float32((e.blend(p, above)-e.blend(p, below))*int(sign(p.turn))) / float32(run)
	}
	middle := slope(total+both(nudge, 0), total-both(nudge, 0), 2*nudge)
	away := nudge * (1 | total.end()>>31) // from zero, where the blend changes sides
	end := slope(total+both(0, away), total, away)
	for _, u := range t.uses[:t.count] {
		place, times := t.places[u.weight], float32(u.times*int(sign(u.owner)))
		list = append(list, evalnet.Slope{Weight: place, Value: times * middle},
			evalnet.Slope{Weight: place + 1, Value: times * end})
	}
	for k := knight; k <= queen; k++ {
		for i, weight := range []*int{&e.zoneAttack[k], &e.safeCheck[k]} {
			*weight++
			if nudged := e.total(p); nudged != total {
				list = append(list, evalnet.Slope{Weight: int32(2*int(k-knight) + i), Value: slope(nudged, total, 1)})
			}
			*weight--
		}
	}
	return list
}

func (e *evaluator) startTrace() *trace {
	if e.trace == nil {
		e.trace = &trace{places: map[*pair]int32{}}
		pairs, dangers := e.fittable()
		for i, weight := range pairs {
			e.trace.places[weight] = int32(len(dangers) + 2*i)
		}
	}
	e.trace.count = 0
	return e.trace
}

// tracePlacement notes the weights that placement reads from its merged tables.
func (e scorer[M]) tracePlacement(p *position) {
	for b := p.occupied(); b != 0; b &= b - 1 {
		s := first(b)
		us, k := p.board[s].Side(), p.board[s].Kind()
		e.term(us, &e.squares[k][relative(us, s)], 1)
		if k != king {
			e.term(us, &e.material[k], 1)
			e.term(us, &e.nearOwnKing[k][distance[p.kingSquare(us)][s]], 1)
			e.term(us, &e.nearEnemyKing[k][distance[p.kingSquare(us^1)][s]], 1)
		}
	}
}
