package search

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

const (
	correctionTables = 5
	correctionBits   = 13
	correctionSlots  = 1 << correctionBits
	// mostCorrectionStep keeps one surprise from outweighing all before it.
	mostCorrectionStep = pruning.HistoryLimit / 4
)

// corrections is the correction history: how the evaluation has erred in positions that share
// something. Each side has a table for each hash of the outline, and one for the last two moves.
type corrections [2][correctionTables][correctionSlots]int16

// entries returns a node's entry in each table.
func (c *corrections) entries(f *frame) [correctionTables]*int16 {
	own, o := &c[f.Side&1], f.outline
	moves := uint32(f.parent.move%targetSlots)*targetSlots + uint32(f.parent.parent.move%targetSlots)
	return [...]*int16{
		&own[0][o%correctionSlots], &own[1][o>>16%correctionSlots], &own[2][o>>32%correctionSlots],
		&own[3][o>>48%correctionSlots], &own[4][moves*0x9e3779b1>>(32-correctionBits)],
	}
}

// correct returns the static evaluation of a node, less its likely error.
func (t *thread) correct(f *frame, eval games.Score) games.Score {
	if t.outliner == nil {
		return eval
	}
	return t.addCorrection(f, eval)
}

func (t *thread) addCorrection(f *frame, eval games.Score) games.Score {
	f.outline = t.outliner.Outline()
	sum := 0
	for _, entry := range t.history.corrections.entries(f) {
		sum += int(*entry)
	}
	return max(-games.MaxEval, min(eval+sum*t.params.CorrectionReach/pruning.HistoryLimit, games.MaxEval))
}

// learnCorrection moves a searched node's entries towards its score, if that shows the evaluation to be wrong.
func (t *thread) learnCorrection(f *frame, beta games.Score, best games.Move) {
	tooHigh, tooLow := f.Best < min(f.Eval, beta), f.Best > f.Eval && best != games.NoMove
	// What a capture wins is no error, since the evaluation is not meant to see it.
	if t.auditing || f.InCheck || best.IsNoisy() || isDecided(f.Best) || !tooHigh && !tooLow {
		return
	}
	p := &t.params
	step := (f.Best - f.Eval) * f.Depth * p.CorrectionRate * pruning.HistoryLimit / (1000 * p.CorrectionReach)
	step = max(-mostCorrectionStep, min(step, mostCorrectionStep))
	for _, entry := range t.history.corrections.entries(f) {
		addWithGravity(entry, step)
	}
}
