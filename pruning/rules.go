package pruning

import "github.com/sentei/sentei/games"

// ReverseFutile is reverse futility pruning (RFP). It reports whether a node stands so far above beta
// that it need not be searched. The node is not in check and not on the principal variation.
func (p *Policy) ReverseFutile(n *Node, estimate, beta games.Score) bool {
	v := &p.params
	if !v.RFP || n.Depth > v.RFPDepth {
		return false
	}
	margin := v.RFPMargin * n.Depth
	if n.Improving {
		margin = max(0, margin-v.RFPImproving)
	}
	return estimate-margin >= beta
}

// Razorable reports whether a node stands so far below alpha that quiescence
// search may settle it, under the same conditions as ReverseFutile.
func (p *Policy) Razorable(n *Node, estimate games.Score) bool {
	v := &p.params
	return v.Razor && n.Depth <= v.RazorDepth && estimate+v.RazorMargin*n.Depth < n.Alpha
}

// rulesSkipRest holds the rules that, once true for a quiet move, stay true for
// every later one.
func (v *params) rulesSkipRest(n *Node, index, reducedDepth int) bool {
	// Late-move pruning (LMP).
	if depth := n.Depth + n.caution; v.LMP {
		allowed := v.LMPBase + v.LMPScale*depth*depth
		if !n.Improving {
			allowed = allowed * v.LMPFalling / 100
		}
		if (index-1)*100 > allowed {
			return true
		}
	}
	return v.FutilityRest && v.futile(n, reducedDepth)
}

func (v *params) futile(n *Node, reducedDepth int) bool {
	return v.Futility && n.Eval+v.FutilityBase+v.FutilityMargin*(reducedDepth+n.caution) <= n.Alpha
}

func (v *params) rulesJudge(n *Node, c *Candidate) Action {
	quiet := !c.Move.IsNoisy()
	if quiet && v.rulesSkipRest(n, c.Index, c.ReducedDepth) {
		return SkipRest
	}
	depth, reducedDepth := n.Depth+n.caution, c.ReducedDepth+n.caution
	loss := v.SEENoisy * depth
	if quiet && !n.View.GivesCheck(c.Move) {
		// Futility pruning.
		if v.futile(n, c.ReducedDepth) {
			return Skip
		}
		// History pruning.
		if v.History && reducedDepth <= v.HistoryDepth && c.History < -v.HistoryMargin*depth {
			return Skip
		}
		loss = v.SEEQuiet * reducedDepth * reducedDepth
	}
	// Static exchange evaluation (SEE) pruning.
	if v.SEE && !n.View.ExchangeAtLeast(c.Move, -loss) {
		return Skip
	}
	return Search
}
