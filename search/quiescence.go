package search

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// quiesce searches captures, promotions and evasions until the position is
// quiet enough to evaluate. It has gone beyond plies past the horizon.
func (t *thread) quiesce(f *frame, status games.Status, alpha, beta games.Score, beyond int) games.Score {
	p := &t.params
	f.pvSize = 0
	t.selDepth = max(t.selDepth, f.ply)
	if t.mustStop() {
		return 0
	}
	if status.Verdict != games.Open {
		if score, settled := t.ruling(status.Verdict, f.ply); settled {
			return score
		}
	}
	if f.ply >= games.MaxPly-1 {
		return t.evaluate()
	}
	if !p.Quiescence {
		return t.horizon(f)
	}

	stored := t.table.probe(status.Key, f.ply)
	if beta-alpha == 1 && (stored.depth == 0 || p.TableDeeper) && stored.settles(alpha, beta) {
		return stored.score
	}
	if status.InCheck {
		return t.evade(f, status.Key, alpha, beta, beyond, stored.move)
	}

	// Standing pat: the side to move need not capture.
	t.locateCorrections(f)
	eval := stored.eval
	if eval == noEval {
		if eval = t.assess(f, status.Key); eval == mateInOne {
			return t.winInOne(f)
		}
	}
	corrected := t.correct(f, eval)
	best := corrected
	if p.TableEstimate {
		best = stored.refine(corrected)
	}
	if best >= beta {
		if stored.eval == noEval {
			t.store(status.Key, f.ply, entry{proof: proof{bound: pruning.Lower}, score: best, eval: eval})
		}
		return best
	}
	alpha = max(alpha, best)

	f.picker.start(games.NoMove)
	t.generateNoisy(f)
	previous := f.parent.move
	recapturesOnly := p.Recaptures && beyond >= p.RecapturePlies
	bestMove := games.NoMove
	for alpha < beta && f.picker.count > 0 {
		m := f.picker.takeBest()
		recapture := m.To() == previous.To() && previous.Piece() != 0
		if recapturesOnly && !recapture {
			continue
		}
		// Delta pruning.
		hope := corrected + t.gain(m) + p.DeltaMargin
		if p.Delta && hope <= alpha && !recapture && !t.view.GivesCheck(m) {
			best = max(best, hope)
			continue
		}
		if p.QuiescenceSEE && !t.view.ExchangeAtLeast(m, 0) {
			continue
		}
		t.note(f, m, 0)
		score := -t.quiesce(f.child, t.position.Make(m), -beta, -alpha, beyond+1)
		t.position.Unmake()
		if t.stopped {
			return 0
		}
		best = max(best, score)
		if score > alpha {
			alpha, bestMove = score, m
			if score < beta {
				f.extendPV(m)
			}
		}
	}
	t.store(status.Key, f.ply, entry{bestMove, proof{bound: boundOf(best, beta, bestMove)}, best, eval})
	return best
}

// evade is quiescence search in check, where there is no standing pat.
func (t *thread) evade(f *frame, key uint64, alpha, beta games.Score, beyond int, tableMove games.Move) games.Score {
	if tableMove != games.NoMove && !t.position.Legal(tableMove) {
		tableMove = games.NoMove
	}
	f.InCheck, f.Depth, f.Best = true, 0, -games.Infinity
	f.picker.start(tableMove)
	t.policy.Enter(&f.Node, false)

	bestMove := games.NoMove
	for alpha < beta {
		m := t.nextMove(f, 0)
		if m == games.NoMove {
			break
		}
		if t.params.Evasions && !isLoss(f.Best) && !m.IsNoisy() {
			f.picker.skipQuiets()
			continue
		}
		t.note(f, m, 0)
		score := -t.quiesce(f.child, t.position.Make(m), -beta, -alpha, beyond+1)
		t.position.Unmake()
		if t.stopped {
			return 0
		}
		f.Best = max(f.Best, score)
		if score > alpha {
			alpha, bestMove = score, m
			if score < beta {
				f.extendPV(m)
			}
		}
	}
	if f.Best == -games.Infinity {
		return finalScore(t.position, f.ply)
	}
	t.store(key, f.ply, entry{bestMove, proof{bound: boundOf(f.Best, beta, bestMove)}, f.Best, noEval})
	return f.Best
}

// horizon scores a leaf when quiescence search is off.
func (t *thread) horizon(f *frame) games.Score {
	if len(f.picker.generate(t.position, games.All)) == 0 {
		return finalScore(t.position, f.ply)
	}
	return t.evaluate()
}
