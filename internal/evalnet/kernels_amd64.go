//go:build !purego

package evalnet

import "golang.org/x/sys/cpu"

func sum(to *Row, rows []Row, inputs []uint16) {
	if cpu.X86.HasAVX2 {
		sumAVX2(to, &rows[0], &inputs[0], len(inputs))
	} else {
		sumPortable(to, rows, inputs)
	}
}

func step(to, from *Sums, rows []Row, change *Change) {
	if cpu.X86.HasAVX2 {
		stepAVX2(to, from, &rows[0], change)
	} else {
		stepPortable(to, from, rows, change)
	}
}

func output(mover, other *Row, weights *[2]Row) int32 {
	if cpu.X86.HasAVX2 {
		return outputAVX2(mover, other, weights)
	}
	return outputPortable(mover, other, weights)
}

func gather(to *floatRow, rows []floatRow, inputs []uint16) {
	if cpu.X86.HasAVX2 {
		gatherAVX2(to, &rows[0], &inputs[0], len(inputs))
	} else {
		gatherPortable(to, rows, inputs)
	}
}

func scatter(from *floatRow, rows []floatRow, inputs []uint16) {
	if cpu.X86.HasAVX2 {
		scatterAVX2(from, &rows[0], &inputs[0], len(inputs))
	} else {
		scatterPortable(from, rows, inputs)
	}
}

// The kernels are written for 64 hidden units, and need at least one input.

//go:noescape
func sumAVX2(to, rows *Row, inputs *uint16, count int)

//go:noescape
func stepAVX2(to, from *Sums, rows *Row, change *Change)

//go:noescape
func outputAVX2(mover, other *Row, weights *[2]Row) int32

//go:noescape
func gatherAVX2(to, rows *floatRow, inputs *uint16, count int)

//go:noescape
func scatterAVX2(from, rows *floatRow, inputs *uint16, count int)
