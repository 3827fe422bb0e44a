package learn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/pruning"
)

// smallSchema has an input for every stage, and one that no feature uses.
func smallSchema(kind pruning.Kind) pruning.Schema {
	return pruning.Schema{
		Game: "toy", Kind: kind, Origin: map[string]string{"positions": "synthetic"},
		Inputs: []pruning.Input{
			{Name: "spare", Categories: 2},
			{Name: pruning.DepthInput, Categories: 5},
			{Name: "gap", Edges: []int{0, 100, 200}},
			{Name: "index", Stage: pruning.PerStep, Categories: 3},
			{Name: "history", Stage: pruning.PerMove, Categories: 3},
			{Name: "check", Stage: pruning.PerCandidate, Categories: 2},
		},
		Features: []pruning.Feature{
			{Name: "checks", Inputs: []string{"check"}},
			{Name: "margin", Inputs: []string{"depth", "gap"}},
			{Name: "order", Inputs: []string{"index"}},
			{Name: "past", Inputs: []string{"history"}},
		},
	}
}

// plantedLogit is the truth behind the samples of smallSchema.
func plantedLogit(d pruning.Decision, bins []uint8) float64 {
	depth, gap, index, history, check := float64(bins[1]), float64(bins[2]), float64(bins[3]), float64(bins[4]),
		float64(bins[5])
	logit := -0.5 - 0.25*float64(d) - 1.5*gap/(1+depth) - 0.4*index
	if d >= pruning.Rest {
		logit += 0.3 * history
	}
	if d >= pruning.Prune {
		logit += check
	}
	return logit
}

func sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// plantedSamples draws decisions of smallSchema, and keeps one negative in two
// as a recorder would.
func plantedSamples(kind pruning.Kind, count, games int) *pruning.Samples {
	random := rand.New(rand.NewPCG(1, 2))
	samples := &pruning.Samples{Schema: smallSchema(kind)}
	decisions := kind.Decisions()
	for samples.Len() < count {
		sample := pruning.Sample{
			Game: uint32(samples.Len() * games / count), Decision: decisions[random.IntN(len(decisions))], Weight: 1,
		}
		for _, input := range samples.Schema.Inputs {
			sample.Bins = append(sample.Bins, uint8(random.IntN(input.Bins())))
		}
		sample.Bins[1] = max(sample.Bins[1], 1)
		sample.Positive = random.Float64() < sigmoid(plantedLogit(sample.Decision, sample.Bins))
		if !sample.Positive {
			sample.Weight = 2
		}
		if sample.Positive || random.IntN(2) == 0 {
			samples.Add(sample)
		}
	}
	return samples
}

// searchLikeSamples has what makes recorded samples slow to fit: twenty tables
// that all cross depth, correlated inputs, very unequal counts and few positives.
func searchLikeSamples(count int) *pruning.Samples {
	const tables, depths, bins = 20, 9, 32
	random := rand.New(rand.NewPCG(3, 4))
	samples := &pruning.Samples{Schema: pruning.Schema{Game: "toy", Kind: pruning.LearnedKind}}
	schema := &samples.Schema
	schema.Inputs = []pruning.Input{{Name: pruning.DepthInput, Categories: depths}}
	for i := range tables {
		name := fmt.Sprint("input", i)
		schema.Inputs = append(schema.Inputs, pruning.Input{Name: name, Categories: bins})
		schema.Features = append(schema.Features,
			pruning.Feature{Name: name, Inputs: []string{pruning.DepthInput, name}})
	}
	row := make([]uint8, 1+tables)
	for samples.Len() < count {
		row[0] = uint8(min(1+random.ExpFloat64()*1.2, depths-1))
		logit, shared := -2.0, random.ExpFloat64()
		for i := range tables {
			mixture := float64(i) / tables
			row[1+i] = uint8(min(4*(mixture*shared+(1-mixture)*random.ExpFloat64()), bins-1))
			logit += (0.2*math.Sin(float64(i*int(row[1+i]))) - 0.07*float64(row[1+i])) / math.Sqrt(float64(row[0]))
		}
		sample := pruning.Sample{
			Game: uint32(samples.Len() / 1000), Decision: pruning.Decision(random.IntN(pruning.Decisions)), Weight: 4,
			Bins: row,
		}
		if random.Float64() < sigmoid(logit) {
			sample.Positive, sample.Weight = true, 1
		}
		if sample.Positive || random.IntN(4) == 0 {
			samples.Add(sample)
		}
	}
	return samples
}

// logitOf scores bins of the samples' schema with a model, which may have fewer inputs.
func logitOf(tb testing.TB, model *pruning.Model, schema pruning.Schema, d pruning.Decision, bins []uint8) int {
	tb.Helper()
	layouts, err := model.Layouts()
	if err != nil {
		tb.Fatal(err)
	}
	var own []uint8
	for _, input := range model.Inputs {
		for i, recorded := range schema.Inputs {
			if recorded.Name == input.Name {
				own = append(own, bins[i])
			}
		}
	}
	logit := 0
	for i, layout := range layouts {
		logit += int(model.Weights[i][layout.Index(own)][d])
	}
	return logit
}

func mustTrain(tb testing.TB, samples *pruning.Samples, o Options) (*pruning.Model, Report) {
	tb.Helper()
	model, report, err := TrainPruning(tb.Context(), samples, o)
	if err != nil {
		tb.Fatal(err)
	}
	return model, report
}

func BenchmarkTrainPruning(b *testing.B) {
	samples := searchLikeSamples(1_000_000)
	b.ReportAllocs()
	for b.Loop() {
		mustTrain(b, samples, Options{Jobs: 1})
	}
}
