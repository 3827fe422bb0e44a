//go:build !purego

package evalnet

import "golang.org/x/sys/cpu"

func widestVectors() vectors {
	switch x := &cpu.X86; {
	// The processors before VBMI2 lower their clock for AVX-512.
	case x.HasAVX2 && x.HasAVX512BW && x.HasAVX512VNNI && x.HasAVX512VBMI2:
		return wideVectors
	case x.HasAVX2:
		return narrowVectors
	}
	return noVectors
}

func (n *Network) apply(to, from []int16, on, off []uint16) {
	switch n.vectors {
	case wideVectors:
		applyAVX512(&to[0], &from[0], &n.Rows[0], n.Units, on, off)
	case narrowVectors:
		applyAVX2(&to[0], &from[0], &n.Rows[0], n.Units, on, off)
	default:
		n.applyPortable(to, from, on, off)
	}
}

func (n *Network) step(to, from []int16, change *Change, first, second []int16) int32 {
	switch n.vectors {
	case wideVectors:
		return stepAVX512(&to[0], &from[0], &n.Rows[0], n.Units, change, &first[0], &second[0])
	case narrowVectors:
		return stepAVX2(&to[0], &from[0], &n.Rows[0], n.Units, change, &first[0], &second[0])
	default:
		return n.stepPortable(to, from, change, first, second)
	}
}

func (n *Network) addMotifs(to, from, output *MotifSums, motifs []uint16) int32 {
	switch n.vectors {
	case wideVectors:
		return addMotifsAVX512(to, from, &n.MotifRows[0], output, motifs)
	case narrowVectors:
		return addMotifsAVX2(to, from, &n.MotifRows[0], output, motifs)
	default:
		return n.addMotifsPortable(to, from, output, motifs)
	}
}

//go:noescape
func applyAVX2(to, from, rows *int16, units int, on, off []uint16)

//go:noescape
func applyAVX512(to, from, rows *int16, units int, on, off []uint16)

//go:noescape
func stepAVX2(to, from, rows *int16, units int, change *Change, first, second *int16) int32

//go:noescape
func stepAVX512(to, from, rows *int16, units int, change *Change, first, second *int16) int32

//go:noescape
func addMotifsAVX2(to, from *MotifSums, rows *int16, output *MotifSums, motifs []uint16) int32

//go:noescape
func addMotifsAVX512(to, from *MotifSums, rows *int16, output *MotifSums, motifs []uint16) int32
