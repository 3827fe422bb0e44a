package pruning

import "github.com/sentei/sentei/games"

// ReverseFutile reports whether a node stands so far above beta that it need
// not be searched. The node is not in check and not on the principal variation.
func (p *Policy) ReverseFutile(n *Node, estimate, beta games.Score) bool {
	v := &p.params
	if !v.Reverse || n.Depth > v.ReverseDepth {
		return false
	}
	margin := v.ReverseMargin * n.Depth
	if n.Improving {
		margin = max(0, margin-v.ReverseRising)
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
func (p *Policy) rulesSkipRest(n *Node, index, reducedDepth int) bool {
	v := &p.params
	if depth := n.Depth + n.caution; v.Late {
		allowed := v.LateBase + v.LateScale*depth*depth
		if !n.Improving {
			allowed = allowed * v.LateFalling / 100
		}
		if (index-1)*100 > allowed {
			return true
		}
	}
	return v.FutilityRest && p.futile(n, reducedDepth)
}

func (p *Policy) futile(n *Node, reducedDepth int) bool {
	v := &p.params
	return v.Futility && n.Eval+v.FutilityBase+v.FutilityMargin*(reducedDepth+n.caution) <= n.Alpha
}

func (p *Policy) rulesJudge(n *Node, c *Candidate) Action {
	v := &p.params
	quiet := !c.Move.IsNoisy()
	if quiet && p.rulesSkipRest(n, c.Index, c.ReducedDepth) {
		return SkipRest
	}
	depth, reducedDepth := n.Depth+n.caution, c.ReducedDepth+n.caution
	loss := v.ExchangeNoisy * depth
	if quiet && !n.View.GivesCheck(c.Move) {
		if p.futile(n, c.ReducedDepth) {
			return Skip
		}
		if v.History && reducedDepth <= v.HistoryDepth && c.History < -v.HistoryMargin*depth {
			return Skip
		}
		loss = v.ExchangeQuiet * reducedDepth * reducedDepth
	}
	if v.Exchange && !n.View.ExchangeAtLeast(c.Move, -loss) {
		return Skip
	}
	return Search
}
