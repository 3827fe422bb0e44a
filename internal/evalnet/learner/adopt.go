package learner

import "github.com/sentei/sentei/internal/evalnet"

// Adopt makes a new learner score as a trained network does, whose shape its own must extend.
// Each bucket takes the weights of the one that it was split from. Further units keep their
// random rows, and have no say until they have learned. New motifs start at zero.
func (l *Learner) Adopt(old *evalnet.Network) {
	l.bias.set(old.OutputBuckets, func(bucket, _ int) float32 { return float32(old.Bias[bucket]) / scoreUnit })
	for _, b := range l.blocks[:old.Units/evalnet.Block] {
		b.outputs.set(old.OutputBuckets, func(bucket, i int) float32 {
			view, unit := i/evalnet.Block, b.first+i%evalnet.Block
			return float32(old.Output[(2*bucket+view)*old.Units+unit]) * evalnet.OutputUnit / scoreUnit
		})
		b.rows.set(old.KingBuckets, func(bucket, i int) float32 {
			input, unit := i/evalnet.Block, b.first+i%evalnet.Block
			weight := int(old.Row(bucket*len(l.worth) + input)[unit])
			if old.Alone && unit == 0 {
				weight -= l.material(input)
			}
			return float32(weight) / evalnet.One
		})
		for i := range min(len(b.rows.loose.value), old.MotifInputs()*evalnet.Block) {
			motif, unit := i/evalnet.Block, b.first+i%evalnet.Block
			b.rows.loose.value[i] = float32(old.MotifRows[motif*evalnet.MotifUnits+unit]) / evalnet.One
		}
	}
	l.Round()
}
