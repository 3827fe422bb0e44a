package search

import "github.com/sentei/sentei/games"

// tactics holds what each sketch adds to a quiet move's history, where no model orders the moves.
type tactics [games.Sketches]int32

// The perils of a sketch at which a piece may be lost.
const (
	hanging   = 2
	outranked = 3
)

func (t *tactics) fill(p *params) {
	for s := range t {
		switch arrival, departure, check, threat := games.Sketch(s).Parts(); {
		case !p.Tactics:
			t[s] = 0
		case arrival == outranked:
			t[s] = int32(-p.TacticsLesser)
		case arrival == hanging:
			t[s] = int32(-p.TacticsHanging)
		default:
			t[s] = int32(int(check)*p.TacticsCheck + int(threat)*p.TacticsThreat)
			if departure >= hanging {
				t[s] += int32(p.TacticsEscape)
			}
		}
	}
}

// threatHistory is indexed by the side, by the kind that moves or games.MaxKinds more for a drop, and by the sketch.
type threatHistory [2][2 * games.MaxKinds][games.Sketches]int16

// threatSlowness divides the bonus, since far more moves share an entry than in the other histories.
const threatSlowness = 4

func (h *threatHistory) entry(f *frame, m games.Move, s games.Sketch) *int16 {
	mover := uint(m.Piece())
	if m.IsDrop() {
		mover += games.MaxKinds
	}
	return &h[f.Side&1][mover][s%games.Sketches]
}

// sketch describes quiet moves at a node that is not in check.
func (t *thread) sketch(moves []games.Move) []games.Sketch {
	sketches := t.sketches[:len(moves)]
	t.sketcher.Sketch(moves, sketches)
	return sketches
}

// addTactics adds the fixed terms and the threat history to the keys of a node's quiet moves.
func (t *thread) addTactics(f *frame, moves []games.Move, keys []int32) {
	for i, s := range t.sketch(moves) {
		keys[i] += (t.searcher.tactics[s%games.Sketches] + int32(*t.history.threats.entry(f, moves[i], s))) << indexBits
	}
}

// learnThreats rewards the sketch of a quiet move that cut off, and penalises those of the quiet moves before it.
func (t *thread) learnThreats(f *frame, best games.Move, tried []games.Move, bonus int) {
	moves := append(t.sketched[:0], best)
	for _, m := range tried {
		if !m.IsNoisy() {
			moves = append(moves, m)
		}
	}
	step := bonus / threatSlowness
	for i, s := range t.sketch(moves) {
		addWithGravity(t.history.threats.entry(f, moves[i], s), step)
		step = -bonus / threatSlowness
	}
}
