//go:build !(amd64 || arm64) || purego

package evalnet

func widestVectors() vectors { return noVectors }

func (n *Network) apply(to, from []int16, on, off []uint16) { n.applyPortable(to, from, on, off) }

func (n *Network) step(to, from []int16, change *Change, first, second []int16) int32 {
	return n.stepPortable(to, from, change, first, second)
}

func (n *Network) addMotifs(to, from, output *MotifSums, motifs []uint16) int32 {
	return n.addMotifsPortable(to, from, output, motifs)
}
