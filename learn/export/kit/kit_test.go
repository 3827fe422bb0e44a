package kit

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

const strictC = "gcc -std=c99 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// compile builds a file of testdata with the kit, and returns the program.
func compile(t *testing.T, game, file, command string) string {
	t.Helper()
	dir, words := t.TempDir(), strings.Fields(command)
	language, name := "c", "sentei.h"
	if words[0] == "rustc" {
		language, name = "rust", "sentei.rs"
	}
	var source bytes.Buffer
	if err := Source(&source, language, game); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string][]byte{name: source.Bytes(), file: must(os.ReadFile("testdata/" + file))} {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.Command(testenv.Program(t, words[0]), append(words[1:], file, "-o", "program")...)
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", command, err, output)
	}
	return filepath.Join(dir, "program")
}

// drive runs a program with options, as names and values, and all the audits that it can have.
func drive(program string, options ...string) (string, error) {
	args := []string{"setoption name senteiaudit value 800\r\n", "setoption name SenteiThinning value x"}
	for pair := range slices.Chunk(options, 2) {
		args = append(args, fmt.Sprintf("setoption name %s value %s", pair[0], pair[1]))
	}
	output, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%w: %s", err, output)
	}
	return string(output), err
}

// record returns the path of a program's samples, and what it printed.
func record(t *testing.T, program, option, model string, more ...string) (path, printed string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "my samples.csv")
	printed, err := drive(program, append(more, ModelOption, model, option, path)...)
	if err != nil {
		t.Fatal(err)
	}
	return path, printed
}

func trainAndPack(t *testing.T, samples string, order *pruning.Model) (*pruning.Model, learn.Report, string) {
	t.Helper()
	var o learn.Options
	if order != nil {
		// At these, every verdict is given at some of the driver's nodes.
		o.Thresholds = &[pruning.Decisions]pruning.Threshold{
			{Base: -80, Slope: 280}, {Base: -120, Slope: 280}, {Base: -150, Slope: 280},
		}
	}
	model, report, err := Train(t.Context(), must(Read(t.Context(), []string{samples})), order, o)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "model.kit")
	if err := os.WriteFile(path, must(Pack(must(pruning.ReadModel(must(model.MarshalBinary()))))), 0o600); err != nil {
		t.Fatal(err)
	}
	return model, report, path
}

// checkIdle sees that no call changes a search unless there is a model, whatever the other options are.
func checkIdle(t *testing.T, programs []string, modelFile string) {
	t.Helper()
	for _, program := range programs {
		for model, acts := range map[string]bool{"<empty>": false, "none": false, modelFile: true} {
			printed, err := drive(program, ModelOption, modelFile, ModelOption, model,
				"SenteiReduction", "100", "SenteiMargin", "50", "SenteiRest", "500", "Idle", "true")
			if strings.Contains(printed, "it acts") != acts || err != nil && !acts {
				t.Errorf("with the model %s it printed %.60q, and gave %v", model, printed, err)
			}
		}
	}
}

func TestEveryKitDecidesAsTheTrainer(t *testing.T) {
	for _, game := range []string{"chess", "shogi"} {
		t.Run(game, func(t *testing.T) {
			define := " -D" + strings.ToUpper(game)
			c := compile(t, game, "driver.c", strictC+" -fsanitize=undefined -fno-sanitize-recover"+define)
			samples, _ := record(t, c, OrderingSamplesOption, "")
			order, report, orderFile := trainAndPack(t, samples, nil)
			if o := report.Ordering; o.First < max(0.6, 2*o.Chance) || o.Moves < 7.9 {
				t.Errorf("the ordering has not learned that history tells: %+v", o)
			}
			samples, _ = record(t, c, PruningSamplesOption, orderFile)
			model, report, modelFile := trainAndPack(t, samples, order)
			if len(report.Decisions) != 3 || report.Metrics.AUC < 0.8 || report.OwnRules == nil {
				t.Errorf("the pruning's report is %+v", report)
			}

			checkMeasure(t, model, samples)

			previous, mover := model.Inputs[model.InputIndex("previous")], order.Inputs[order.InputIndex("mover")]
			if previous.Names[2] != "noisy" ||
				game == "shogi" && mover.Names[15]+mover.Names[27] != "drop pawnto dragon" {
				t.Errorf("the categories are %q and %q", previous.Names, mover.Names)
			}

			// The other builds must write and decide the same, byte for byte.
			standard := map[string]string{"chess": " -std=c++11", "shogi": " -std=c++20"}[game]
			others := []string{
				compile(t, game, "driver.c", "g++ -x c++ -O1 -Wall -Wextra -Wpedantic -Werror"+standard+define),
				compile(t, game, "driver.rs", "rustc --edition 2021 -D warnings --cfg "+game),
			}
			checkIdle(t, append(others, c), modelFile)
			var shifted []string
			for i, n := range numbers() {
				option, value := optionPrefix+n.Name, n.step*(i%3-1)+7
				shifted = append(shifted, option, strconv.Itoa(value)+".0"[:2*(i%2)])
				if err := Adjust(model, option, value); err != nil {
					t.Fatal(err)
				}
			}
			adjustedFile := filepath.Join(t.TempDir(), "adjusted.kit")
			if err := os.WriteFile(adjustedFile, must(Pack(model)), 0o600); err != nil {
				t.Fatal(err)
			}
			models := map[string]*pruning.Model{OrderingSamplesOption: order, PruningSamplesOption: model}
			for option, trained := range models {
				samples, verdicts := record(t, c, option, modelFile, shifted...)
				sheet := must(ReadSheet(samples))
				if differing := must(sheet.Disagreements(trained)); differing > 0 || sheet.Rows() < 1000 {
					t.Errorf("%s: %d of %d logits are not the trainer's", option, differing, sheet.Rows())
				}
				if trained == model {
					checkVerdicts(t, sheet, model, verdicts)
					if _, adjusted := record(t, c, option, adjustedFile); adjusted != verdicts {
						t.Error("an adjusted model does not act as the options did")
					}
				}
				for _, other := range others {
					theirs, decided := record(t, other, option, modelFile, shifted...)
					if !bytes.Equal(must(os.ReadFile(theirs)), must(os.ReadFile(samples))) || decided != verdicts {
						t.Errorf("%s: the samples or verdicts of %s are not those of C", option, other)
					}
				}
				trained.Weights[0] = make([][pruning.Decisions]int16, len(trained.Weights[0]))
				if must(sheet.Disagreements(trained)) < sheet.Rows()/2 {
					t.Errorf("%s: another model's logits pass as well", option)
				}
			}
			for _, program := range []string{c, others[1]} {
				checkRefusals(t, program, modelFile)
			}
		})
	}
}

// checkMeasure sees that a model is measured at all of its numbers.
func checkMeasure(t *testing.T, model *pruning.Model, path string) {
	t.Helper()
	samples := must(Read(t.Context(), []string{path})).Samples
	measureAt := func(cut, promise int) []learn.DecisionReport {
		moved := *model
		moved.KitNumbers = map[string]int{"Cut": cut, "Promise": promise}
		return must(Measure(t.Context(), &moved, samples)).Decisions
	}
	plain := must(learn.Measure(t.Context(), model, samples)).Decisions
	for d, report := range plain {
		same := func(cut, promise int) bool { return measureAt(cut, promise)[d].Metrics == report.Metrics }
		if !same(0, 0) || same(200, 0) || same(0, 90) != (pruning.Decision(d) == pruning.Generate) {
			t.Errorf("the measure of %s does not follow the model's numbers", report.Decision)
		}
	}
}

// checkVerdicts compares what was decided at each audited node's first move with what the manual says of the numbers.
func checkVerdicts(t *testing.T, s *Sheet, model *pruning.Model, verdicts string) {
	t.Helper()
	lines, number := strings.Split(verdicts, "\n"), model.KitNumbers
	seen := map[[2]int]bool{}
	shift, bins, misreported := s.thresholdShift(&model.Schema, number), make([]uint8, len(model.Inputs)), 0
	for row, first := range s.cells[firstColumn] {
		if first == 0 {
			continue
		}
		cell := func(name string) int { return int(s.cells[name][row]) }
		bonus := (cell("sketch")/16%2*number["Check"] + cell("sketch")/32*number["Threat"]) * 128 / 100
		depth, promise := cell(pruning.DepthInput), min(max(cell("rank")-s.Ordinary+bonus, -4*128), 6*128)
		for i, in := range model.Inputs {
			bins[i] = in.Bin(float64(cell(in.Name)))
		}
		var acts [3]int
		for d, name := range s.logitColumns() {
			threshold, credit := model.Thresholds[d], min(d, 1)*number["Promise"]*promise/100
			threshold.Base += (2*cell("cut")-1)*number["Cut"] + (1-2*cell("improving"))*number["Worsening"]
			if cell(name)+credit < threshold.At(depth) {
				acts[d] = 1
			}
			if cell(name) < model.Thresholds[d].At(depth)+shift(pruning.Decision(d), bins) != (acts[d] == 1) {
				misreported++
			}
		}
		var skips, verdict, reduction, margin, limit int
		must(fmt.Sscan(lines[0], &skips, &verdict, &reduction, &margin, &limit))
		lines, seen[[2]int{0, skips}], seen[[2]int{1, verdict}] = lines[1:], true, true
		trust := float64(number["Trust"]) - float64(number["TrustSlope"])*math.Log(float64(depth)/4)
		behind := min(float64(cell("behind"))/128, 4) - 1.5
		plies := (float64(number["Reduction"]) + float64(number["Behind"])*behind - trust*float64(promise)/128) / 100
		if skips != acts[pruning.Generate] || verdict != max(2*acts[pruning.Rest], acts[pruning.Prune]) ||
			math.Abs(float64(reduction)/1024-plies) > 0.07 || margin != number["Margin"]*promise/128 ||
			limit != cell("rank")+cell("behind")-(number["Sort"]+50*depth)*128/100 {
			t.Fatalf("row %d: the kit says %d, %d, %d, %d, %d; want the acts %d and %.2f plies",
				row, skips, verdict, reduction, margin, limit, acts, plies)
		}
	}
	if decisions := 3 * strings.Count(verdicts, "\n"); 50*misreported > decisions {
		t.Errorf("the report would get %d of %d decisions wrong", misreported, decisions)
	}
	if len(lines) != 1 || len(seen) != 5 {
		t.Errorf("%d lines are left, and the only verdicts are %v", len(lines)-1, seen)
	}
}

func checkRefusals(t *testing.T, program, modelFile string) {
	t.Helper()
	whole, path := string(must(os.ReadFile(modelFile))), filepath.Join(t.TempDir(), "bad.kit")
	for text, want := range map[string]string{
		whole[:len(whole)/2]: "not a whole model", whole + whole: "not a whole model", "\x00\x01": "",
		strings.Replace(whole, ", 2, 1, 2,", ", 3, 1, 2,", 1): "other numbers of histories",
		strings.Replace(whole, " 0, 0, 0,", " 0, 9, 0,", 1):   "damaged",
		strings.ReplaceAll(whole, "\n", "\r\n"):               "fine",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if output, err := drive(program, ModelOption, path); (err == nil) != (want == "fine") ||
			err != nil && !strings.Contains(output, want) {
			t.Errorf("%s took a model for %q with %v", program, want, err)
		}
	}
	for _, option := range []string{ModelOption, PruningSamplesOption} {
		if output, err := drive(program, option, path+"/no"); err == nil || !strings.Contains(output, path) {
			t.Errorf("%s took a bad path in %s with %v", program, option, err)
		}
	}
}

func TestThreadsAndProcessesShareAFileOfRightSketches(t *testing.T) {
	program, path := compile(t, "chess", "sketch.c", strictC+" -pthread"), filepath.Join(t.TempDir(), "shared.csv")
	var running sync.WaitGroup
	for range 3 {
		running.Go(func() {
			if _, err := drive(program, OrderingSamplesOption, path); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	// The moves are: safe, defended, hanging, into a pawn's attack, out of one, a check and a threat.
	want, sheet := []int64{0, 1, 2, 3, 3 << 2, 16, 32}, must(ReadSheet(path))
	for node := range slices.Chunk(sheet.cells["sketch"], len(want)) {
		if !slices.Equal(node, want) {
			t.Fatalf("a node's sketches are %d, want %d", node, want)
		}
	}
	// Of 60,000 nodes, 48% are audited.
	if audits := sheet.Rows() / len(want); audits < 28_000 || audits > 29_600 {
		t.Errorf("%d audits", audits)
	}
}

func TestOnlyTheKitsGamesLanguagesAndModelsAreTaken(t *testing.T) {
	_, packErr := Pack(&pruning.Model{Schema: pruning.Schema{Kind: pruning.ExternalOrderingKind}})
	_, readErr := Read(t.Context(), []string{"testdata/driver.c"})
	for want, err := range map[string]error{
		`none for "othello"`: Source(nil, "c", "othello"), `no kit in "zig"`: Source(nil, "zig", "chess"),
		"not trained for the kit": packErr, "not written by the kit": readErr,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzSheet(f *testing.F) {
	first := fmt.Sprintf("# sentei kit chess %d 1 0 0\n", must(layoutOf("chess")).Stamp())
	f.Add(first + "label,node,listed,logit,sketch\n1,5,2,0,3\n0,5,2,0,16\n#\n")
	f.Add(first + "label,node,first,generate_logit,rest_logit,prune_logit,gap\n1,5,1,0,0,0,4\n0,6,1,0,0,0,9\n")
	f.Add(first + "label,node\n1,5\n0,5\n")
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), "samples.csv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if sheet, err := ReadSheet(path); err == nil {
			if sheet.Inspect(new(Findings)); sheet.Rows() > strings.Count(text, "\n") {
				t.Errorf("%d rows in %q", sheet.Rows(), text)
			}
		}
	})
}
