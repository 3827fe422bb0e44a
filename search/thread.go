package search

import (
	"sync/atomic"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// pollNodes is how often a thread looks at the clock and the stop flag: about
// every 0.1 ms, so that even a move of a millisecond ends on time.
const pollNodes = 256

// firstMoveNodes is how far a search may pass its limits to finish one move.
// Only a board crowded with captures needs more.
const firstMoveNodes = 2048

// frame is a thread's state at one ply. Its long arrays come last, to keep the rest in few cache lines.
type frame struct {
	pruning.Node
	ply           int
	parent, child *frame
	// targets is the first of the history's targets that belong to the side to move.
	targets int
	killers [2]games.Move
	// move is the move being searched, and moveHistory its history score.
	move        games.Move
	moveHistory int
	// continuation is where the history of the moves that follow move starts.
	continuation int
	// extension is the plies by which the table's move is searched deeper.
	extension int
	// rawEval is Eval before its correction, as the table keeps it.
	rawEval games.Score
	// corrections is set by locateCorrections, before Eval.
	corrections correctionPlaces
	pvSize      int
	pv          [games.MaxPly + 1]games.Move
	// tried holds the moves searched without a cut-off, for their penalty.
	tried  [mostTried]games.Move
	picker picker
}

// mostTried is how many of the moves before a cut-off are penalised.
const mostTried = 48

// framesBefore is the number of frames before the root's, so that a node can
// look two plies back without a test.
const framesBefore = 2

// thread is all that one goroutine of a search writes to, the table apart.
type thread struct {
	searcher *Searcher
	// params and table are copies of the searcher's, which spares the tree a load for each use.
	params params
	table  table
	// noBuckets stays empty. It is the table while that is switched off.
	noBuckets [1]bucket
	policy    *pruning.Policy
	// ordering is nil where history orders the quiet moves, and orderRecorder unless their order is audited.
	ordering      *ordering.Model
	orderRecorder *ordering.Recorder
	reductions    *reductions
	kinds         [games.MaxKinds]games.KindInfo

	position       games.Position
	evaluator      games.Evaluator
	view           pruning.View
	nullMover      games.NullMover
	mateFinder     games.MateFinder
	forecaster     games.Forecaster
	nullForecaster games.NullForecaster
	// outliner and sketcher are also nil while no parameter has a use for them.
	outliner games.Outliner
	sketcher games.Sketcher

	// control is nil in helpers, which stop when the leading thread does.
	control *control
	nodes   uint64
	// nextPoll is the node count at which limits are checked again.
	nextPoll uint64
	stopped  bool
	// auditing is set below a move that is searched only for its label. Such a
	// search leaves no trace in the table or the history.
	auditing bool
	// auditNodes is the part of nodes that such searches took.
	auditNodes uint64
	selDepth   int
	// rootDepth is the depth of the current iteration.
	rootDepth int
	root      root
	// expected holds the score of each side's last search in this game.
	expected [2]games.Score

	history  history
	evals    evalCache
	quiets   ordering.Quiets
	sketched [1 + mostTried]games.Move
	sketches [games.MaxMoves]games.Sketch
	frames   [framesBefore + games.MaxPly + 1]frame

	// published is nodes as of the last poll, for other threads to read. The
	// frames keep it far from the cache lines that this thread works in.
	published atomic.Uint64
}

func newThread(s *Searcher) *thread {
	t := &thread{
		searcher: s, policy: s.policy, reductions: &s.reductions,
		evaluator: s.evaluation.New(), history: newHistory(s.game), expected: noExpectation,
	}
	copy(t.kinds[:], s.game.Kinds)
	for i := range t.frames {
		f := &t.frames[i]
		f.View, f.ply = &t.view, i-framesBefore
		f.parent, f.child = &t.frames[max(i-1, 0)], &t.frames[min(i+1, len(t.frames)-1)]
	}
	return t
}

func (t *thread) frame(ply int) *frame { return &t.frames[framesBefore+ply] }

// begin readies the thread to search the given moves of p.
func (t *thread) begin(p games.Position, moves []games.Move) {
	t.position, t.ordering = p.Clone(), t.searcher.orderingInUse()
	t.params, t.table = t.searcher.params, *t.searcher.table
	if !t.params.Table {
		t.table.buckets = t.noBuckets[:]
	}
	t.view = pruning.NewView(t.position, t.evaluator)
	t.nullMover, _ = t.position.(games.NullMover)
	t.mateFinder, _ = t.position.(games.MateFinder)
	t.forecaster, _ = t.position.(games.Forecaster)
	t.nullForecaster, _ = t.position.(games.NullForecaster)
	t.outliner, t.sketcher = nil, nil
	if t.params.Correction {
		t.outliner, _ = t.position.(games.Outliner)
	}
	if t.ordering == nil && (t.params.Tactics || t.params.Threats) {
		t.sketcher = t.view.Sketcher
	}
	t.root.reset(moves)

	t.control, t.stopped, t.selDepth, t.rootDepth = nil, false, 0, 0
	t.nodes, t.auditNodes, t.nextPoll = 0, 0, 0
	t.published.Store(0)
	for i := range framesBefore {
		t.frames[i].continuation, t.frames[i].InCheck = 0, true
	}
	first := p.Side()
	for i := range t.frames {
		f := &t.frames[i]
		f.Side, f.killers = first^games.Side(f.ply&1), [2]games.Move{}
		f.targets = int(f.Side) * t.history.targetCount
	}
}

// prefetchAfter starts to fetch what is stored about the position after a move.
func (t *thread) prefetchAfter(m games.Move) {
	if t.forecaster != nil {
		key := t.forecaster.KeyAfter(m)
		prefetch(t.table.bucket(key), t.evals.slot(key))
	}
}

// note counts a move that is about to be made, and notes it for the plies below.
func (t *thread) note(f *frame, m games.Move, history int) {
	f.move, f.moveHistory, f.continuation = m, history, t.history.after(f, m)
	t.nodes++
}

// mustStop reports whether the search is over.
func (t *thread) mustStop() bool {
	if t.nodes >= t.nextPoll {
		t.poll()
	}
	return t.stopped
}

func (t *thread) poll() {
	t.published.Store(t.nodes)
	t.nextPoll = t.nodes + pollNodes
	if t.control == nil {
		t.stopped = t.searcher.stop.Load()
		return
	}
	if t.control.cancelled() {
		t.stopped = true
	}
	// Limits wait for a first move to be chosen, so that there is one to play.
	if !t.root.hasMove() && t.nodes < firstMoveNodes {
		t.nextPoll = t.nodes + 1
		return
	}
	if t.control.timer.expired() {
		t.stopped = true
	}
	if limit := t.control.limits.Nodes; limit > 0 {
		total := t.searcher.publishedNodes()
		t.stopped = t.stopped || total >= limit
		t.nextPoll = t.nodes + min(pollNodes, limit-min(total, limit))
	}
}

func (s *Searcher) publishedNodes() (total uint64) {
	for _, t := range s.threads {
		total += t.published.Load()
	}
	return total
}

// evaluate returns the static evaluation, kept out of the range of wins.
func (t *thread) evaluate() games.Score {
	return max(-games.MaxEval, min(t.evaluator.Evaluate(t.position), games.MaxEval))
}

// gain returns the material that a move wins at once.
func (t *thread) gain(m games.Move) games.Score {
	gain := t.kinds[m.Captured()].Capture
	if promoted := m.Promoted(); promoted != 0 {
		gain += t.kinds[promoted].Value - t.kinds[m.Piece()].Value
	}
	return gain
}

// extendPV makes m, then the child's line, the principal variation of f.
func (f *frame) extendPV(m games.Move) {
	f.pv[0] = m
	f.pvSize = 1 + copy(f.pv[1:], f.child.pv[:f.child.pvSize])
}
