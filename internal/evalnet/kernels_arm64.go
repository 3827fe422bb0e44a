//go:build !purego

package evalnet

// Go runs on no arm64 processor that lacks NEON.
func widestVectors() vectors { return narrowVectors }

func (n *Network) apply(to, from []int16, on, off []uint16) {
	if n.vectors == noVectors {
		n.applyPortable(to, from, on, off)
		return
	}
	applyNEON(&to[0], &from[0], &n.Rows[0], n.Units, on, off)
}

func (n *Network) step(to, from []int16, change *Change, first, second []int16) int32 {
	if n.vectors == noVectors {
		return n.stepPortable(to, from, change, first, second)
	}
	return stepNEON(&to[0], &from[0], &n.Rows[0], n.Units, change, &first[0], &second[0])
}

func (n *Network) addMotifs(to, from, output *MotifSums, motifs []uint16) int32 {
	if n.vectors == noVectors {
		return n.addMotifsPortable(to, from, output, motifs)
	}
	return addMotifsNEON(to, from, &n.MotifRows[0], output, motifs)
}

//go:noescape
func applyNEON(to, from, rows *int16, units int, on, off []uint16)

//go:noescape
func stepNEON(to, from, rows *int16, units int, change *Change, first, second *int16) int32

//go:noescape
func addMotifsNEON(to, from *MotifSums, rows *int16, output *MotifSums, motifs []uint16) int32
