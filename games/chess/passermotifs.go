package chess

import "math/bits"

// passedPawns returns those of both sides.
func (p *position) passedPawns() bitboard {
	whites, blacks := p.pieces(white, pawn), p.pieces(black, pawn)
	return whites&^fillDown((blacks|sideways(blacks))>>8) | blacks&^fillUp((whites|sideways(whites))<<8)
}

// appendPassers takes the passed pawns of a side that has some.
func (f *front) appendPassers(list []uint16, passed bitboard) []uint16 {
	us, turning := f.us&1, f.turning()
	barred := advance(us^1, f.occupied()|f.foe.all&^f.own.all)
	for b := passed; b != 0; b &= b - 1 {
		s := first(b)
		list = append(list, f.motif(passerMotifs+int(barred>>s&1)*64+int(s^turning)))
	}
	enemies, upright := min(count(f.officers(us^1)), 3), passed
	if us == black {
		upright = bits.ReverseBytes64(passed)
	}
	company := presence(passed&(passed-1)) + presence(passed&sideways(passed|passed<<8))
	race := ((int(last(upright)>>3-1)*3+company)*4 + enemies) * 2
	if enemies < 2 && f.outruns(us, passed) {
		race++
	}
	return append(list, f.motif(raceMotifs+race))
}
