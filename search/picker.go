package search

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// step is how far a picker has come.
type step uint8

const (
	stepTableMove step = iota
	stepGenerateNoisy
	stepGoodNoisy
	stepFirstKiller
	stepSecondKiller
	stepGenerateQuiet
	stepQuiet
	stepBadNoisy
	stepInferior
)

// picker yields a node's moves, likeliest first. It generates a class of moves
// only when the classes before it have failed to cut off.
type picker struct {
	step      step
	tableMove games.Move
	// killers holds the killers that are yielded early, so that none comes twice.
	killers [2]games.Move
	// putOff[:bad] holds the captures that come after the quiet moves, of which
	// badDone have been yielded.
	bad, badDone int
	// key is that of the last move taken. Modelled says that the quiet moves' scores
	// are a model's logits.
	key      int32
	modelled bool
	// ahead is the next quiet move, taken early so that its table entry is there in time,
	// and quietKey is the key of the one before.
	ahead    games.Move
	quietKey int32
	// moves[:count] is what remains of the current class.
	count int
	moves [games.MaxMoves]games.Move
	// keys holds each remaining move's score above its index, so that finding
	// the best is a scan for a maximum, without branches.
	keys   [games.MaxMoves]int32
	putOff [games.MaxMoves]games.Move
}

const (
	indexBits = ordering.IndexBits
	// weightUnit is what the weights of a capture's history and piece are out of.
	weightUnit = 64
)

func (p *picker) start(tableMove games.Move) {
	p.step, p.tableMove, p.killers, p.bad, p.badDone = stepTableMove, tableMove, [2]games.Move{}, 0, 0
}

// skipQuiets goes on with the captures that lose material.
func (p *picker) skipQuiets() { p.step = max(p.step, stepBadNoisy) }

// atKiller reports whether the move just yielded is a killer.
func (p *picker) atKiller() bool { return p.step == stepSecondKiller || p.step == stepGenerateQuiet }

// describe tells a candidate what the picker knows of the move just yielded.
func (p *picker) describe(c *pruning.Candidate) {
	c.Killer = p.atKiller()
	if c.Ranked = p.step == stepQuiet && p.modelled; c.Ranked {
		c.Logit = int(p.quietKey >> indexBits)
	}
}

// yielded reports whether m came ahead of its class.
func (p *picker) yielded(m games.Move) bool {
	return m == p.tableMove || m == p.killers[0] || m == p.killers[1]
}

// generate makes the moves of those stages the current class, and returns them.
func (p *picker) generate(position games.Position, stages games.Stage) []games.Move {
	moves := position.Moves(stages, p.moves[:0])
	p.count = len(moves)
	return moves
}

// takeBest removes and returns the best move of the current class that has not
// been yielded, or NoMove.
func (p *picker) takeBest() games.Move {
	for p.count > 0 {
		const mask = 1<<indexBits - 1
		p.key = greatest(p.keys[:p.count])
		index, last := p.key&mask, (p.count-1)&mask
		m := p.moves[index]
		p.moves[index], p.keys[index] = p.moves[last], p.keys[last]&^mask|index
		p.count--
		if !p.yielded(m) {
			return m
		}
	}
	return games.NoMove
}

// generateNoisy orders captures and promotions by gain and captor (MVV-LVA), and by history.
func (t *thread) generateNoisy(f *frame) {
	moves := f.picker.generate(t.position, games.Noisy)
	for _, m := range moves {
		t.prefetchAfter(m)
	}
	// A lone move needs no score.
	if f.picker.keys[0] = 0; len(moves) > 1 {
		t.rankNoisy(f, moves)
	}
}

func (t *thread) rankNoisy(f *frame, moves []games.Move) {
	for i, m := range moves {
		past, attacker := int(*t.history.noisyEntry(f, m)), t.kinds[m.Piece()].Value
		score := t.params.VictimWeight*t.gain(m) +
			(t.params.CaptureHistory*past-t.params.AttackerWeight*attacker)/weightUnit
		f.picker.keys[i&(games.MaxMoves-1)] = int32(score<<indexBits | i)
	}
}

// nextMove returns the next move to search at a node, or NoMove. It would have
// the given index.
func (t *thread) nextMove(f *frame, index int) games.Move {
	p := &f.picker
	if p.step != stepQuiet || p.ahead == games.NoMove {
		return t.nextOther(f, index)
	}
	m := p.ahead
	p.quietKey = p.key
	t.lookAhead(p)
	return m
}

func (t *thread) lookAhead(p *picker) {
	if p.ahead = p.takeBest(); p.ahead != games.NoMove {
		t.prefetchAfter(p.ahead)
	}
}

// admitKillers picks out the killers that will be tried, early enough to fetch their table entries.
func (t *thread) admitKillers(f *frame) {
	for i, m := range f.killers {
		if m != games.NoMove && !f.picker.yielded(m) && t.position.Legal(m) {
			f.picker.killers[i] = m
			t.prefetchAfter(m)
		}
	}
}

// nextOther is nextMove outside a run of quiet moves.
func (t *thread) nextOther(f *frame, index int) games.Move {
	p := &f.picker
	for {
		switch p.step {
		case stepTableMove:
			p.step++
			if p.tableMove != games.NoMove {
				t.prefetchAfter(p.tableMove)
				return p.tableMove
			}
		case stepGenerateNoisy:
			p.step++
			t.admitKillers(f)
			t.generateNoisy(f)
		case stepGoodNoisy:
			m := p.takeBest()
			if m == games.NoMove {
				p.step++
			} else if t.params.OrderSEE && !t.view.ExchangeAtLeast(m, 0) {
				p.putOff[p.bad] = m
				p.bad++
			} else {
				return m
			}
		case stepFirstKiller, stepSecondKiller:
			which := p.step - stepFirstKiller
			p.step++
			if m := p.killers[which]; m != games.NoMove {
				return m
			}
		case stepGenerateQuiet:
			if t.policy.SkipQuiets(&f.Node, index, t.reducedDepth(f.Depth, index)) {
				p.skipQuiets()
				continue
			}
			p.step++
			t.generateQuiet(f, index)
			t.lookAhead(p)
		case stepQuiet:
			if p.ahead != games.NoMove {
				return t.nextMove(f, index)
			}
			p.step++
		case stepBadNoisy:
			if p.badDone < p.bad {
				p.badDone++
				return p.putOff[p.badDone-1]
			}
			// A defender's last resort may be a pointless promotion choice, so
			// no mate is claimed without trying those.
			if t.params.SkipInferior && !isLoss(f.Best) {
				return games.NoMove
			}
			p.step++
			p.generateInferior(t.position)
		default:
			return p.takeBest()
		}
	}
}

func (p *picker) generateInferior(position games.Position) {
	for i := range p.generate(position, games.Inferior) {
		p.keys[i] = int32(i)
	}
}
