package pruning

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/file/container"
	"github.com/sentei/sentei/internal/file/container/containertest"
)

const depths = 13

func smallSchema() Schema {
	return Schema{
		Game: "chess", Kind: Learned, Origin: map[string]string{"source": "a test"},
		Inputs: []Input{
			{Name: DepthInput, Categories: depths},
			{Name: "gap", Edges: []int{-8, 40}},
		},
		Features: []Feature{{"gap", []string{DepthInput, "gap"}}},
	}
}

func sampleFile(tb testing.TB, count int) (*Samples, []byte) {
	samples, random := &Samples{Schema: smallSchema()}, rand.New(rand.NewPCG(1, 1))
	for i := range count {
		bins := []uint8{uint8(random.IntN(depths)), uint8(random.IntN(3))}
		samples.Add(Sample{
			uint32(i / 7), Decision(i % Decisions), i%5 == 0, uint8(1 + i%255), bins, Cost(i), Rules(i) & AllRules,
		})
	}
	var file bytes.Buffer
	writer, err := NewSampleWriter(&file, samples.Schema)
	if err == nil {
		err = writer.Write(samples)
	}
	if err != nil || writer.Close() != nil {
		tb.Fatal(err)
	}
	return samples, file.Bytes()
}

func modelFile(tb testing.TB) (*Model, []byte) {
	model := &Model{Schema: smallSchema(), Weights: [][][Decisions]int16{make([][Decisions]int16, 3*depths)}}
	model.Thresholds[Rest], model.Weights[0][5] = Threshold{Base: -120, Slope: 280}, [Decisions]int16{-300, 2, 0, 999}
	data, err := model.MarshalBinary()
	if err != nil {
		tb.Fatal(err)
	}
	return model, data
}

func readSamples(data []byte) error {
	_, err := ReadSamples(bytes.NewReader(data))
	return err
}

func readModel(data []byte) error {
	_, err := ReadModel(data)
	return err
}

func TestFilesReadBackEqual(t *testing.T) {
	for _, count := range []int{0, 1, blockSamples, 2*blockSamples + 3} {
		want, data := sampleFile(t, count)
		if got, err := ReadSamples(bytes.NewReader(data)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%d samples do not read back: %v", count, err)
		}
	}
	want, data := modelFile(t)
	if got, err := ReadModel(data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the model does not read back: %v", err)
	}
}

func TestReadingSamplesLeavesLittleGarbage(t *testing.T) {
	samples, data := sampleFile(t, 16*blockSamples)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if err := readSamples(data); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	if allocated, kept := int(after.TotalAlloc-before.TotalAlloc), len(samples.rows); allocated > 3*kept {
		t.Errorf("allocated %d bytes for %d of samples", allocated, kept)
	}
}

func TestEveryCutAndEveryChangedByteIsNoticed(t *testing.T) {
	_, samples := sampleFile(t, 20)
	_, model := modelFile(t)
	for name, c := range map[string]struct {
		data []byte
		read func([]byte) error
	}{"samples": {samples, readSamples}, "model": {model, readModel}} {
		for i := range c.data {
			changed := slices.Clone(c.data)
			changed[i] ^= 0x10
			if c.read(c.data[:i]) == nil || c.read(changed) == nil {
				t.Errorf("%s: a cut or a change at byte %d passes", name, i)
			}
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	_, samples := sampleFile(t, 20)
	_, model := modelFile(t)
	newer := slices.Clone(model)
	newer[len(container.Model)] = 2
	for want, err := range map[string]error{
		"empty":                    readModel(nil),
		"not a Sentei sample file": readSamples([]byte("[Event \"a game\"]")),
		"is a sample file":         readModel(samples),
		"is a model file":          readSamples(model),
		"format version 2":         readModel(newer),
		"cut short":                readSamples(samples[:len(samples)-8]),
		"after the end":            readSamples(slices.Concat(samples, samples)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestMergeRefusesOtherBins(t *testing.T) {
	ours, theirs := &Samples{Schema: smallSchema()}, &Samples{Schema: smallSchema()}
	theirs.Schema.Inputs[1].Edges[0]--
	if ours.Merge(theirs) == nil {
		t.Error("samples with other edges were merged")
	}
}

func FuzzReadSamples(f *testing.F) {
	_, file := sampleFile(f, 20)
	containertest.Seed(f, file)
	f.Fuzz(func(t *testing.T, header, block []byte) {
		samples, err := ReadSamples(bytes.NewReader(containertest.Framed(container.Samples, header, block, nil)))
		if err != nil {
			return
		}
		layouts, _ := samples.Schema.Layouts()
		for i := range samples.Len() {
			for _, layout := range layouts {
				if layout.Index(samples.At(i).Bins) >= layout.Size {
					t.Fatalf("sample %d lies outside a table", i)
				}
			}
		}
	})
}

func FuzzReadModel(f *testing.F) {
	_, file := modelFile(f)
	containertest.Seed(f, file)
	f.Fuzz(func(t *testing.T, header, weights []byte) {
		model, err := ReadModel(containertest.Framed(container.Model, header, weights))
		if err != nil {
			return
		}
		if _, err := model.MarshalBinary(); err != nil {
			t.Fatalf("a model that was read cannot be written: %v", err)
		}
	})
}

func TestCostIsCloseToTheNodes(t *testing.T) {
	for nodes := uint64(0); nodes < 3e9; nodes += 1 + nodes/50 {
		if got := CostOf(nodes).Nodes(); math.Abs(got-float64(nodes)) > 0.045*float64(nodes) {
			t.Fatalf("%d nodes read back as %g", nodes, got)
		}
	}
	if CostOf(math.MaxUint64) != math.MaxUint8 {
		t.Error("a huge cost wraps around")
	}
}
