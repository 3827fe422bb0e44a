package chess

import (
	"io"
	"iter"

	"github.com/sentei/sentei/games"
)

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

// ReadCommented is Game.ReadRecords, but before it yields a game of PGN it tells
// the comment after each move, which a record has no place for.
func (*position) ReadCommented(game *games.Game, source io.Reader, tell func(comment string)) iter.Seq2[games.Record, error] {
	return readRecords(game, source, tell)
}

// tellComments does nothing unless the record is the game of PGN just read.
func (r *recordReader) tellComments(record games.Record, tell func(comment string)) {
	if last := r.text.Last(); last.Line == record.Line && len(last.Moves) == len(record.Moves) {
		for _, m := range last.Moves {
			tell(m.Comment)
		}
	}
}
