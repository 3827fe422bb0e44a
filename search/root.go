package search

import (
	"cmp"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// maxDepth is the last iteration. It leaves plies for extensions and captures.
const maxDepth = games.MaxPly - 28

// root is a thread's list of moves at the root, best first.
type root struct {
	moves []rootMove
	// lines holds the principal variation of each rank that is asked for.
	lines []line
}

type rootMove struct {
	move games.Move
	// nodes is the effort spent on the move. One that was hard to refute is
	// the likeliest to become best.
	nodes uint64
}

type line struct {
	score games.Score
	pv    []games.Move
}

func (r *root) reset(moves []games.Move) {
	r.moves = r.moves[:0]
	for _, m := range moves {
		r.moves = append(r.moves, rootMove{move: m})
	}
	for i := range r.lines {
		r.lines[i].pv = r.lines[i].pv[:0]
	}
}

func (r *root) hasMove() bool { return len(r.lines) > 0 && len(r.lines[0].pv) > 0 }

// promote moves the move at index from up to index to.
func (r *root) promote(from, to int) {
	m := r.moves[from]
	copy(r.moves[to+1:from+1], r.moves[to:from])
	r.moves[to] = m
}

// control is what ends the leading thread's search.
type control struct {
	done   <-chan struct{}
	limits Limits
	timer  *timer
}

func (c *control) cancelled() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// lead is iterative deepening in the thread whose result counts.
func (t *thread) lead(c *control) Result {
	t.control = c
	options := &t.searcher.options
	lines := min(options.MultiPV, len(t.root.moves))
	t.orderRoot(lines)
	last := min(cmp.Or(max(c.limits.Depth, 0), maxDepth), maxDepth)

	expected := &t.expected[t.position.Side()&1]
	completed, pace := 0, pace{expected: *expected}
	for depth := 1; depth <= last && t.iterate(depth, lines); depth++ {
		completed = depth
		t.report(depth, lines)
		*expected = t.root.lines[0].score
		stretch := pace.after(&t.root, t.nodes, &t.params)
		spent := c.limits.SoftNodes > 0 && t.nodes >= c.limits.SoftNodes
		if spent || t.settled(depth) || c.timer.shouldFinish(len(t.root.moves) == 1, stretch) {
			break
		}
	}
	if !t.root.hasMove() {
		m := t.root.moves[0].move
		return Result{Move: m, PV: []games.Move{m}}
	}
	// The unfinished iteration may have found a better move.
	if t.stopped && completed > 0 {
		t.report(completed, 1)
	}
	return t.result(completed, 0)
}

// assist is iterative deepening in a helper.
func (t *thread) assist() {
	t.orderRoot(1)
	for depth := 1; depth <= maxDepth && t.iterate(depth, 1); depth++ {
	}
}

// settled reports whether deeper iterations would add nothing that was asked for.
func (t *thread) settled(depth int) bool {
	plies, mate := games.MatePlies(t.root.lines[0].score)
	if !mate {
		return false
	}
	limits := &t.control.limits
	if plies > 0 && plies <= limits.Mate {
		return true
	}
	// In a game, a mate that has held for as many iterations again is played.
	return limits.Mate == 0 && (limits.Nodes > 0 || t.control.timer.running()) && depth > 2*max(plies, -plies)
}

// orderRoot readies the given number of lines, and puts first the table's move,
// then the moves that win material.
func (t *thread) orderRoot(lines int) {
	for len(t.root.lines) < lines {
		t.root.lines = append(t.root.lines, line{pv: make([]games.Move, 0, games.MaxPly+1)})
	}
	tableMove := t.table.probe(t.position.Status().Key, 0).move
	promise := func(m games.Move) int {
		switch {
		case m == tableMove:
			return 1 << 30
		case m.IsNoisy() && t.view.ExchangeAtLeast(m, 0):
			return 1<<20 + t.gain(m)
		}
		return t.history.of(t.frame(0), m)
	}
	slices.SortStableFunc(t.root.moves, func(a, b rootMove) int { return promise(b.move) - promise(a.move) })
}

// iterate searches the root to one depth, and reports whether it finished.
func (t *thread) iterate(depth, lines int) bool {
	t.rootDepth = depth
	for rank := range lines {
		t.aspire(depth, rank)
		if t.stopped {
			return false
		}
		// A search is not exact enough to keep the lines in order by itself.
		for i := rank; i > 0 && t.root.lines[i].score > t.root.lines[i-1].score; i-- {
			t.root.lines[i], t.root.lines[i-1] = t.root.lines[i-1], t.root.lines[i]
			t.root.promote(i, i-1)
		}
	}
	slices.SortStableFunc(t.root.moves[lines:], func(a, b rootMove) int { return cmp.Compare(b.nodes, a.nodes) })
	return true
}

// aspire finds the line of that rank, in a window that widens until it holds.
func (t *thread) aspire(depth, rank int) {
	p := &t.params
	alpha, beta, width := -games.Infinity, games.Infinity, p.AspirationWindow
	if last := t.root.lines[rank].score; p.Aspiration && depth >= p.AspirationDepth && !isDecided(last) {
		alpha, beta = last-width, last+width
	}
	for {
		score := t.searchRoot(alpha, beta, depth, rank)
		width += width * p.AspirationGrowth / 100
		switch {
		case t.stopped:
			return
		case score <= alpha:
			alpha = max(score-width, -games.Infinity)
		case score >= beta:
			beta = min(score+width, games.Infinity)
		default:
			return
		}
	}
}

// searchRoot searches the root's moves from that rank on. A move that raises
// alpha becomes the line at once, so an interrupted search loses nothing. A loss
// waits for the last move, since any other may escape it.
func (t *thread) searchRoot(alpha, beta games.Score, depth, rank int) games.Score {
	f, l := t.describeRoot(t.table.probe(t.position.Status().Key, 0)), &t.root.lines[rank]
	f.Depth, f.Alpha, f.Best, f.PV, f.Cut = depth, alpha, -games.Infinity, true, false

	for i := rank; i < len(t.root.moves) && f.Alpha < beta; i++ {
		m, before := t.root.moves[i].move, t.nodes-t.auditNodes
		c := pruning.Candidate{Move: m, Index: i - rank + 1, History: t.history.of(f, m)}
		score := t.searchMove(f, &c, beta, i == rank)
		if t.stopped {
			// A move that is not yet refuted is better than one that is.
			if i > rank && isLoss(f.Best) && len(l.pv) > 0 && !isLoss(l.score) && !isWin(l.score) {
				l.pv = append(l.pv[:0], m)
			}
			return 0
		}
		t.root.moves[i].nodes += t.nodes - t.auditNodes - before
		f.Best = max(f.Best, score)
		if score > f.Alpha {
			f.Alpha = score
			f.extendPV(m)
			t.root.promote(i, rank)
			if !isLoss(score) {
				l.take(f)
			}
		}
	}
	if f.Best > alpha {
		l.take(f)
	}
	return f.Best
}

// take makes the root frame's best move and score the line's.
func (l *line) take(f *frame) { l.score, l.pv = f.Alpha, append(l.pv[:0], f.pv[:f.pvSize]...) }

func (t *thread) result(depth, rank int) Result {
	l := &t.root.lines[rank]
	return Result{
		Move: l.pv[0], PV: slices.Clone(l.pv), Scored: true, Score: l.score,
		Depth: depth, SelDepth: max(t.selDepth, depth),
	}
}

func (t *thread) report(depth, lines int) {
	onInfo := t.searcher.options.OnInfo
	if onInfo == nil {
		return
	}
	t.published.Store(t.nodes)
	for rank := range lines {
		info := Info{Result: t.result(depth, rank), Rank: rank + 1, HashFull: t.table.full()}
		info.Nodes, info.Elapsed = t.searcher.publishedNodes(), t.control.timer.Elapsed()
		onInfo(info)
	}
}
