package evalnet

// MotifUnits is how many units of the mover's view the motifs reach. More are not worth their time.
const MotifUnits = 4 * Block

// MotifSums holds the sums of the units that the motifs reach, or a motif's weights for them.
type MotifSums = [MotifUnits]int16

// MotifInputs is the number of motifs that it has weights for.
func (n *Network) MotifInputs() int { return len(n.MotifRows) / MotifUnits }

// AddMotifs sets some sums of the mover's view to those in from, with motifs switched on. It returns
// by how much they change the score in that output bucket. The motifs are below n.MotifInputs().
func (n *Network) AddMotifs(to, from *MotifSums, motifs []uint16, bucket int) int {
	linear := from[0]
	gain := int(n.addMotifs(to, from, (*MotifSums)(n.Output[2*bucket*n.Units:]), motifs)) / (One * One / OutputUnit)
	if n.Alone {
		gain += int(to[0]) - int(linear)
	}
	return gain
}

// addMotifsPortable returns the change of the output before it is scaled.
func (n *Network) addMotifsPortable(to, from, output *MotifSums, motifs []uint16) (gain int32) {
	sums := *from
	for _, motif := range motifs {
		for i, weight := range (*MotifSums)(n.MotifRows[int(motif)*MotifUnits:]) {
			sums[i] += weight
		}
	}
	for i, weight := range output {
		before, after := min(max(int32(from[i]), 0), One), min(max(int32(sums[i]), 0), One)
		gain += (after*after - before*before) * int32(weight)
	}
	*to = sums
	return gain
}
