package export

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/pruning"
)

const comparedSamples = 100_000

// trial is a model, values for its inputs, and what the model makes of them.
type trial struct {
	model   *pruning.Model
	options Options
	// rows hold the inputs and then the offset.
	rows [][]float64
	// want holds twice the logit, plus 1 to act, for each row and decision.
	want []int32
}

// awkwardModel has every kind of input, under names that are no identifiers.
func awkwardModel(t *testing.T, depth string) *pruning.Model {
	model := &pruning.Model{Schema: pruning.Schema{Kind: pruning.ExternalKind, Inputs: []pruning.Input{
		{Name: depth, Categories: 5},
		{Name: "class", Categories: 5, Names: []string{"", "*/ #error \\", "P", "p", "歩\n}"}},
		{Name: "9 gap", Edges: []int{-math.MaxInt32, -3, 0, 1, math.MaxInt32}},
		{Name: "評価", RealEdges: []float64{-1e300, -0.1, 1e-9, 3, 1 << 40}},
		{Name: "type", Edges: []int{7}},
		{Name: "Type", Edges: []int{1, 2}},
	}, Features: []pruning.Feature{
		{Name: "logit", Inputs: []string{"class", depth, "9 gap"}},
		{Name: "*/", Inputs: []string{"評価", "type"}},
		{Name: "", Inputs: []string{"Type"}},
	}}}
	model.Thresholds[pruning.Prune] = pruning.Threshold{Base: 50, Slope: 120}
	layouts, err := model.Layouts()
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, layout := range layouts {
		table := make([][pruning.Decisions]int16, layout.Size)
		for i := range table {
			table[i][pruning.Prune] = int16(random.IntN(400) - 200)
		}
		model.Weights = append(model.Weights, table)
	}
	return model
}

// eachTrial runs a test on the shipped chess model, and on two of another engine.
func eachTrial(t *testing.T, test func(*testing.T, trial)) {
	shipped, err := pruning.ReadModel(chess.Game().Models[pruning.Learned])
	if err != nil {
		t.Fatal(err)
	}
	t.Run("shipped", func(t *testing.T) { test(t, newTrial(t, shipped, Options{Game: chess.Game()}, comparedSamples)) })
	t.Run("awkward", func(t *testing.T) { test(t, newTrial(t, awkwardModel(t, "depth"), Options{}, comparedSamples)) })
	t.Run("no depth", func(t *testing.T) { test(t, newTrial(t, awkwardModel(t, "ply"), Options{}, 1000)) })
}

func newTrial(t *testing.T, model *pruning.Model, o Options, count int) trial {
	layouts, err := model.Layouts()
	if err != nil {
		t.Fatal(err)
	}
	tr, random := trial{model: model, options: o}, rand.New(rand.NewPCG(3, 4))
	bins, acted := make([]uint8, len(model.Inputs)), 0
	for range count {
		row, depth := make([]float64, 0, len(bins)+1), 1
		for i, input := range model.Inputs {
			row = append(row, valueNearAnEdge(input, random))
			if bins[i] = input.Bin(row[i]); input.Name == pruning.DepthInput {
				depth = int(bins[i])
			}
		}
		offset := random.IntN(2) * (random.IntN(600) - 300)
		tr.rows = append(tr.rows, append(row, float64(offset)))
		for _, d := range model.Kind.Decisions() {
			logit, acts := 0, 0
			for i, layout := range layouts {
				logit += int(model.Weights[i][layout.Index(bins)][d])
			}
			if logit < model.Thresholds[d].At(depth)+offset {
				acts = 1
			}
			tr.want, acted = append(tr.want, int32(2*logit+acts)), acted+acts
		}
	}
	if acted == 0 || acted == len(tr.want) {
		t.Fatal("the model decides every sample alike")
	}
	return tr
}

func valueNearAnEdge(input pruning.Input, random *rand.Rand) float64 {
	side := float64(random.IntN(3) - 1)
	switch {
	case len(input.Edges) > 0:
		return min(float64(input.Edges[random.IntN(len(input.Edges))])+side, math.MaxInt32)
	case len(input.RealEdges) > 0:
		edge := input.RealEdges[random.IntN(len(input.RealEdges))]
		return math.Nextafter(edge, edge+side*math.MaxFloat64/2)
	}
	return float64(random.IntN(input.Categories)) + side
}

// driver is a program that reads a trial's rows as doubles, and writes its verdicts.
type driver struct {
	format, module, main string
	// source takes the row's width, the assignments and the verdicts.
	source               string
	whole, real, verdict string
	spell                func(string) string
	build                []string
}

func (d driver) check(t *testing.T, tr trial) {
	tr.options.Format, tr.options.Name = d.format, "main"
	var module bytes.Buffer
	if err := Model(&module, tr.model, tr.options); err != nil {
		t.Fatal(err)
	}
	tr.options.Game = chess.Game()
	p, err := newProgram(tr.model, tr.options)
	if err != nil {
		t.Fatal(err)
	}
	var assignments, verdicts, rows bytes.Buffer
	for i, in := range p.Inputs {
		fmt.Fprintf(&assignments, map[bool]string{false: d.whole, true: d.real}[in.Real], d.spell(in.Name), i)
	}
	for _, decision := range p.Decisions {
		fmt.Fprintf(&verdicts, d.verdict, d.spell(decision.Name), len(p.Inputs))
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		d.module: module.String(), d.main: fmt.Sprintf(d.source, len(p.Inputs)+1, &assignments, &verdicts),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.Command(testenv.Program(t, d.build[0]), d.build[1:]...)
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if err := binary.Write(&rows, binary.NativeEndian, slices.Concat(tr.rows...)); err != nil {
		t.Fatal(err)
	}
	run := exec.Command(filepath.Join(dir, "driver.exe"))
	run.Stdin = &rows
	output, err := run.Output()
	got := make([]int32, len(output)/4)
	if _, short := binary.Decode(output, binary.NativeEndian, got); err != nil || short != nil {
		t.Fatal(err, short)
	}
	tr.compare(t, got)
}

func (tr trial) compare(t *testing.T, got []int32) {
	if len(got) != len(tr.want) {
		t.Fatalf("%d verdicts, want %d", len(got), len(tr.want))
	}
	for i, want := range tr.want {
		if got[i] != want {
			t.Fatalf("verdict %d is %d, want %d; the row is %v", i, got[i], want, tr.rows[i*len(tr.rows)/len(got)])
		}
	}
}

func same(name string) string { return name }

func TestCDecidesAsTheModel(t *testing.T) {
	eachTrial(t, driver{
		format: "c", module: "model.h", main: "main.c", spell: same,
		source: `#include <stdio.h>
			#include "model.h"
			static void put(int32_t verdict) { fwrite(&verdict, 4, 1, stdout); }
			int main(void) { double row[%d]; while (fread(row, sizeof row, 1, stdin)) { main_inputs in; %s %s } }`,
		whole: "in.%s = (int32_t)row[%d];", real: "in.%s = row[%d];",
		verdict: "put(2 * main_%[1]s_logit(&in) + main_%[1]s(&in, (int)row[%[2]d]));",
		build: strings.Fields(
			"gcc -std=c99 -pedantic -Wall -Wextra -Wconversion -Wc++-compat -Werror -o driver.exe main.c"),
	}.check)
}

func TestGoDecidesAsTheModel(t *testing.T) {
	eachTrial(t, driver{
		format: "go", module: "model.go", main: "main.go", spell: camel,
		source: `package main
			import ("os"; "io"; "unsafe")
			func main() {
				data, _ := io.ReadAll(os.Stdin)
				var out []int32
				put := func(logit int, acts bool) { if out = append(out, int32(2*logit)); acts { out[len(out)-1]++ } }
				row := unsafe.Slice((*float64)(unsafe.Pointer(&data[0])), len(data)/8)
for ; len(row) > 0; row = row[%d:] {
var in Inputs; %s %s }
				os.Stdout.Write(unsafe.Slice((*byte)(unsafe.Pointer(&out[0])), 4*len(out)))
			}`,
		whole: "in.%s = int(row[%d]);", real: "in.%s = row[%d];",
		verdict: "put(%[1]sLogit(&in), %[1]s(&in, int(row[%[2]d])));",
		build:   strings.Fields("go build -o driver.exe main.go model.go"),
	}.check)
}

func TestJSONDecidesAsTheModel(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		var file bytes.Buffer
		var read jsonModel
		if err := Model(&file, tr.model, Options{Format: "json"}); err != nil ||
			json.Unmarshal(file.Bytes(), &read) != nil {
			t.Fatalf("error %v, or bad JSON", err)
		}
		columns := map[string]int{}
		for i, input := range read.Inputs {
			columns[input.Name] = i
		}
		tr.rows = tr.rows[:1000]
		tr.want = tr.want[:1000*len(read.Decisions)]
		var got []int32
		for _, row := range tr.rows {
			for _, d := range read.Decisions {
				logit, threshold := 0, d.Thresholds[0]
				for _, table := range d.Tables {
					entry := 0
					for _, name := range table.Inputs {
						input := read.Inputs[columns[name]]
						entry = entry*input.Bins() + int(input.Bin(row[columns[name]]))
					}
					logit += table.Weights[entry]
				}
				if i, ok := columns["depth"]; ok {
					threshold = d.Thresholds[read.Inputs[i].Bin(row[i])]
				}
				if got = append(got, int32(2*logit)); logit < threshold+int(row[len(row)-1]) {
					got[len(got)-1]++
				}
			}
		}
		tr.compare(t, got)
	})
}
