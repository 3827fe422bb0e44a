package pruning

import (
	"github.com/sentei/sentei/games"
)

// The inputs of Order, by their place in a sample.
const (
	byFirst = iota
	bySituation
	byPhase
	byMover
	bySketch
	byArrival
	bySquare
	byOrigin
	byEnemyKing
	byOwnKing
	byReply
	byAhead
	byRoute
	byCounter
	byFollowUp
	orderInputs
)

// The features of Order, by their place in a model.
const (
	forSketch = iota
	forSituation
	forPhase
	forSquare
	forOrigin
	forEnemyKing
	forOwnKing
	forReply
	forAhead
	forRoute
	forCounter
	forFollowUp
	orderFeatures
)

// A situation is the node's gap to alpha, crossed with its depth.
var (
	situationGaps   = [...]int{-96, 0, 96, 320}
	situationDepths = [...]int{2, 4}
)

const situations = (len(situationGaps) + 1) * (len(situationDepths) + 1)

// pastEdges bins one history table's entry. They are multiples of pastStep.
var pastEdges = []int{-8192, -4096, -2048, -1024, -512, -256, 0, 128, 384, 768, 1536, 3072, 6144, 10240}

const (
	pastShift = 7
	pastStep  = 1 << pastShift
	// pastSlots has room for any int16, in steps.
	pastSlots = 1 << 16 / pastStep
)

// arrivals is the number of perils that a sketch tells apart.
const arrivals = 4

// orderSchema declares the inputs and tables of Order. Unlike those that prune,
// they are fixed, since the code that scores every quiet move is written for them.
func orderSchema(game *games.Game) Schema {
	kinds := len(game.Kinds)
	of := func(name string, count int) Input { return Input{Name: name, Categories: count} }
	return Schema{
		Game: game.Name, Preset: Order,
		Inputs: []Input{
			byFirst:     of(FirstInput, 2),
			bySituation: of("situation", situations),
			byPhase:     of("phase", games.Phases),
			byMover:     of("mover", 2*kinds),
			bySketch:    of("sketch", games.Sketches),
			byArrival:   of("arrival", arrivals),
			bySquare:    of("square", game.Squares()),
			byOrigin:    of("origin", game.Squares()+1),
			byEnemyKing: of("enemy_king_offset", offsets),
			byOwnKing:   of("own_king_offset", offsets),
			byReply:     of("reply_offset", offsets),
			byAhead:     of("ahead", 2*kinds),
			byRoute:     {Name: "route_history", Edges: pastEdges},
			byCounter:   {Name: "counter_history", Edges: pastEdges},
			byFollowUp:  {Name: "follow_up_history", Edges: pastEdges},
		},
		Features: []Feature{
			forSketch:    cross("sketch", "mover sketch"),
			forSituation: cross("situation", "situation sketch"),
			forPhase:     cross("phase", "phase mover"),
			forSquare:    cross("square", "mover square"),
			forOrigin:    cross("origin", "mover origin"),
			forEnemyKing: cross("attack", "mover arrival enemy_king_offset"),
			forOwnKing:   cross("defence", "mover own_king_offset"),
			forReply:     cross("reply", "mover reply_offset"),
			forAhead:     cross("ahead", "mover ahead"),
			forRoute:     cross("route", "route_history"),
			forCounter:   cross("counter", "counter_history"),
			forFollowUp:  cross("follow_up", "follow_up_history"),
		},
	}
}

// Quiets is a node's quiet moves and drops, with room to score them.
type Quiets struct {
	Moves []games.Move
	// Past holds each move's entries in the history of routes, and in the histories
	// of the moves that follow the last move and the one before. The fourth is padding.
	Past [games.MaxMoves][4]int16

	sketches [games.MaxMoves]games.Sketch
	vantage  vantage
}

// offBoard is what stands in front of the last rank: the other side's piece of no kind.
const offBoard = games.MaxKinds

// vantage is what the inputs of Order take from a node. It holds copies of its tables,
// as that many pointers would not fit the registers.
type vantage struct {
	situation, phase uint8
	side             games.Side
	// view and weights are the scorer's: where the mover's table of pieces ahead starts,
	// and the situation's weight for each sketch.
	view    uint8
	weights [games.Sketches]int16
	board   [squareSlots]games.Piece
	squares [squareSlots]uint8
	ahead   [squareSlots]games.Square
	// These hold each square's offset from a square of note.
	enemyKing, ownKing, reply [squareSlots]uint8
}

// look fills in the vantage of a node, and the sketches of its moves.
func (v *vantage) look(g *geometry, n *Node, q *Quiets) {
	survey, side := n.survey(), n.Side&1
	v.situation, v.phase, v.side = 0, min(survey.Phase, games.Phases-1), side
	for _, edge := range situationGaps {
		v.situation += bit(n.Alpha-n.Eval >= edge) * uint8(len(situationDepths)+1)
	}
	for _, edge := range situationDepths {
		v.situation += bit(n.Depth >= edge)
	}
	last := games.NoSquare
	if n.Previous.Piece() != 0 {
		last = n.Previous.To()
	}
	v.enemyKing = g.offsets[side][survey.EnemyKing%squareSlots]
	v.ownKing = g.offsets[side][survey.OwnKing%squareSlots]
	v.reply = g.offsets[side][last%squareSlots]
	v.squares = g.relative[side]
	v.ahead = g.ahead[side]
	v.view, v.board[games.NoSquare] = uint8(side)*secondsView, offBoard
	if n.View.mailbox != nil {
		copy(v.board[:games.NoSquare], n.View.mailbox.Board())
	}
	if sketches := q.sketches[:len(q.Moves)]; n.View.sketcher != nil {
		n.View.sketcher.Sketch(q.Moves, sketches)
	} else {
		clear(sketches)
	}
}

// pieceAhead returns what stands in front of a square, as if the mover were First.
func (v *vantage) pieceAhead(square games.Square) games.Piece {
	piece := v.board[v.ahead[square%squareSlots]%squareSlots]
	return piece ^ games.NewPiece(v.side&games.Side(bit(piece.Kind() != 0)), 0)
}

// read returns the bins of a move. The scorer finds the same ones, faster.
func (v *vantage) read(kinds int, q *Quiets, i int) (bins [orderInputs]uint8) {
	m, ahead := q.Moves[i], v.pieceAhead(q.Moves[i].To())
	bins[bySituation], bins[byPhase] = v.situation, v.phase
	bins[byMover] = uint8(m.Piece()) + uint8(kinds)*bit(m.IsDrop())
	bins[bySketch] = uint8(q.sketches[i] % games.Sketches)
	bins[byArrival], _, _, _ = q.sketches[i].Parts()
	bins[bySquare], bins[byOrigin] = v.squares[m.To()], v.squares[m.From()]
	bins[byEnemyKing], bins[byOwnKing] = v.enemyKing[m.To()], v.ownKing[m.To()]
	bins[byReply] = v.reply[m.To()]
	bins[byAhead] = uint8(ahead.Kind()) + uint8(kinds)*uint8(ahead.Side())
	for table, entry := range q.Past[i][:3] {
		bins[byRoute+table] = Input{Edges: pastEdges}.Bin(float64(entry))
	}
	return bins
}
