package chess

// Zobrist keys. Those of kind 0 and of en passant square 0 are zero, so that
// "none" needs no branch.
var (
	pieceKeys     [2]sideKeys
	castlingKeys  [64]uint64 // by the rook's square
	enPassantKeys [64]uint64
)

// sideKeys holds the keys of one side's pieces. A move's low bits, its piece and destination, index it.
type sideKeys [8 << 7]uint64

func (keys *sideKeys) of(k kind, s square) uint64 { return keys[uint(k&7)<<7|s&63] }

// step returns the change of key as a move's piece goes from its origin to its destination.
func (keys *sideKeys) step(m move) uint64 { return keys[m&(7<<7|63)] ^ keys[m&(7<<7)|m/originUnit&63] }

// capture returns the key of a move's victim, if it stood on the destination.
func (keys *sideKeys) capture(m move) uint64 { return keys[m/(capturedUnit/pieceUnit)&(7<<7)|m&63] }

const blackToMoveKey = 0x6a09e667f3bcc909

func init() {
	// SplitMix64 from a fixed seed, since keys must agree between processes.
	var seed uint64
	next := func() uint64 {
		seed += 0x9e3779b97f4a7c15
		z := (seed ^ seed>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return z ^ z>>31
	}
	for s := range 64 {
		for k := pawn; k <= king; k++ {
			pieceKeys[white][uint(k)<<7|uint(s)], pieceKeys[black][uint(k)<<7|uint(s)] = next(), next()
		}
		castlingKeys[s], enPassantKeys[s] = next(), next()
	}
	enPassantKeys[0] = 0
}

func castlingKey(rooks bitboard) (key uint64) {
	for ; rooks != 0; rooks &= rooks - 1 {
		key ^= castlingKeys[first(rooks)]
	}
	return key
}

// computeKey derives from scratch the key that Make keeps up to date.
func (p *position) computeKey() uint64 {
	key := castlingKey(p.castling) ^ enPassantKeys[p.enPassant&63] ^ blackToMoveKey*uint64(p.turn)
	for s, piece := range p.board {
		key ^= pieceKeys[piece.Side()].of(piece.Kind(), square(s))
	}
	return key
}
