package blunder

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// synthetic has a feature whose middle is dangerous, noise, and a feature that is
// often unknown. The best balanced accuracy is 0.9.
func synthetic(random *rand.Rand, count int) (samples []*sample) {
	for i := range count {
		x := random.Float32()
		s := &sample{row: []float32{100 * x, 100 * random.Float32(), float32(unknown())}, game: i / 5, weight: 1}
		if s.isError = (x > 0.25 && x < 0.75) != (random.IntN(10) == 0); i%2 == 0 {
			s.row[2] = random.Float32()
		}
		samples = append(samples, s)
	}
	return samples
}

func TestLearnersFindTheSignal(t *testing.T) {
	random, columns, o := rand.New(rand.NewPCG(1, 2)), []int{0, 1, 2}, DefaultOptions()
	d := &data{training: synthetic(random, 4000), validation: synthetic(random, 300), test: synthetic(random, 1000)}
	o.Trees, o.Layers, o.Epochs = 20, []int{32, 16}, 30
	quiet := func(int, int) {}
	votes, importances, err := forestVotes(t.Context(), d.training, d.test, columns, o, quiet)
	if err != nil || importances[0] < 0.6 {
		t.Errorf("importances %v, %v", importances, err)
	}
	p, epochs, err := trainPerceptron(t.Context(), d, columns, o, quiet)
	if err != nil {
		t.Fatal(err, epochs)
	}
	a := must(trainAdditive(t.Context(), d.training, columns, o))
	for name, logits := range map[string][]float64{
		Forest: votes, Perceptron: p.logits(d.test, 1), Logistic: a.logits(d.test),
	} {
		if m, _ := measure(sortedVerdicts(d.test, logits), 1); m.Accuracy < 0.84 || m.Low.Accuracy > 0.9 ||
			m.High.Accuracy-m.Low.Accuracy > 0.06 {
			t.Errorf("%s: %+v", name, m)
		}
	}
	var mean float64
	for _, s := range d.training {
		mean += a.terms[0].at(s.row[0]) / float64(len(d.training))
	}
	if math.Abs(mean) > 1e-6 {
		t.Errorf("a term's mean is %v, but an unknown value adds 0", mean)
	}
	o.Jobs = 3
	if again, _, _ := forestVotes(t.Context(), d.training, d.test, columns, o, quiet); !slices.Equal(again, votes) {
		t.Error("the forest depends on the number of jobs")
	}
	// The label's entropy falls from ln 2 to that of one in ten, by 0.368, less what the bins blur.
	if signal, noise := profileOf(d.training, feature{}, 0), profileOf(d.training, feature{},
		1); signal.Information < 0.28 || signal.Information > 0.38 || noise.Information > 0.01 {
		t.Errorf("mutual information %v and %v", signal.Information, noise.Information)
	}
}

func TestScoresAreBalanced(t *testing.T) {
	var samples []*sample
	for _, isError := range []bool{false, false, false, false, true, true} {
		samples = append(samples, &sample{isError: isError, game: len(samples)})
	}
	m, _ := measure(sortedVerdicts(samples, []float64{-3, -2, -1, 1, -1, 2}), 1)
	want := Scores{Accuracy: 0.625, Precision: 2.0 / 3, Recall: 0.5, F1: 4.0 / 7, AUC: 6.5 / 8}
	if m.Scores != want {
		t.Errorf("got %+v, want %+v", m.Scores, want)
	}
	if _, ok := measure(sortedVerdicts(samples[:4], make([]float64, 4)), 1); ok {
		t.Error("one class was measured")
	}
}
