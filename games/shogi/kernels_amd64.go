//go:build !purego

package shogi

import (
	"golang.org/x/sys/cpu"

	"github.com/sentei/sentei/games"
)

// In the portable forms of these loops the compiler runs out of registers, and takes twice the instructions.

func (t *scoreTables) slides(p *position, side games.Side) tally {
	if !cpu.X86.HasBMI1 || !cpu.X86.HasPOPCNT {
		return t.slidesPortable(p, side)
	}
	return slidesBMI(t, &p.sets, &p.sets[senteSet+side&1], uint(p.king(side.Other())&127))
}

//go:noescape
func slidesBMI(t *scoreTables, sets *[16]bitboard, ours *bitboard, target uint) tally

// findPerils takes a batch that is not empty.
func (s *sketcher) findPerils(us games.Side, moves []games.Move, sketches []games.Sketch, aiming *batchList) uint {
	reaches := &reachTable[games.NewPiece(us&1, 0)][0]
	return findPerilsScalar(s, reaches, &moves[0], &sketches[:len(moves)][0], min(len(moves), sketchBatch), aiming)
}

//go:noescape
func findPerilsScalar(
	s *sketcher, reaches *bitboard, moves *games.Move, sketches *games.Sketch, count int, aiming *batchList,
) uint
