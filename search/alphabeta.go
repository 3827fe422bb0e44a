package search

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// search returns the score of the position below the root that has the given
// status. It fails soft, and its result means nothing once the thread has
// stopped. A node with an open window is on the principal variation; cut marks
// one that is expected to fail high.
func (t *thread) search(f *frame, status games.Status, alpha, beta games.Score, depth int, cut bool) games.Score {
	if depth <= 0 {
		return t.quiesce(f, status, alpha, beta, 0)
	}
	p := &t.params
	f.pvSize = 0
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
	pv := beta-alpha > 1

	// Mate-distance pruning: nothing here beats a shorter mate already found.
	if p.MateDistance {
		alpha, beta = max(alpha, f.ply-games.Mate), min(beta, games.Mate-f.ply)
		if alpha >= beta {
			return alpha
		}
	}

	// Transposition table. The principal variation is always searched, so that
	// it is whole and sees repetitions.
	stored := t.table.probe(status.Key, f.ply)
	deepEnough := int(stored.depth) == depth || int(stored.depth) > depth && p.TableDeeper
	if !pv && deepEnough && stored.settles(alpha, beta) {
		return stored.score
	}

	t.describe(f, status, stored)
	f.Depth, f.Alpha, f.PV, f.Cut = depth, alpha, pv, cut
	mayPass := p.Null && depth >= p.NullDepth && f.Previous != games.NoMove
	if mayPass && !status.InCheck && t.nullForecaster != nil {
		key := t.nullForecaster.KeyAfterNull()
		prefetch(t.table.bucket(key), t.evals.slot(key))
	}
	if !status.InCheck {
		t.locateCorrections(f)
	}
	eval := stored.eval
	if eval == noEval && !status.InCheck {
		if eval = t.assess(f, status.Key); eval == mateInOne {
			return t.winInOne(f)
		}
	}
	t.setStaticEval(f, eval)

	if !pv && !status.InCheck && !isDecided(beta) {
		estimate := f.Eval
		if p.TableEstimate {
			estimate = stored.refine(f.Eval)
		}
		// Reverse futility pruning (RFP).
		if t.policy.ReverseFutile(&f.Node, estimate, beta) || t.policy.SkipsNode(&f.Node, estimate, beta) {
			return (estimate + beta) / 2
		}
		// Razoring.
		if t.policy.Razorable(&f.Node, estimate) {
			if score := t.quiesce(f, status, alpha, beta, 0); score <= alpha {
				return score
			}
		}
		// Null-move pruning (NMP).
		if mayPass && estimate >= beta {
			if score := t.searchNull(f, beta, estimate); score >= beta {
				return score
			}
		}
	}

	if f.TableMove != games.NoMove && !t.position.Legal(f.TableMove) {
		f.TableMove = games.NoMove
	}
	if f.TableMove == games.NoMove {
		switch {
		// Internal iterative deepening (IID).
		case p.IID && pv && depth >= p.IIDDepth:
			t.search(f, status, alpha, beta, max(1, depth-p.IIDReduction), cut)
			if f.pvSize > 0 {
				f.TableMove = f.pv[0]
			}
			f.Depth, f.Alpha, f.PV, f.Cut, f.pvSize = depth, alpha, pv, cut, 0
		// Internal iterative reduction (IIR): a node that earlier iterations never needed is searched less.
		case p.IIR && cut && depth >= p.IIRDepth:
			f.Depth--
		}
	}
	if t.mayBeSingular(f, stored) {
		if score := t.searchSingular(f, status.Key, stored, beta); score >= beta || t.stopped {
			return score
		}
	}
	return t.searchMoves(f, status.Key, beta, games.NoMove)
}

// searchMoves is the move loop of the node that search has set up. With a move
// to leave out, it only asks whether another reaches beta.
func (t *thread) searchMoves(f *frame, key uint64, beta games.Score, leftOut games.Move) games.Score {
	f.Best = -games.Infinity
	f.picker.start(f.TableMove)
	t.policy.Enter(&f.Node, !t.auditing && leftOut == games.NoMove)

	bestMove := games.NoMove
	seen, searched := 0, 0
	for f.Alpha < beta {
		m := t.nextMove(f, seen+1)
		if m == games.NoMove {
			break
		}
		if seen++; m == leftOut {
			continue
		}
		c := pruning.Candidate{Move: m, History: t.history.of(f, m)}
		f.picker.describe(&c)
		t.number(&c, f.Depth, seen, searched)

		// Forward pruning, by rules (LMP, futility, history, SEE) or by the model.
		switch t.policy.Judge(&f.Node, &c) {
		case pruning.SkipRest:
			f.picker.skipQuiets()
			continue
		case pruning.Skip:
			continue
		case pruning.Audit:
			raised := t.trial(f, &c)
			t.policy.Label(&f.Node, m, pruning.Audit, raised, t.nodes)
			if t.stopped {
				return 0
			}
			continue
		case pruning.Search:
		}

		score := t.searchMove(f, &c, beta, searched == 0)
		if t.stopped {
			return 0
		}
		if f.Audited() {
			t.policy.Label(&f.Node, m, pruning.Search, score > f.Alpha, t.nodes)
		}
		f.Best = max(f.Best, score)
		if score > f.Alpha {
			f.Alpha, bestMove = score, m
			if f.PV {
				f.extendPV(m)
			}
		}
		if score >= beta && !t.auditing {
			t.learnCutoff(f, m, f.tried[:min(searched, len(f.tried))])
		}
		if searched < len(f.tried) {
			f.tried[searched] = m
		}
		searched++
	}
	if f.Audited() {
		t.policy.Leave(&f.Node)
	}
	if leftOut != games.NoMove {
		return f.Best
	}
	if searched == 0 {
		return finalScore(t.position, f.ply)
	}
	if t.outliner != nil {
		t.learnCorrection(f, beta, bestMove)
	}
	t.store(key, f.ply, entry{bestMove, proof{boundOf(f.Best, beta, bestMove), uint8(f.Depth)}, f.Best, f.rawEval})
	return f.Best
}

// searchMove makes a move, searches it against the node's alpha, and unmakes it.
func (t *thread) searchMove(f *frame, c *pruning.Candidate, beta games.Score, first bool) games.Score {
	t.note(f, c.Move, c.History)
	child := t.position.Make(c.Move)
	p, alpha, depth := &t.params, f.Alpha, f.Depth-1

	// Singular extension, or else check extension.
	if f.extension != 0 && c.Move == f.TableMove {
		depth += f.extension
	} else if child.InCheck && t.extendsCheck(f, c.Move) {
		depth++
	}

	score := alpha + 1
	if !first {
		// Late-move reductions (LMR): a move that surprises is searched again in full.
		if reduced := max(1, depth-t.reduction(f, c, child.InCheck)); reduced < depth {
			score = -t.search(f.child, child, -alpha-1, -alpha, reduced, true)
		}
		// Principal-variation search (PVS): a null window is enough to refute a move.
		if score > alpha && p.PVS && f.PV {
			score = -t.search(f.child, child, -alpha-1, -alpha, depth, true)
		}
	}
	if score > alpha {
		score = -t.search(f.child, child, -beta, -alpha, depth, !f.PV && !f.Cut)
	}
	t.position.Unmake()
	return score
}

// extendsCheck reports whether the check just made is extended. The limit on ply ends a run
// of checks. Taking back the few checks costs less than asking each move whether it is one.
func (t *thread) extendsCheck(f *frame, m games.Move) bool {
	if !t.params.Extension || 100*f.ply >= t.params.ExtensionReach*t.rootDepth || t.view.Checker == nil {
		return false
	}
	t.position.Unmake()
	safe := t.view.ExchangeAtLeast(m, 0)
	t.position.Make(m)
	return safe
}

// trial searches a move only to learn whether it raises alpha.
func (t *thread) trial(f *frame, c *pruning.Candidate) bool {
	before := t.nodes
	t.auditing = true
	score := t.searchMove(f, c, f.Alpha+1, false)
	t.auditing, t.auditNodes = false, t.auditNodes+t.nodes-before
	return score > f.Alpha
}

// searchNull returns what the node is worth at least, going by a search after
// passing, or less than beta if that shows nothing.
func (t *thread) searchNull(f *frame, beta, estimate games.Score) games.Score {
	if t.nullMover == nil {
		return -games.Infinity
	}
	child, passed := t.nullMover.MakeNull()
	if !passed {
		return -games.Infinity
	}
	if t.nullForecaster == nil {
		prefetch(t.table.bucket(child.Key), t.evals.slot(child.Key))
	}
	t.note(f, games.NoMove, 0)
	p := &t.params
	reduction := (p.NullBase+p.NullSlope*f.Depth)/100 + min((estimate-beta)/p.NullMargin, p.NullExtra)
	score := -t.search(f.child, child, -beta, 1-beta, f.Depth-1-reduction, !f.Cut)
	t.nullMover.UnmakeNull()
	// A win after a pass is no proof of one without it.
	if isWin(score) {
		return beta
	}
	return score
}
