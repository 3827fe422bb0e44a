package compare

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/training"
	"github.com/sentei/sentei/internal/stats"
)

// Metrics is how often a model picks the won position of a pair.
type Metrics struct {
	// Name says whose games they are.
	Name      string  `json:"name"`
	Games     int     `json:"games"`
	Positions int     `json:"positions"`
	Pairs     int     `json:"pairs"`
	Loss      float64 `json:"loss"`
	Accuracy  float64 `json:"accuracy"`
	// Material is the accuracy of a count of material on the same pairs, with half
	// a point for a tie.
	Material float64 `json:"material_accuracy"`
	// Accuracy95 is half the width of the 95% interval of Accuracy, and Lead95 of Accuracy less Material.
	Accuracy95 float64 `json:"accuracy95"`
	Lead95     float64 `json:"lead95"`
}

const (
	measuringBatch = 256
	// Pairs from one game are not independent, so the interval comes from this
	// many groups that share no game.
	mostGroups = 20
	// Each epoch is measured on one in this many of the final pairs.
	validationShare = 4
)

// measure draws about that many pairs, the same ones each time.
func (t *trainer) measure(name string, from *pool, pairs int, pass nn.Pass) Metrics {
	groups := min(mostGroups, len(from[0]), len(from[1]))
	each := max(pairs/groups, 1)
	m := Metrics{Name: name, Games: from.games(), Positions: from.positions(), Pairs: each * groups}
	s, worths, random := sampler{encoding: t.encoding}, t.encoding.worths(), rand.New(rand.NewPCG(0, 0))
	material := func(ones []int32) (lead int) {
		for _, one := range ones {
			lead += worths[one]
		}
		return lead
	}
	accuracies, leads := make([]float64, groups), make([]float64, groups)
	for g := range leads {
		var group pool
		for winner, all := range from {
			group[winner] = all[g*len(all)/groups : (g+1)*len(all)/groups]
		}
		for done := 0; done < each; done += measuringBatch {
			positions, targets := s.pairs(&group, min(measuringBatch, each-done), random)
			logits := t.network.compare(positions, pass)
			for i := 0; i < len(positions); i += 2 {
				won, lost := i, i+1
				if targets[i] == 0 {
					won, lost = lost, won
				}
				ours := credit(logits.Data[won], logits.Data[lost])
				counted := credit(material(positions[won]), material(positions[lost]))
				m.Accuracy, m.Material = m.Accuracy+ours, m.Material+counted
				accuracies[g], leads[g] = accuracies[g]+ours/float64(each), leads[g]+(ours-counted)/float64(each)
			}
			m.Loss += nn.LogisticLoss(logits, targets) / 2
		}
	}
	m.Loss = training.Ratio(m.Loss, m.Pairs)
	m.Accuracy, m.Material = training.Ratio(m.Accuracy, m.Pairs), training.Ratio(m.Material, m.Pairs)
	_, m.Accuracy95 = stats.MeanInterval(accuracies)
	_, m.Lead95 = stats.MeanInterval(leads)
	return m
}

// credit is 1 for the right order, a half for a tie, and 0 for the wrong order.
func credit[N cmp.Ordered](won, lost N) float64 { return float64(cmp.Compare(won, lost)+1) / 2 }

// Score words the accuracy with its interval.
func (m Metrics) Score() string { return fmt.Sprintf("%.1f%%", 100*m.Accuracy) + margin(m.Accuracy95) }

// Lead words the model's lead over the count of material, in points.
func (m Metrics) Lead() string {
	return fmt.Sprintf("%+.1f", 100*(m.Accuracy-m.Material)) + margin(m.Lead95)
}

func margin(half float64) string {
	if half == 0 {
		return ""
	}
	return fmt.Sprintf(" ± %.1f", 100*half)
}
