package pruning

import "github.com/sentei/sentei/games"

// HistoryLimit bounds each history table's entries. Models are trained on this
// scale, so it is part of their fingerprint.
const HistoryLimit = 1 << 14

// Bound says how a stored score relates to the true one.
type Bound uint8

// The bounds. Exact has the bits of both Upper and Lower.
const (
	NoBound Bound = iota
	Upper
	Lower
	Exact
)

// View is one thread's position, with the optional abilities of its game.
// Those that the game lacks are nil.
type View struct {
	Position games.Position

	Checker   games.Checker
	Exchanger games.Exchanger
	Inspector games.Inspector
	Mailbox   games.Mailbox
	Estimator games.Estimator
	Sketcher  games.Sketcher
}

// NewView looks up the abilities of a position and its evaluator.
func NewView(position games.Position, evaluator games.Evaluator) View {
	view := View{Position: position}
	view.Checker, _ = position.(games.Checker)
	view.Exchanger, _ = position.(games.Exchanger)
	view.Inspector, _ = position.(games.Inspector)
	view.Mailbox, _ = position.(games.Mailbox)
	view.Sketcher, _ = position.(games.Sketcher)
	view.Estimator, _ = evaluator.(games.Estimator)
	return view
}

// GivesCheck reports whether the legal move m checks.
func (v *View) GivesCheck(m games.Move) bool { return v.Checker != nil && v.Checker.GivesCheck(m) }

// ExchangeAtLeast reports whether m gains at least threshold by static exchange evaluation (SEE).
// In a game without exchanges no move loses anything.
func (v *View) ExchangeAtLeast(m games.Move, threshold games.Score) bool {
	return v.Exchanger == nil || v.Exchanger.ExchangeAtLeast(m, threshold)
}

// Node is what the search tells a [Policy] about a node below the root. The
// search keeps one for each ply, and fills the exported fields before Enter.
type Node struct {
	View *View
	Side games.Side
	// Depth is the remaining depth, at least 1.
	Depth int
	// Alpha is the score to beat, and Best the best score so far. The search
	// keeps both up to date during the move loop.
	Alpha, Best games.Score
	// Eval is the static evaluation. It is not set in check.
	Eval games.Score

	PV, InCheck bool
	// Cut marks a node that is expected to fail high.
	Cut bool
	// Improving means that Eval is better than at the mover's last turn.
	Improving bool

	// TableMove, TableScore and TableBound come from the transposition table.
	TableMove  games.Move
	TableScore games.Score
	TableBound Bound

	// Previous is the move that led here, or NoMove after a null move.
	Previous        games.Move
	PreviousHistory int

	prunable, skipping, audited, surveyed bool
	// caution is added to the depth by which moves are judged.
	caution int
	facts   games.Survey
	// firstPending is where this node's samples start in the recorder's stack.
	firstPending int
	// The policy's model and the recorder may bin the same facts differently.
	model, audit reading
}

// Candidate is a move that the search is about to make.
type Candidate struct {
	Move games.Move
	// Killer marks a quiet move that was tried ahead of move generation.
	Killer bool
	// Index counts the node's moves from 1. For a noisy move it leaves out
	// those that were skipped, since they may never have been generated.
	Index int
	// History is the sum of the move's history scores.
	History int
	// Ranked marks a quiet move that a model has ordered, by its Logit.
	Ranked bool
	Logit  int
	// ReducedDepth is the depth that the move would be searched to.
	ReducedDepth int
}

// Action is what to do with a candidate.
type Action uint8

// The actions.
const (
	// Search it.
	Search Action = iota
	// Skip it.
	Skip
	// SkipRest skips it and every later quiet move.
	SkipRest
	// Audit searches it for its label alone: the search reports the result to
	// Label, and otherwise behaves as if it had skipped the move.
	Audit
)

// Survey asks the position about itself, once for all who read a node that has been entered.
func (n *Node) Survey() *games.Survey {
	if !n.surveyed {
		n.surveyed, n.facts = true, games.Survey{OwnKing: games.NoSquare, EnemyKing: games.NoSquare}
		if inspector := n.View.Inspector; inspector != nil {
			n.facts = inspector.Survey()
		}
	}
	return &n.facts
}

// escapedMate reports whether some move has been searched and does not lose.
// Until then nothing is skipped, so that every mate found is a real one.
func (n *Node) escapedMate() bool { return n.Best >= -games.MaxEval }
