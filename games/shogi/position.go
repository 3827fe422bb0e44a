package shogi

import "github.com/sentei/sentei/games"

// The sets of squares that a position keeps. The first movementSets hold both
// sides' pieces by how they move, so a horse or a dragon is in two of them.
const (
	pawnSet = iota
	lanceSet
	knightSet
	silverSet
	goldSet
	diagonalSet
	straightSet
	ringSet
	senteSet
	goteSet
	promotedGoldSet

	movementSets = senteSet
)

// setsOfKind holds each kind's set, and a promoted kind's second one.
var setsOfKind = [2][16]uint8{{
	pawn: pawnSet, lance: lanceSet, knight: knightSet, silver: silverSet, bishop: diagonalSet, rook: straightSet,
	gold: goldSet, king: ringSet, tokin: goldSet, promotedLance: goldSet, promotedKnight: goldSet,
	promotedSilver: goldSet, horse: diagonalSet, dragon: straightSet,
}, {
	tokin: promotedGoldSet, promotedLance: promotedGoldSet, promotedKnight: promotedGoldSet,
	promotedSilver: promotedGoldSet, horse: ringSet, dragon: ringSet,
}}

// position implements games.Position and every optional ability.
type position struct {
	sets  [16]bitboard
	board [squareSlots]games.Piece
	kings [2]games.Square
	side  games.Side

	// now is &states[ply]. The states beyond it are room for further moves.
	now    *state
	ply    int
	states []state
	// latest finds earlier states by their board. It is nil until there is
	// room for a move, which keeps a position that is only stored small.
	latest *boardIndex
	// firstNumber is the SFEN move number of states[0].
	firstNumber int
	// lastPly is the number of the ply that draws the game, or 0.
	lastPly int
	// handicap is the points that Gote is credited with when it declares.
	handicap int
	entering enteringForm
	// Threads clone their positions side by side, and must not share a cache line.
	_ [128]byte
}

// state is the part of a position that Unmake does not work out again.
type state struct {
	boardKey, handKey uint64
	hands             [2]hand
	checkers          bitboard
	// move led to this state. It is NoMove at the start and after a null move.
	move games.Move
	// similar is the previous ply in this state's slot of the boardIndex.
	similar int32
	// horizon is the earliest ply that this state can repeat.
	horizon  int32
	verdict  games.Verdict
	declares bool
}

func (s *state) status() games.Status {
	return games.Status{Key: s.boardKey + s.handKey, InCheck: s.checkers.any(), Verdict: s.verdict}
}

func (p *position) set(index int) bitboard { return p.sets[index] }

func (p *position) pieces(side games.Side) bitboard { return p.set(senteSet + int(side&1)) }

func (p *position) occupied() bitboard { return p.set(senteSet).or(p.set(goteSet)) }

func (p *position) at(s games.Square) games.Piece { return p.board[s&127] }

func (p *position) king(side games.Side) games.Square { return p.kings[side&1] }

// toggle adds pieces of a kind to the sets of that kind, or takes them out.
func (p *position) toggle(kind games.Kind, squares bitboard) {
	p.sets[setsOfKind[0][kind&15]&15].flip(squares)
	if kind > king {
		p.sets[setsOfKind[1][kind&15]&15].flip(squares)
	}
}

// Side implements games.Position.
func (p *position) Side() games.Side { return p.side }

// Status implements games.Position.
func (p *position) Status() games.Status { return p.now.status() }

// Board implements games.Mailbox.
func (p *position) Board() []games.Piece { return p.board[:squareCount:squareCount] }

// Clone implements games.Position.
func (p *position) Clone() games.Position {
	clone := *p
	// A search looks one move beyond its last ply to test for mate.
	clone.reserve(games.MaxPly + 1)
	return &clone
}

// reserve moves the history to new memory, with room for further plies.
func (p *position) reserve(plies int) {
	states := make([]state, p.ply+1+plies)
	copy(states, p.states[:p.ply+1])
	p.states, p.now = states, &states[p.ply]
	latest := new(boardIndex)
	if p.latest != nil {
		*latest = *p.latest
	} else {
		latest.start(p.now)
	}
	p.latest = latest
}
