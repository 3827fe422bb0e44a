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

// correctionPlaces holds a node's slot in each table.
type correctionPlaces [correctionTables]uint16

// locateCorrections finds a node's slots and asks for them, so that they arrive during the evaluation.
func (t *thread) locateCorrections(f *frame) {
	if t.outliner == nil {
		return
	}
	o := t.outliner.Outline()
	moves := uint32(f.parent.move%targetSlots)*targetSlots + uint32(f.parent.parent.move%targetSlots)
	at := &f.corrections
	at[0], at[1] = uint16(o%correctionSlots), uint16(o>>16%correctionSlots)
	at[2], at[3] = uint16(o>>32%correctionSlots), uint16(o>>48%correctionSlots)
	at[4] = uint16(moves * 0x9e3779b1 >> (32 - correctionBits))
	prefetchCorrections(&t.history.corrections[f.Side&1], at)
}

// correct returns the static evaluation of a located node, less its likely error.
func (t *thread) correct(f *frame, eval games.Score) games.Score {
	if t.outliner == nil {
		return eval
	}
	own, sum := &t.history.corrections[f.Side&1], 0
	for table := range own {
		sum += int(own[table][f.corrections[table]%correctionSlots])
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
	for table, slot := range f.corrections {
		addWithGravity(&t.history.corrections[f.Side&1][table][slot%correctionSlots], step)
	}
}
