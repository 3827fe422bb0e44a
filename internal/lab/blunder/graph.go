package blunder

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// board is a chess position, with square 0 on a1 and 63 on h8.
type board interface {
	games.Mailbox
	games.Inspector
	Attacks(sets *[64]uint64)
}

// The kinds of a board's pieces.
const (
	pawn games.Kind = iota + 1
	knight
	bishop
	rook
	queen
	king
)

// The thesis's board features, in its order.
const (
	attackedPawns = iota
	attackedPieces
	bishopMobility
	pawnsInPlay
	centralInfluence
	knightActivity
	kingDefenders
	overloadedPieces
	pawnActivity
	pawnMobility
	pieceActivity
	pieceMobility
	undefendedPieces
	queenActivity
	queenMobility
	rookMobility
	undevelopedPieces
	graphFeatures
)

// counts holds one side's board features.
type counts [graphFeatures]int

const centre uint64 = 0x1818 << 24

// graphs holds the edges of both graphs, as a set of targets for each square.
type graphs struct {
	pieces  []games.Piece
	sides   [2]uint64
	kinds   [8]uint64
	attacks [64]uint64
}

func (g *graphs) set(b board) {
	b.Attacks(&g.attacks)
	g.pieces, g.sides, g.kinds = b.Board(), [2]uint64{}, [8]uint64{}
	for s, piece := range g.pieces {
		g.kinds[piece.Kind()&7] |= 1 << (s & 63)
		g.sides[piece.Side()&1] |= 1 << (s & 63)
	}
	g.sides[games.First] &^= g.kinds[0]
}

// activity returns the pieces that the piece on s attacks or defends.
func (g *graphs) activity(s int) uint64 { return g.attacks[s] &^ g.kinds[0] }

// mobility returns the squares to which the piece on s can go, if checks, castling
// and en passant are set aside, which have no meaning for the side that waits.
func (g *graphs) mobility(s int) uint64 {
	side, empty := g.pieces[s].Side()&1, g.kinds[0]
	if g.pieces[s].Kind() != pawn {
		return g.attacks[s] &^ g.sides[side]
	}
	forward, thirdRank := 8+48*int(side), uint64(0xff)<<(16+24*side)
	step := bits.RotateLeft64(1<<(s&63), forward) & empty
	return g.attacks[s]&g.sides[side^1] | step | bits.RotateLeft64(step&thirdRank, forward)&empty
}

// count returns the features of both sides, by games.Side.
func (g *graphs) count() (both [2]counts) {
	for side := range both {
		us, them := &both[side], &both[side^1]
		own, enemy := g.sides[side], g.sides[side^1]
		ownKing := own & g.kinds[king]
		var active, mobile [8]int
		var defended, twice uint64
		for b := own; b != 0; b &= b - 1 {
			s := bits.TrailingZeros64(b)
			targets, kind := g.activity(s), g.pieces[s].Kind()&7
			active[kind] += bits.OnesCount64(targets)
			mobile[kind] += bits.OnesCount64(g.mobility(s))
			them[attackedPawns] += bits.OnesCount64(targets & enemy & g.kinds[pawn])
			them[attackedPieces] += bits.OnesCount64(targets & enemy)
			us[centralInfluence] += bits.OnesCount64(targets & centre)
			us[kingDefenders] += bits.OnesCount64(targets & ownKing)
			if kind == king {
				us[kingDefenders] += bits.OnesCount64(targets & own)
			}
			defended, twice = defended|targets&own, twice|defended&targets
		}
		for b := own; b != 0; b &= b - 1 {
			if alone := g.attacks[bits.TrailingZeros64(b)&63] & own &^ twice; alone&(alone-1) != 0 {
				us[overloadedPieces]++
			}
		}
		for kind := pawn; kind <= king; kind++ {
			us[pieceActivity] += active[kind]
			us[pieceMobility] += mobile[kind]
		}
		us[pawnActivity], us[knightActivity], us[queenActivity] = active[pawn], active[knight], active[queen]
		us[pawnMobility], us[bishopMobility] = mobile[pawn], mobile[bishop]
		us[rookMobility], us[queenMobility] = mobile[rook], mobile[queen]
		us[pawnsInPlay] = bits.OnesCount64(g.kinds[pawn])
		us[centralInfluence] += bits.OnesCount64(own & centre)
		us[undefendedPieces] = bits.OnesCount64(own &^ defended)
		us[undevelopedPieces] = bits.OnesCount64(own & g.atHome(side))
	}
	return both
}

// atHome returns the pieces that stand where a side's pieces of their kind start.
func (g *graphs) atHome(side int) uint64 {
	back, pawns := 56*side, 8+40*side
	return g.kinds[pawn]&(0xff<<pawns) | g.kinds[rook]&(0x81<<back) | g.kinds[knight]&(0x42<<back) |
		g.kinds[bishop]&(0x24<<back) | g.kinds[queen]&(0x08<<back) | g.kinds[king]&(0x10<<back)
}
