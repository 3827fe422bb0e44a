package blunder

import "math"

// Profile says what one feature tells of errors in the training games, at balanced classes.
type Profile struct {
	Name  string `json:"name"`
	Group Group  `json:"group"`
	// Information is the mutual information with the label in nats, of ln 2 at most.
	Information float64 `json:"mutual_information"`
	// Importance is the feature's share of the fall in impurity, in the forest that has all features.
	Importance float64 `json:"importance"`
	// Known is the share of samples that have a value.
	Known float64 `json:"known"`
	// Values holds the middles of equal bins, and Sound and Errors each class's share in them.
	Values []float64 `json:"-"`
	Sound  []float64 `json:"-"`
	Errors []float64 `json:"-"`
}

const informationKnots, densityBins = 16, 24

func profileOf(samples []*sample, f feature, column int) Profile {
	p, balance := Profile{Name: f.name, Group: f.group}, balanceOf(samples)
	scale := newScales(samples, []int{column}, informationKnots)[0]
	least, span := float64(scale.knots[0]), float64(scale.knots[len(scale.knots)-1]-scale.knots[0])
	// Bins of a whole width keep counts from falling unevenly into them.
	width := math.Ceil(max(span, 1) / densityBins)
	for bin := range int(span/width) + 1 {
		p.Values = append(p.Values, least+float64(bin)*width+(width-1)/2)
	}
	p.Sound, p.Errors = make([]float64, len(p.Values)), make([]float64, len(p.Values))
	var joint [informationKnots + 1][2]float64
	for _, s := range samples {
		value, class, share := s.row[column], int(oneIf(s.isError)), balance.of(s)/float64(len(samples))
		joint[scale.bin(value)][class] += share
		if missing(value) {
			continue
		}
		p.Known += 1 / float64(len(samples))
		if bin := math.Floor((float64(value) - least + 0.5) / width); bin >= 0 && bin < float64(len(p.Values)) {
			[2][]float64{p.Sound, p.Errors}[class][int(bin)] += 2 * share
		}
	}
	for _, classes := range joint {
		for _, share := range classes {
			if share > 0 {
				p.Information += share * math.Log(2*share/(classes[0]+classes[1]))
			}
		}
	}
	p.Information = max(p.Information, 0)
	return p
}
