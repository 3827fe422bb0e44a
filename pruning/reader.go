package pruning

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/sentei/sentei/games"
)

// reading is the bins of a node and of its current candidate.
type reading struct {
	bins [slots]uint8
	// sums holds the weights of the node's own features.
	sums [words]uint64
	// ready is false until the node has been read. Most nodes cut off on their
	// first move, and never are.
	ready bool
}

// reader turns nodes and moves into bins. The recorder and the model both use
// it, so training and search cannot disagree about an input.
type reader struct {
	// paper marks the reader of PaperKind.
	paper bool
	// slots holds the slot of each input of the schema.
	slots   []slot
	binners [slots]binner
	board   geometry
	kinds   [games.MaxKinds]games.KindInfo
	// kindCount is the number of entries of kinds that the game uses.
	kindCount int
	// asks holds the questions to the game that some input needs.
	asks Questions
	// custom holds an extension's inputs, by stage.
	custom [PerCandidate + 1][]declared
}

func newReader(game *games.Game, schema *Schema, custom []CustomInput) (*reader, error) {
	r := &reader{paper: schema.Kind == PaperKind, board: newGeometry(game), kindCount: len(game.Kinds)}
	copy(r.kinds[:], game.Kinds)
	for s := range r.binners {
		r.binners[s] = newBinner(nil)
	}
	known := declaredInputs(game, schema.Kind, custom)
	for _, input := range schema.Inputs {
		i := slices.IndexFunc(known, func(d declared) bool { return d.Name == input.Name })
		if i < 0 {
			return nil, fmt.Errorf("it reads the input %q, which this player does not know", input.Name)
		}
		ours := known[i]
		if input.Stage != ours.Stage || input.Categories != ours.Categories ||
			(len(input.Edges) > 0) != (len(ours.Edges) > 0) {
			return nil, fmt.Errorf("its input %q does not fit %s", input.Name, game.Name)
		}
		r.slots, r.asks = append(r.slots, ours.slot), r.asks|ours.asks
		r.binners[ours.slot] = newBinner(input.Edges)
		if ours.read != nil {
			r.custom[ours.Stage] = append(r.custom[ours.Stage], ours)
		}
	}
	return r, nil
}

// The classes of move, for the inputs class, table_move and previous.
const (
	classOther = iota // no move; for a candidate, a killer
	classQuiet
	classDrop
	classNoisy
)

func classOf(m games.Move) uint8 {
	switch {
	case m == games.NoMove:
		return classOther
	case m.IsNoisy():
		return classNoisy
	case m.IsDrop():
		return classDrop
	}
	return classQuiet
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

func (r *reader) bin(to *reading, s slot, value int) { to.bins[s] = r.binners[s].bin(value) }

// readCustom reads an extension's inputs. Categories out of range count as the nearest.
func (r *reader) readCustom(to *reading, stage Stage, n *Node, c *Candidate) {
	for i := range r.custom[stage] {
		in := &r.custom[stage][i]
		if value := in.read(n, *c); len(in.Edges) > 0 {
			r.bin(to, in.slot, value)
		} else {
			to.bins[in.slot] = in.Bin(float64(value))
		}
	}
}

func (r *reader) readNode(to *reading, n *Node) {
	to.ready = true
	to.bins[inDepth] = uint8(n.Depth)
	r.bin(to, inGap, n.Alpha-n.Eval)
	// An all node, a cut node or a principal-variation node.
	to.bins[inNodeType] = max(bit(n.Cut), 2*bit(n.PV))
	if r.paper {
		return
	}
	r.bin(to, inBand, n.Depth)
	to.bins[inImproving] = bit(n.Improving)
	to.bins[inTableMove] = classOf(n.TableMove)
	to.bins[inTableBound] = uint8(n.TableBound)
	r.bin(to, inTableGap, (n.Alpha-n.TableScore)*int(bit(n.TableBound != NoBound)))
	to.bins[inPrevious] = classOf(n.Previous)
	r.bin(to, inPreviousHistory, n.PreviousHistory)
	if len(r.custom[PerNode]) > 0 {
		r.readCustom(to, PerNode, n, &Candidate{})
	}

	if r.asks&AskSurvey == 0 {
		return
	}
	survey := n.Survey()
	threatened := bits.OnesCount64(survey.Threatened[0]) + bits.OnesCount64(survey.Threatened[1])
	to.bins[inPhase], to.bins[inThreatened] = min(survey.Phase, games.Phases-1), uint8(min(2, threatened))
}

func (r *reader) readStep(to *reading, n *Node, index int) {
	r.bin(to, inIndex, index)
	r.bin(to, inBestGap, n.Alpha-n.Best)
}

func (r *reader) readMove(to *reading, n *Node, c *Candidate) {
	to.bins[inClass] = classOf(c.Move) * bit(!c.Killer)
	r.bin(to, inHistory, c.History)
	// A move that the ordering has not ranked counts as a likely one.
	to.bins[inRank] = r.binners[inRank].last()
	if c.Ranked {
		r.bin(to, inRank, c.Logit)
	}
	if len(r.custom[PerMove]) > 0 {
		r.readCustom(to, PerMove, n, c)
	}
}

// readCandidate reads the inputs that ask the position.
func (r *reader) readCandidate(to *reading, n *Node, c *Candidate) {
	m, target := c.Move, c.Move.To()
	to.bins[inPiece] = uint8(m.Piece())
	to.bins[inCaptured] = uint8(m.Captured())
	to.bins[inPromotion] = bit(m.Promoted() != 0)
	if r.paper {
		r.readPaper(to, n, m)
		return
	}
	to.bins[inSquare] = r.board.relative[n.Side&1][target]
	to.bins[inEnemyKing] = r.board.distance(target, n.facts.EnemyKing)
	to.bins[inOwnKing] = r.board.distance(target, n.facts.OwnKing)
	to.bins[inReply] = farthest
	if n.Previous.Piece() != 0 {
		to.bins[inReply] = r.board.distance(target, n.Previous.To())
	}

	if r.asks&AskInspect != 0 {
		r.readTraits(to, n, m)
	}
	if r.asks&AskGain != 0 {
		gain := r.kinds[m.Captured()].Capture
		if view := n.View; view.Estimator != nil {
			gain = view.Estimator.Gain(view.Position, m)
		}
		r.bin(to, inGapAfter, n.Alpha-n.Eval-gain)
	}
	if len(r.custom[PerCandidate]) > 0 {
		r.readCustom(to, PerCandidate, n, c)
	}
}

func (r *reader) readTraits(to *reading, n *Node, m games.Move) {
	var traits games.Traits
	if view := n.View; view.Inspector != nil {
		traits = view.Inspector.Inspect(m)
	} else {
		traits.Check = view.GivesCheck(m)
	}
	r.bin(to, inExchange, traits.Exchange)
	escapes := n.facts.Threatened.Has(m.From())
	to.bins[inTactics] = bit(traits.Check) | bit(traits.Threat)<<1 | bit(escapes)<<2
}

func (r *reader) readPaper(to *reading, n *Node, m games.Move) {
	// The paper knows no killers, so its class says only what kind of move it is.
	to.bins[inClass] = classOf(m)
	to.bins[inRecaptured] = 0
	if n.Previous.Captured() != 0 && n.Previous.To() == m.To() {
		to.bins[inRecaptured] = uint8(m.Captured())
	}
	if n.View.Mailbox == nil {
		return
	}
	// A cell is 0 if empty, the kind for the mover's piece, kindCount off the
	// board, and kindCount plus the kind for the opponent's piece.
	board := n.View.Mailbox.Board()
	for cell, square := range &r.board.pattern[n.Side&1][m.To()] {
		content := uint8(r.kindCount)
		if square != games.NoSquare {
			piece := board[square]
			content = uint8(piece.Kind()) + content*bit(piece != 0 && piece.Side() != n.Side)
		}
		to.bins[inPattern+slot(cell)] = content
	}
}
