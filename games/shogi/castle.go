package shogi

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// castleReach is the most by which a square's number changes in two steps of a king.
const castleReach = 2*boardSide + 2

// castleCells is indexed by a side, its wing, and castleReach plus a square's number less its king's.
// It numbers the five by five squares as that side's view has them.
var castleCells = func() (table [2][2][64]uint8) {
	for side, sign := range []int{1, -1} {
		for wing, inward := range []int{1, -1} {
			for file := -2; file <= 2; file++ {
				for rank := -2; rank <= 2; rank++ {
					table[side][wing][castleReach+sign*(file*boardSide+rank)] = uint8((inward*file+2)*5 + rank + 2)
				}
			}
		}
	}
	return table
}()

// appendCastle appends the motifs of the squares around the side's king, which is no defender here.
func (f *front) appendCastle(list []uint16) []uint16 {
	k, own := f.king(f.us), f.own
	near, cells := vicinityTable[k&127].without(only(k)), &castleCells[f.us&1][f.wing(f.us)&1]
	pack := func(b bitboard) uint64 { return bits.RotateLeft64(b.and(near).window(k), castleReach-windowReach) }
	doubly, defended, backed := pack(f.foe.twice), pack(own.upTo[majorClass]), pack(own.twiceWithoutKing)
	occupied, theirs := pack(f.occupied()), pack(f.theirs)
	for b := pack(f.foe.upTo[kingClass]); b != 0; b &= b - 1 {
		i := bits.TrailingZeros64(b) & 63
		state := (doubly>>i&1*3+defended>>i&1+backed>>i&1)*3 + occupied>>i&1 + theirs>>i&1
		list = append(list, f.motif(castleMotifs+int(cells[i])*18+int(state)))
	}
	bare, solid := ring(k).without(own.twice).countNear(), ring(k).and(own.twiceWithoutKing).countNear()
	return append(list, f.motif(guardMotifs+bare*5+min(solid, 4)))
}

// appendChecks appends the safe checks that the side faces, and its king's shields. Among the moves
// it takes a silver for a gold, which is near enough.
func (f *front) appendChecks(list []uint16) []uint16 {
	k, occupied, own, foe := f.king(f.us), f.occupied(), f.own, f.foe
	flights := min(ring(k).without(f.ours).without(foe.upTo[kingClass]).countNear(), 4)
	open, bare := own.upTo[kingClass].complement(), ring(k).without(own.twice)
	diagonal, straight := bishopAttacks(k, occupied), rookAttacks(k, occupied)
	from := func(kind games.Kind) bitboard { return reach(games.NewPiece(f.us, kind), k) }

	safe := open.or(bare.and(foe.upTo[kingClass])).without(occupied)
	drops := meeting(safe, from(lance).and(straight))<<lance | meeting(safe, from(knight))<<knight |
		meeting(safe, from(silver))<<silver | meeting(safe, diagonal)<<bishop | meeting(safe, straight)<<rook |
		meeting(safe, from(gold))<<gold
	drops = drops & f.now.hands[f.us&1^1].kinds() >> lance

	// A piece that moves gives no support to where it goes.
	safe = open.or(bare.and(foe.twice)).without(f.theirs)
	promoting := ring(k).and(zone(f.us ^ 1))
	moves := meeting(safe, from(gold).and(foe.generals.or(promoting.and(foe.upTo[lightClass])))) |
		meeting(safe, from(knight).and(foe.knights))<<1 | meeting(safe, diagonal.or(promoting).and(foe.bishops))<<2 |
		meeting(safe, straight.or(promoting).and(foe.rooks))<<3
	list = append(list, f.motif(dropCheckMotifs+drops*5+flights), f.motif(moveCheckMotifs+moves*5+flights))

	for b := f.shields(f.us); b.any(); b = b.rest() {
		list = append(list, f.motif(pinMotifs+meeting(only(b.first()), f.ours)*16+int(f.at(b.first()).Kind())))
	}
	return list
}
