package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Risk is the chance that a person goes wrong in a position, as it could be told
// before the move.
type Risk struct {
	Probability float64 `json:"probability"`
	Rating      int     `json:"rating"`
	// Reasons starts with the one that counts most.
	Reasons []Reason `json:"reasons"`
	// Trap is the likeliest error, as people write it, if one stands out.
	Trap string `json:"trap,omitempty"`
}

// Reason is a feature of a position, and what it adds to the log-odds of an error.
type Reason struct {
	Feature string  `json:"feature"`
	Value   string  `json:"value"`
	Logit   float64 `json:"logit"`
}

// Percent writes the probability.
func (r *Risk) Percent() string { return fmt.Sprintf("%.0f%%", 100*r.Probability) }

// Why lists the chief reasons that raise the risk.
func (r *Risk) Why() string {
	const most = 3
	var texts []string
	for _, reason := range r.Reasons {
		if reason.Logit > 0 && len(texts) < most {
			texts = append(texts, reason.Feature+": "+reason.Value)
		}
	}
	return strings.Join(texts, "; ")
}

// AddRisks gives the first moves their risks, and remarks on so many of the greatest.
func (g *Game) AddRisks(risks []*Risk, riskiest int) {
	var plies []int
	for i, risk := range risks {
		if g.Moves[i].Risk = risk; risk.Probability > 0 {
			plies = append(plies, i+1)
		}
	}
	slices.SortStableFunc(plies, func(a, b int) int {
		return cmp.Compare(risks[b-1].Probability, risks[a-1].Probability)
	})
	g.Riskiest = plies[:min(riskiest, len(plies))]
	for _, ply := range g.Riskiest {
		m := &g.Moves[ply-1]
		m.Remark = strings.TrimSpace(fmt.Sprintf("%s The risk of an error here was %s at a rating of %d.", m.Remark,
			m.Risk.Percent(), m.Risk.Rating))
	}
}
