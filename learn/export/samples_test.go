package export

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/learn/logistic"
	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

var onlyPrune = []pruning.Decision{pruning.Prune}

func samplesOf(t *testing.T, file string) *pruning.Samples {
	t.Helper()
	table := samplecsv.NewTable(samplecsv.Options{})
	if err := table.Read("file", strings.NewReader(file)); err != nil {
		t.Fatal(err)
	}
	samples, _, err := table.Samples()
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

const fewSamples = "label,weight,cost,group,gap,share,kind\n1,1,8,a,-5,0.5,\"a,b\"\n0,2,1,b,9,0.75,c\n"

func TestCSVReadsBackEqual(t *testing.T) {
	want := samplesOf(t, fewSamples)
	var file strings.Builder
	if err := CSV(t.Context(), &file, want, onlyPrune); err != nil {
		t.Fatal(err)
	}
	if got := samplesOf(t, file.String()); !reflect.DeepEqual(got, want) {
		t.Errorf("%s reads as %+v, want %+v", &file, got, want)
	}
	file.Reset()
	if err := CSV(t.Context(), &file, samplesOf(t, "label,a\n1,=cmd\n0,b"), onlyPrune); err != nil ||
		!strings.Contains(file.String(), ",'=cmd") {
		t.Errorf("a formula is live in %q; error %v", &file, err)
	}
}

func TestLIBSVMNumbersTheTablesEntries(t *testing.T) {
	const first, second = "+1 1:1 3:1 5:1\n", "-1 2:1 4:1 6:1\n"
	for repeat, want := range map[bool]string{false: "1 " + first + second, true: "0 " + first + second + second} {
		var file strings.Builder
		unweighted, err := LIBSVM(t.Context(), &file, samplesOf(t, fewSamples), pruning.Prune, repeat)
		if got := fmt.Sprint(unweighted, " ", &file); err != nil || got != want {
			t.Errorf("got %q, want %q; error %v", got, want, err)
		}
	}
}

const (
	penalty     = 4
	classWeight = 10
)

// readLIBSVM returns the rows of an exported file.
func readLIBSVM(tb testing.TB, path string) (rows []logistic.Row) {
	file, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		row := logistic.Row{Positive: line[0] == '+'}
		for cell := range strings.FieldsSeq(line[2:]) {
			column, err := strconv.Atoi(strings.TrimSuffix(cell, ":1"))
			if err != nil {
				tb.Fatal(err)
			}
			row.Columns = append(row.Columns, column-1)
		}
		rows = append(rows, row)
	}
	return rows
}

func ourWeights(tb testing.TB, rows []logistic.Row) []float64 {
	var data logistic.Data
	for _, row := range rows {
		if err := data.Add(row); err != nil {
			tb.Fatal(err)
		}
	}
	model, err := logistic.Fit(tb.Context(), &data,
		logistic.Options{L2: penalty, PositiveWeight: classWeight, NoIntercept: true, Jobs: 1})
	if err != nil {
		tb.Fatal(err)
	}
	return model.Weights
}

func liblinearWeights(tb testing.TB, path string, flags ...string) (weights []float64, state *os.ProcessState) {
	out := filepath.Join(tb.TempDir(), "model")
	flags = append(flags, "-q", "-s", "0", "-c", fmt.Sprint(1.0/penalty), "-w1", fmt.Sprint(classWeight), path, out)
	train := exec.Command(testenv.Program(tb, "liblinear-train"), flags...)
	output, err := train.CombinedOutput()
	file, _ := os.ReadFile(out)
	head, body, found := strings.Cut(string(file), "\nw\n")
	if err != nil || !found || !strings.Contains(head, "label 1 -1") {
		tb.Fatalf("error %v: %s%s", err, output, head)
	}
	for word := range strings.FieldsSeq(body) {
		weight, err := strconv.ParseFloat(word, 64)
		if err != nil {
			tb.Fatal(err)
		}
		weights = append(weights, weight)
	}
	return weights, train.ProcessState
}

// objective is written out here, so that neither solver judges itself.
func objective(rows []logistic.Row, weights []float64) (sum float64) {
	for _, weight := range weights {
		sum += penalty * weight * weight / 2
	}
	for _, row := range rows {
		logit := 0.0
		for _, column := range row.Columns {
			logit += weights[column]
		}
		if row.Positive {
			sum += classWeight * math.Log1p(math.Exp(-logit))
		} else {
			sum += math.Log1p(math.Exp(logit))
		}
	}
	return sum
}

func TestTheSolverReachesLiblinearsObjective(t *testing.T) {
	random, table := rand.New(rand.NewPCG(1, 2)), bytes.NewBufferString("label,depth,gap,index\n")
	for range 20_000 {
		depth, gap, index := 1+random.IntN(6), int(200*random.NormFloat64()), int(8*random.ExpFloat64())
		fmt.Fprintf(table, "%t,%d,%d,%d\n",
			random.Float64() < 1/(1+math.Exp(2+float64(gap)/float64(40*depth)+float64(index)/5)), depth, gap, index)
	}
	samples := samplesOf(t, table.String())
	samples.Schema.Features = append(samples.Schema.Features,
		pruning.Feature{Name: "cross", Inputs: []string{"depth", "gap"}})
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "samples.libsvm")
	if _, err := LIBSVM(t.Context(), &file, samples, pruning.Prune, false); err != nil ||
		os.WriteFile(path, file.Bytes(), 0o600) != nil {
		t.Fatalf("cannot export: %v", err)
	}
	rows := readLIBSVM(t, path)
	theirs, _ := liblinearWeights(t, path, "-e", "0.000001")
	if got, want := objective(rows, ourWeights(t, rows)), objective(rows, theirs); math.Abs(got/want-1) > 0.001 {
		t.Errorf("our objective is %v, and liblinear's %v", got, want)
	}
}
