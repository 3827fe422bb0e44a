//go:build !amd64 || purego

package evalnet

func sum(to *Row, rows []Row, inputs []uint16) { sumPortable(to, rows, inputs) }

func step(to, from *Sums, rows []Row, change *Change) { stepPortable(to, from, rows, change) }

func output(mover, other *Row, weights *[2]Row) int32 { return outputPortable(mover, other, weights) }

func gather(to *floatRow, rows []floatRow, inputs []uint16) { gatherPortable(to, rows, inputs) }

func scatter(from *floatRow, rows []floatRow, inputs []uint16) { scatterPortable(from, rows, inputs) }
