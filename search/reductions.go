package search

import (
	"math"

	"github.com/sentei/sentei/pruning"
)

// reductions holds the late-move reduction (LMR) by depth and move index, in
// hundredths of a ply.
type reductions [64][64]int16

// historyUnit is the history score that the parameter reduction.history is per.
const historyUnit = 8192

func (r *reductions) fill(p *params) {
	// Rounding the logarithms first keeps the table the same on every processor.
	const unit = 1024
	var logs [len(r)]int
	for i := 1; i < len(logs); i++ {
		logs[i] = int(math.Round(unit * math.Log(float64(i))))
	}
	for depth := range r {
		for index := range r[depth] {
			r[depth][index] = 0
			if p.LMR {
				r[depth][index] = int16(p.LMRBase + p.LMRScale*logs[depth]*logs[index]/(unit*unit))
			}
		}
	}
}

func (r *reductions) at(depth, index int) int {
	return int(r[min(uint(depth), uint(len(r)-1))][min(uint(index), uint(len(r)-1))])
}

// reducedDepth returns roughly the depth that a quiet move would be searched to.
func (t *thread) reducedDepth(depth, index int) int {
	return max(0, depth-max(0, t.reductions.at(depth, index))/100)
}

// number gives a candidate its place among the moves seen and searched so far.
func (t *thread) number(c *pruning.Candidate, depth, seen, searched int) {
	if c.Index = seen; c.Move.IsNoisy() {
		c.Index = searched + 1
	}
	c.ReducedDepth = t.reducedDepth(depth, c.Index)
}

// reduction returns the plies by which to shorten the first search of a move.
func (t *thread) reduction(f *frame, c *pruning.Candidate, check bool) int {
	p := &t.params
	if !p.LMR || f.Depth < p.LMRDepth {
		return 0
	}
	r := t.reductions.at(f.Depth, c.Index) - c.History*p.LMRHistory/historyUnit
	if c.Ranked {
		r -= (c.Logit*100/pruning.Scale - p.OrderingPar) * p.OrderingRelief / 100
	}
	if c.Move.IsNoisy() {
		r -= p.LMRNoisy
	} else if f.TableMove.IsNoisy() {
		r += p.LMROutdone
	}
	if f.PV {
		r -= p.LMRPV
	}
	if check {
		r -= p.LMRCheck
	}
	if c.Killer {
		r -= p.LMRKiller
	}
	if f.Cut {
		r += p.LMRCut
	}
	if !f.Improving {
		r += p.LMRFalling
	}
	return max(0, r/100)
}
