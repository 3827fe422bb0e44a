package blunder

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/learn"
)

// Scores says how well errors are told from sound moves, if both were equally
// common. Errors are the positive class.
type Scores struct {
	Accuracy  float64 `json:"accuracy"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	AUC       float64 `json:"auc"`
}

func (s *Scores) fields() []*float64 {
	return []*float64{&s.Accuracy, &s.Precision, &s.Recall, &s.F1, &s.AUC}
}

// Metrics are scores on held-out games, with the ends of their 95% intervals.
type Metrics struct {
	Scores
	Low  Scores `json:"low"`
	High Scores `json:"high"`
	// Band is the least rating of the band, or 0 for all bands together.
	Band    int `json:"band,omitempty"`
	Games   int `json:"games"`
	Samples int `json:"samples"`
	Errors  int `json:"errors"`
}

// Texts writes each of the five scores with its interval.
func (m Metrics) Texts() (texts []string) {
	low, high := m.Low.fields(), m.High.fields()
	for i, score := range m.fields() {
		texts = append(texts, fmt.Sprintf("%.3f (%.3f–%.3f)", *score, *low[i], *high[i]))
	}
	return texts
}

// verdict is a prediction for a sample, in log-odds at balanced classes.
type verdict struct {
	*sample
	logit float64
}

func sortedVerdicts(samples []*sample, logits []float64) []verdict {
	verdicts := make([]verdict, len(samples))
	for i, s := range samples {
		verdicts[i] = verdict{s, logits[i]}
	}
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return cmp.Compare(a.logit, b.logit) })
	return verdicts
}

const resamplings = 400

// measure resamples whole games for the intervals, since a game's moves are alike.
// It reports false unless the sorted verdicts have both classes.
func measure(verdicts []verdict, seed uint64) (Metrics, bool) {
	m, numbers, gameOf := Metrics{Samples: len(verdicts)}, map[int]int{}, make([]int, len(verdicts))
	for i, v := range verdicts {
		if _, seen := numbers[v.game]; !seen {
			numbers[v.game] = len(numbers)
		}
		gameOf[i], m.Errors = numbers[v.game], m.Errors+int(oneIf(v.isError))
	}
	m.Games = len(numbers)
	copies := slices.Repeat([]float64{1}, m.Games)
	weight := func(i int) float64 { return copies[gameOf[i]] }
	var ok bool
	if m.Scores, ok = score(verdicts, weight); !ok {
		return m, false
	}
	var trials []Scores
	for random := rand.New(rand.NewPCG(seed, 0)); len(trials) < resamplings; {
		clear(copies)
		for range copies {
			copies[random.IntN(len(copies))]++
		}
		if s, ok := score(verdicts, weight); ok {
			trials = append(trials, s)
		}
	}
	values := make([]float64, resamplings)
	for field, low := range m.Low.fields() {
		for i := range trials {
			values[i] = *trials[i].fields()[field]
		}
		slices.Sort(values)
		*low, *m.High.fields()[field] = values[resamplings/40], values[resamplings-1-resamplings/40]
	}
	return m, true
}

func score(verdicts []verdict, weight func(index int) float64) (s Scores, ok bool) {
	// These go by class: sound moves, then errors.
	var all, flagged, tied [2]float64
	for i, v := range verdicts {
		class := int(oneIf(v.isError))
		tied[class] += weight(i)
		if i+1 < len(verdicts) && verdicts[i+1].logit == v.logit {
			continue
		}
		s.AUC += tied[1] * (all[0] + tied[0]/2)
		for class, w := range tied {
			all[class], flagged[class] = all[class]+w, flagged[class]+w*oneIf(v.logit > 0)
		}
		tied = [2]float64{}
	}
	if all[0] == 0 || all[1] == 0 {
		return Scores{}, false
	}
	alarms := flagged[0] / all[0]
	s.Recall, s.AUC = flagged[1]/all[1], s.AUC/(all[0]*all[1])
	s.Accuracy, s.F1 = (s.Recall+1-alarms)/2, 2*s.Recall/(s.Recall+alarms+1)
	if s.Recall > 0 {
		s.Precision = s.Recall / (s.Recall + alarms)
	}
	return s, true
}

// calibration compares the risks of sorted verdicts with the true rate of errors,
// in groups that hold equally many samples. Offset turns a logit into a risk's.
func calibration(verdicts []verdict, offset float64) (points []learn.CalibrationPoint) {
	const groups = 10
	for group := range slices.Chunk(verdicts, (len(verdicts)+groups-1)/groups) {
		var total, predicted, observed float64
		for _, v := range group {
			total += v.weight
			predicted, observed = predicted+v.weight*sigmoid(v.logit+offset), observed+v.weight*oneIf(v.isError)
		}
		points = append(points, learn.CalibrationPoint{Predicted: predicted / total, Observed: observed / total})
	}
	return points
}
