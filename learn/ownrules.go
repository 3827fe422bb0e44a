package learn

import (
	"cmp"
	"slices"

	"github.com/sentei/sentei/pruning"
)

// OwnRules sets a model beside the rules of the outside engine whose samples it learned from, on
// the held-out moves. The model's threshold is moved so that it saves as much as the rules do.
// Samples without costs count each move as one node.
type OwnRules struct {
	// All covers every move, and ByDepth each depth at which the rules skip any.
	All     EqualSavings   `json:"all"`
	ByDepth []EqualSavings `json:"by_depth"`
	// OnlyRules are the moves that the rules skip and the model searches, and OnlyModel the reverse.
	OnlyRules Disagreement `json:"only_rules"`
	OnlyModel Disagreement `json:"only_model"`
}

// EqualSavings is what the rules and the model give up to save the same nodes.
type EqualSavings struct {
	Depth int      `json:"depth"`
	Rules Tradeoff `json:"rules"`
	Model Tradeoff `json:"model"`
}

// Disagreement describes the moves that only one side skips.
type Disagreement struct {
	// Moves is their share of all moves, and Positive the share of them that matter.
	Moves    float64 `json:"moves"`
	Positive float64 `json:"positive"`
	// Typical has each input's bin that is most over-represented among them, the most telling first.
	Typical []TypicalBin `json:"typical"`
}

// TypicalBin is a bin of an input, with its share of a disagreement and of all moves.
type TypicalBin struct {
	Input string  `json:"input"`
	Bin   int     `json:"bin"`
	Here  float64 `json:"here"`
	All   float64 `json:"all"`
}

// judgedMove is a held-out move. Its margin is its logit less its threshold.
type judgedMove struct {
	pruning.Sample
	margin, depth int
	weight        float64
}

func (m judgedMove) stakes() stakes {
	s := stakes{nodes: m.weight * max(m.Cost.Nodes(), 1)}
	if m.Positive {
		s.positives = m.weight
	}
	return s
}

// anyRuled reports whether an engine's rules would skip any of the samples' moves.
func anyRuled(samples *pruning.Samples) bool {
	for i := range samples.Len() {
		if samples.At(i).Rules != 0 {
			return true
		}
	}
	return false
}

// compareWithRules returns nil if the rules skip none of the moves.
func compareWithRules(moves []judgedMove, inputs []pruning.Input) *OwnRules {
	if !slices.ContainsFunc(moves, func(m judgedMove) bool { return m.Rules != 0 }) {
		return nil
	}
	slices.SortStableFunc(moves, func(a, b judgedMove) int { return cmp.Compare(a.margin, b.margin) })
	all, skipped := atEqualSavings(moves)
	byRule := func(want bool) func(judgedMove) bool {
		return func(m judgedMove) bool { return (m.Rules != 0) == want }
	}
	c := &OwnRules{
		All:       all,
		OnlyRules: disagreement(filter(moves[skipped:], byRule(true)), moves, inputs),
		OnlyModel: disagreement(filter(moves[:skipped], byRule(false)), moves, inputs),
	}
	deepest := slices.MaxFunc(moves, func(a, b judgedMove) int { return a.depth - b.depth }).depth
	for depth := range deepest + 1 {
		row, _ := atEqualSavings(filter(moves, func(m judgedMove) bool { return m.depth == depth }))
		if row.Depth = depth; row.Rules.NodesSaved > 0 {
			c.ByDepth = append(c.ByDepth, row)
		}
	}
	return c
}

func filter(moves []judgedMove, keep func(judgedMove) bool) []judgedMove {
	return slices.DeleteFunc(slices.Clone(moves), func(m judgedMove) bool { return !keep(m) })
}

// atEqualSavings lets the model skip the first of the sorted moves, and returns how many. No
// threshold parts moves of one margin, so the model may save a little more than the rules.
func atEqualSavings(moves []judgedMove) (_ EqualSavings, skipped int) {
	var all, rules, model stakes
	for _, m := range moves {
		if all = all.plus(m.stakes()); m.Rules != 0 {
			rules = rules.plus(m.stakes())
		}
	}
	for i, m := range moves {
		if model.nodes >= rules.nodes && (i == 0 || m.margin != moves[i-1].margin) {
			break
		}
		model, skipped = model.plus(m.stakes()), i+1
	}
	return EqualSavings{Rules: rules.shareOf(all), Model: model.shareOf(all)}, skipped
}

func disagreement(here, all []judgedMove, inputs []pruning.Input) Disagreement {
	weigh := func(moves []judgedMove, input int) (byBin []float64, total, positive float64) {
		byBin = make([]float64, inputs[input].Bins())
		for _, m := range moves {
			byBin[m.Bins[input]] += m.weight
			total, positive = total+m.weight, positive+m.stakes().positives
		}
		return byBin, total, positive
	}
	var d Disagreement
	excess := func(t TypicalBin) float64 { return t.Here - t.All }
	for i, input := range inputs {
		hereBins, hereTotal, positive := weigh(here, i)
		allBins, allTotal, _ := weigh(all, i)
		d.Moves, d.Positive = share(hereTotal, allTotal), share(positive, hereTotal)
		var best TypicalBin
		for bin := range hereBins {
			t := TypicalBin{input.Name, bin, share(hereBins[bin], hereTotal), share(allBins[bin], allTotal)}
			if excess(t) > excess(best) {
				best = t
			}
		}
		if excess(best) > 0 {
			d.Typical = append(d.Typical, best)
		}
	}
	slices.SortStableFunc(d.Typical, func(a, b TypicalBin) int { return cmp.Compare(excess(b), excess(a)) })
	return d
}
