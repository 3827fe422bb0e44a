package chess

// Attacks stores, for each square, the squares that the piece on it attacks or
// defends. It serves the study of human error.
func (p *position) Attacks(sets *[64]uint64) {
	*sets = [64]uint64{}
	occupied := p.occupied()
	for b := occupied & (p.kinds[pawn] | p.kinds[knight] | p.kinds[king]); b != 0; b &= b - 1 {
		s := first(b)
		sets[s] = reach[p.board[s].Side()&1][p.kindAt(s)][s]
	}
	for b := p.diagonalSliders(); b != 0; b &= b - 1 {
		sets[first(b)] = bishopAttacks(first(b), occupied)
	}
	for b := p.orthogonalSliders(); b != 0; b &= b - 1 {
		sets[first(b)] |= rookAttacks(first(b), occupied)
	}
}
