package ordering

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// The inputs, by their place in a sample.
const (
	byFirst = iota // 1 for the first of a node's samples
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
	byButterfly
	byCounter
	byFollowUp
	inputCount
)

// The features, by their place in a model.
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
	forButterfly
	forCounter
	forFollowUp
	featureCount
)

// A situation is the node's gap to alpha, crossed with its depth.
var (
	situationGaps   = [...]int{-96, 0, 96, 320}
	situationDepths = [...]int{2, 4}
)

const situations = (len(situationGaps) + 1) * (len(situationDepths) + 1)

// historyEdges bins one history table's entry. They are multiples of historyStep.
var historyEdges = []int{-8192, -4096, -2048, -1024, -512, -256, 0, 128, 384, 768, 1536, 3072, 6144, 10240}

const (
	historyShift = 7
	historyStep  = 1 << historyShift
	// historySlots has room for any int16, in steps.
	historySlots = 1 << 16 / historyStep
)

func historyBin(entry int16) uint8 { return pruning.Input{Edges: historyEdges}.Bin(float64(entry)) }

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// arrivals is the number of perils that a sketch tells apart.
const arrivals = 4

// Schema declares the inputs and tables of an ordering. Unlike those that prune,
// they are fixed, since the code that scores every quiet move is written for them.
func Schema(game *games.Game) pruning.Schema {
	kinds := len(game.Kinds)
	of := func(name string, count int) pruning.Input { return pruning.Input{Name: name, Categories: count} }
	return pruning.Schema{
		Game: game.Name, Kind: pruning.OrderingKind,
		Inputs: []pruning.Input{
			byFirst:     of("first", 2),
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
			byButterfly: {Name: "route_history", Edges: historyEdges},
			byCounter:   {Name: "counter_history", Edges: historyEdges},
			byFollowUp:  {Name: "follow_up_history", Edges: historyEdges},
		},
		Features: []pruning.Feature{
			forSketch:    pruning.Cross("sketch", "mover", "sketch"),
			forSituation: pruning.Cross("situation", "situation", "sketch"),
			forPhase:     pruning.Cross("phase", "phase", "mover"),
			forSquare:    pruning.Cross("square", "mover", "square"),
			forOrigin:    pruning.Cross("origin", "mover", "origin"),
			forEnemyKing: pruning.Cross("attack", "mover", "arrival", "enemy_king_offset"),
			forOwnKing:   pruning.Cross("defence", "mover", "own_king_offset"),
			forReply:     pruning.Cross("reply", "mover", "reply_offset"),
			forAhead:     pruning.Cross("ahead", "mover", "ahead"),
			forButterfly: pruning.Cross("route", "route_history"),
			forCounter:   pruning.Cross("counter", "counter_history"),
			forFollowUp:  pruning.Cross("follow_up", "follow_up_history"),
		},
	}
}

// QuestionsOf returns what the game must be asked to read an input, of an ordering or of a pruning model.
func QuestionsOf(input string) pruning.Questions {
	switch input {
	case "enemy_king_offset", "own_king_offset":
		return pruning.AskSurvey
	case "sketch", "arrival":
		return pruning.AskSketch
	}
	return pruning.QuestionsOf(input)
}

// Quiets is a node's quiet moves and drops, with room to score them.
type Quiets struct {
	Moves []games.Move
	// History holds each move's entries in the butterfly history, and in the continuation histories
	// of the last move and the one before. The fourth is padding.
	History [games.MaxMoves][4]int16

	sketches [games.MaxMoves]games.Sketch
	node     nodeInputs
}

// offBoard is what stands in front of the last rank: the other side's piece of no kind.
const offBoard = games.MaxKinds

// nodeInputs is what the inputs take from a node. It holds copies of its tables,
// as that many pointers would not fit the registers.
type nodeInputs struct {
	situation, phase uint8
	side             games.Side
	// view and weights are the model's: where the mover's table of pieces ahead starts,
	// and the situation's weight for each sketch.
	view    uint8
	weights [games.Sketches]int16
	board   [squareSlots]games.Piece
	squares [squareSlots]uint8
	ahead   [squareSlots]games.Square
	// These hold each square's offset from a square of note.
	enemyKing, ownKing, reply [squareSlots]uint8
}

// look reads a node, and the sketches of its moves.
func (v *nodeInputs) look(g *geometry, n *pruning.Node, q *Quiets) {
	survey, side := n.Survey(), n.Side&1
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
	if n.View.Mailbox != nil {
		copy(v.board[:games.NoSquare], n.View.Mailbox.Board())
	}
	if sketches := q.sketches[:len(q.Moves)]; n.View.Sketcher != nil {
		n.View.Sketcher.Sketch(q.Moves, sketches)
	} else {
		clear(sketches)
	}
}

// pieceAhead returns what stands in front of a square, as if the mover were First.
func (v *nodeInputs) pieceAhead(square games.Square) games.Piece {
	piece := v.board[v.ahead[square%squareSlots]%squareSlots]
	return piece ^ games.NewPiece(v.side&games.Side(bit(piece.Kind() != 0)), 0)
}

// read returns the bins of a move. Model.Score finds the same ones, faster.
func (v *nodeInputs) read(kinds int, q *Quiets, i int) (bins [inputCount]uint8) {
	m, ahead := q.Moves[i], v.pieceAhead(q.Moves[i].To())
	bins[bySituation], bins[byPhase] = v.situation, v.phase
	bins[byMover] = uint8(m.Piece()) + uint8(kinds)*bit(m.IsDrop())
	bins[bySketch] = uint8(q.sketches[i] % games.Sketches)
	bins[byArrival], _, _, _ = q.sketches[i].Parts()
	bins[bySquare], bins[byOrigin] = v.squares[m.To()], v.squares[m.From()]
	bins[byEnemyKing], bins[byOwnKing] = v.enemyKing[m.To()], v.ownKing[m.To()]
	bins[byReply] = v.reply[m.To()]
	bins[byAhead] = uint8(ahead.Kind()) + uint8(kinds)*uint8(ahead.Side())
	for table, entry := range q.History[i][:3] {
		bins[byButterfly+table] = historyBin(entry)
	}
	return bins
}
