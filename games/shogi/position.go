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
	// spareSet is never read. It lets every kind be in two sets, without a branch.
	spareSet

	movementSets = senteSet
)

var setsOfKind = [games.MaxKinds][2]uint8{
	pawn: {pawnSet, spareSet}, lance: {lanceSet, spareSet}, knight: {knightSet, spareSet},
	silver: {silverSet, spareSet}, bishop: {diagonalSet, spareSet}, rook: {straightSet, spareSet},
	gold: {goldSet, spareSet}, king: {ringSet, spareSet},
	tokin: {goldSet, promotedGoldSet}, promotedLance: {goldSet, promotedGoldSet},
	promotedKnight: {goldSet, promotedGoldSet}, promotedSilver: {goldSet, promotedGoldSet},
	horse: {diagonalSet, ringSet}, dragon: {straightSet, ringSet},
}

// position implements games.Position and every optional ability.
type position struct {
	// words holds the low words of the sets, then the high words, so that
	// changing a square touches one word of each set.
	words [2][16]uint64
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
	// shields holds, for each king, the pieces of either side that stand alone
	// between it and an enemy slider.
	shields [2]bitboard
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

func (p *position) set(index int) bitboard { return bitboard{p.words[0][index], p.words[1][index]} }

func (p *position) pieces(side games.Side) bitboard { return p.set(senteSet + int(side&1)) }

func (p *position) occupied() bitboard { return p.set(senteSet).or(p.set(goteSet)) }

func (p *position) at(s games.Square) games.Piece { return p.board[s&127] }

func (p *position) king(side games.Side) games.Square { return p.kings[side&1] }

// toggle adds a piece to the sets that should hold it, or takes it out.
func (p *position) toggle(piece games.Piece, s games.Square) {
	bit := &squareBits[s&127]
	words, mask, sets := &p.words[(s+1)>>6&1], bit.lo|bit.hi, &setsOfKind[piece&31]
	words[sets[0]&15] ^= mask
	words[sets[1]&15] ^= mask
	words[senteSet+piece>>5&1] ^= mask
}

// Side implements games.Position.
func (p *position) Side() games.Side { return p.side }

// Status implements games.Position.
func (p *position) Status() games.Status { return p.now.status() }

// Board implements games.Mailbox.
func (p *position) Board() []games.Piece { return p.board[:squareCount:squareCount] }

// Make implements games.Position.
func (p *position) Make(m games.Move) games.Status {
	if p.ply+1 >= len(p.states) {
		p.reserve(p.ply + games.MaxPly)
	}
	us, them, to := p.side&1, p.side&1^1, m.To()
	before, after := p.now, &p.states[p.ply+1]
	boardKey, handKey := before.boardKey^goteToMoveKey, before.handKey
	ourHand := before.hands[us]
	piece := games.NewPiece(us, m.Piece())

	if m.IsDrop() {
		ourHand -= handOf(m.Piece())
		handKey -= handKeys[us][demote(m.Piece())]
	} else {
		from := m.From()
		p.toggle(piece, from)
		p.board[from] = 0
		boardKey ^= pieceKeys[piece&63][from]
		if captured := m.Captured(); captured != 0 {
			victim := games.NewPiece(them, captured)
			p.toggle(victim, to)
			boardKey ^= pieceKeys[victim&63][to]
			ourHand += handOf(captured)
			handKey += handKeys[us][demote(captured)]
		}
		if m.Piece() == king {
			p.kings[us] = to
		}
		piece = games.NewPiece(us, landed(m))
	}
	p.toggle(piece, to)
	p.board[to] = piece

	after.boardKey, after.handKey = boardKey^pieceKeys[piece&63][to], handKey
	after.hands[us], after.hands[them] = ourHand, before.hands[them]
	after.move, after.horizon = m, before.horizon
	p.now, p.side = after, them
	p.ply++

	_, after.shields[us] = p.sightLines(us)
	after.checkers, after.shields[them] = p.sightLines(them)
	if enemyKing := p.kings[them]; reach(piece, to).has(enemyKing) && !between(enemyKing, to).any() {
		after.checkers = after.checkers.or(only(to))
	}

	after.verdict, after.declares = games.Open, false
	if p.remember(); after.similar >= after.horizon {
		after.verdict = p.repetitionVerdict()
	}
	if zone(them).has(p.kings[them]) {
		p.judgeDeclaration()
	}
	if p.entering == tryRule || p.lastPly > 0 && p.PlyNumber() > p.lastPly {
		p.judgeSpecialRules()
	}
	return after.status()
}

// KeyAfter implements games.Forecaster.
func (p *position) KeyAfter(m games.Move) uint64 {
	us, to := p.side&1, m.To()
	boardKey, handKey := p.now.boardKey^goteToMoveKey^pieceKeys[games.NewPiece(us, landed(m))&63][to], p.now.handKey
	if m.IsDrop() {
		return boardKey + handKey - handKeys[us][demote(m.Piece())]
	}
	boardKey ^= pieceKeys[games.NewPiece(us, m.Piece())&63][m.From()]
	if captured := m.Captured(); captured != 0 {
		boardKey ^= pieceKeys[games.NewPiece(us^1, captured)&63][to]
		handKey += handKeys[us][demote(captured)]
	}
	return boardKey + handKey
}

// Unmake implements games.Position.
func (p *position) Unmake() {
	m := p.now.move
	p.retreat()
	us, to := p.side&1, m.To()
	p.toggle(p.board[to], to)
	p.board[to] = 0
	if m.IsDrop() {
		return
	}
	piece, from := games.NewPiece(us, m.Piece()), m.From()
	p.toggle(piece, from)
	p.board[from] = piece
	if captured := m.Captured(); captured != 0 {
		victim := games.NewPiece(us.Other(), captured)
		p.toggle(victim, to)
		p.board[to] = victim
	}
	if m.Piece() == king {
		p.kings[us] = from
	}
}

// MakeNull implements games.NullMover. With pieces to drop, zugzwang is too
// rare to guard against.
func (p *position) MakeNull() (games.Status, bool) {
	if p.ply+1 >= len(p.states) {
		p.reserve(p.ply + games.MaxPly)
	}
	p.ply++
	after := &p.states[p.ply]
	*after = *p.now
	after.boardKey ^= goteToMoveKey
	after.move, after.horizon = games.NoMove, int32(p.ply)
	after.verdict, after.declares = games.Open, false
	p.now, p.side = after, p.side.Other()
	p.remember()
	return after.status(), true
}

// UnmakeNull implements games.NullMover.
func (p *position) UnmakeNull() { p.retreat() }

// retreat goes back to the previous state, and leaves the board as it is.
func (p *position) retreat() {
	*p.latest.slot(p.now) = p.now.similar
	p.ply--
	p.now, p.side = &p.states[p.ply], p.side.Other()
}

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
