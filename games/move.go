package games

// Limits that every game keeps to.
const (
	// MaxSquares bounds the number of squares on a board.
	MaxSquares = 127
	// MaxKinds bounds the length of Game.Kinds.
	MaxKinds = 32
	// MaxMoves bounds the number of legal moves in a position.
	MaxMoves = 1024
	// MaxPly bounds the length of a line in a search.
	MaxPly = 128
)

// Side is one of the two players.
type Side uint8

// The two sides. In a handicap game Second may move first.
const (
	First  Side = iota // White in chess, Sente in shogi
	Second             // Black in chess, Gote in shogi
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Square numbers a square of the board.
type Square uint8

// NoSquare is the origin of a drop, and the square of a king that is absent.
const NoSquare Square = MaxSquares

// Kind is a kind of piece, whoever owns it. Zero means no piece.
type Kind uint8

// Piece is a kind together with its owner. Zero is an empty square.
type Piece uint8

// NewPiece returns the owner's piece of that kind.
func NewPiece(owner Side, kind Kind) Piece { return Piece(owner)<<5 | Piece(kind) }

// Kind returns the piece's kind.
func (p Piece) Kind() Kind { return Kind(p & 31) }

// Side returns the piece's owner.
func (p Piece) Side() Side { return Side(p >> 5 & 1) }

// Move is a move of any game, in fixed fields that the search reads inline:
//
//	bits  0-6   destination
//	bits  7-11  moving piece, before any promotion
//	bits 12-18  origin, or NoSquare for a drop
//	bits 19-23  captured piece
//	bits 24-28  piece after promotion
//	bit  29     drop
//	bits 30-31  a tag for the game's own use, such as castling
type Move uint32

const (
	pieceShift    = 7
	fromShift     = 12
	capturedShift = 19
	promotedShift = 24
	dropBit       = 1 << 29
	tagShift      = 30
)

const (
	// NoMove is the absence of a move.
	NoMove Move = 0
	// Pass is the move of a side that the rules make or let pass. It is a
	// quiet move without a piece, and is not the search's null move.
	Pass Move = Move(NoSquare) << fromShift
)

// NewMove returns a move on the board. Captured and promoted may be zero.
func NewMove(from, to Square, piece, captured, promoted Kind) Move {
	return Move(to) | Move(piece)<<pieceShift | Move(from)<<fromShift |
		Move(captured)<<capturedShift | Move(promoted)<<promotedShift
}

// NewDrop returns a move that puts a new piece on the board.
func NewDrop(to Square, piece Kind) Move {
	return Move(to) | Move(piece)<<pieceShift | Move(NoSquare)<<fromShift | dropBit
}

// To returns the destination.
func (m Move) To() Square { return Square(m & 127) }

// From returns the origin, or NoSquare for a drop or a pass.
func (m Move) From() Square { return Square(m >> fromShift & 127) }

// Piece returns the kind that moves, before any promotion.
func (m Move) Piece() Kind { return Kind(m >> pieceShift & 31) }

// Captured returns the kind that the move takes, or zero.
func (m Move) Captured() Kind { return Kind(m >> capturedShift & 31) }

// Promoted returns the kind that the piece becomes, or zero.
func (m Move) Promoted() Kind { return Kind(m >> promotedShift & 31) }

// IsDrop reports whether the move puts a new piece on the board.
func (m Move) IsDrop() bool { return m&dropBit != 0 }

// IsNoisy reports whether the move captures or promotes.
func (m Move) IsNoisy() bool { return m&(31<<capturedShift|31<<promotedShift) != 0 }

// Tag returns the game's own two bits.
func (m Move) Tag() uint8 { return uint8(m >> tagShift) }

// WithTag returns an untagged move with the game's own two bits set.
func (m Move) WithTag(tag uint8) Move { return m | Move(tag)<<tagShift }
