//go:build !purego

package shogi

import (
	"golang.org/x/sys/cpu"

	"github.com/sentei/sentei/games"
)

// slides is slidesPortable, in which the compiler runs out of registers and takes twice the instructions.
func (t *scoreTables) slides(p *position, side games.Side) tally {
	if !cpu.X86.HasBMI1 || !cpu.X86.HasPOPCNT {
		return t.slidesPortable(p, side)
	}
	return slidesBMI(t, &p.sets, &p.sets[senteSet+side&1], uint(p.king(side.Other())&127))
}

//go:noescape
func slidesBMI(t *scoreTables, sets *[16]bitboard, ours *bitboard, target uint) tally
