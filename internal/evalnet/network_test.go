package evalnet

import (
	"math"
	"math/rand/v2"
	"testing"
)

const testInputs = 50

func randomView(random *rand.Rand) []uint16 {
	view := []uint16{Always}
	for range random.IntN(40) {
		view = append(view, uint16(FirstInput+random.IntN(testInputs-FirstInput)))
	}
	return view
}

func TestKernelsEqualThePortableCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		// Some rounds have weights so large that the sums wrap around.
		spread := []int{20, 200, 30000}[round%3]
		rows, floats := make([]Row, testInputs), make([]floatRow, testInputs)
		var weights [2]Row
		for i := range Hidden {
			for row := range rows {
				rows[row][i], floats[row][i] = int16(random.IntN(2*spread)-spread), random.Float32()
			}
			weights[0][i], weights[1][i] = int16(random.IntN(2*mostOutput+1)-mostOutput), mostOutput
		}
		var got, want Sums
		var change Change
		for side := range got {
			view := randomView(random)
			sum(&got[side], rows, view)
			sumPortable(&want[side], rows, view)
			for i := range change[side] {
				change[side][i] = uint16(random.IntN(testInputs))
			}
		}
		step(&got, &got, rows, &change)
		stepPortable(&want, &want, rows, &change)
		if got != want || output(&got[0], &got[1], &weights) != outputPortable(&want[0], &want[1], &weights) {
			t.Fatalf("round %d: the integer kernels differ", round)
		}

		var gathered, wanted floatRow
		view, twin := randomView(random), append([]floatRow(nil), floats...)
		scatter(&floats[None], floats, view)
		scatterPortable(&twin[None], twin, view)
		gather(&gathered, floats, view)
		if gatherPortable(&wanted, twin, view); gathered != wanted {
			t.Fatalf("round %d: the float kernels differ", round)
		}
	}
}

func randomLearner(random *rand.Rand) *Learner {
	l := NewLearner(testInputs, random)
	for row := FirstInput; row < len(l.weights); row++ {
		for i := range Hidden {
			l.weights[row][i] = 0.1 * float32(random.NormFloat64())
		}
	}
	return l
}

func TestGradientIsTheNumericOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	l, mover, other := randomLearner(random), randomView(random), randomView(random)
	l.Score(mover, other)
	l.Backward(1)
	for row := Always; row < len(l.weights); row++ {
		for i := range Hidden {
			const nudge = 1.0 / 1024
			weight := &l.weights[row][i]
			*weight += nudge
			above := l.Score(mover, other)
			*weight -= 2 * nudge
			below := l.Score(mover, other)
			*weight += nudge
			if got, want := l.gradient[row][i], (above-below)/(2*nudge); math.Abs(float64(got-want)) > 0.2 {
				t.Errorf("row %d, unit %d: gradient %v, measured %v", row, i, got, want)
			}
		}
	}
}

func TestRoundedNetworkScoresAsTheLearner(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	l := randomLearner(random)
	n := l.Network()
	for range 200 {
		views := [2][]uint16{randomView(random), randomView(random)}
		var sums Sums
		n.Sum(&sums[0], views[0])
		n.Sum(&sums[1], views[1])
		if got, want := n.Score(&sums, 1), l.Score(views[1], views[0]); !n.Sound() ||
			math.Abs(float64(got)-float64(want)) > 12 {
			t.Fatalf("rounded %d, exact %v", got, want)
		}
	}
}

// No sum of single inputs' weights can score this.
func TestLearnsAnInteraction(t *testing.T) {
	l := NewLearner(FirstInput+4, rand.New(rand.NewPCG(7, 8)))
	var worst float64
	for step := range 1500 {
		worst = 0
		for pattern := range uint16(4) {
			view := []uint16{Always, FirstInput + pattern&1, FirstInput + 2 + pattern>>1}
			miss := l.Score(view, view[:1]) - float32(100*((pattern^pattern>>1)&1))
			worst = max(worst, math.Abs(float64(miss)))
			l.Backward(miss)
		}
		l.Step(0.005*(1-float64(step)/1500), 0)
	}
	if worst > 5 {
		t.Errorf("exclusive or is still off by %.1f of 100", worst)
	}
}
