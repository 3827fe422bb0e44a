package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/pruning"
)

const trainingSamples = 4000

// trainingFile returns a sample file in which early moves raise alpha more often.
func trainingFile(t *testing.T, game string, gameCount int, source string) string {
	t.Helper()
	samples := &pruning.Samples{Schema: pruning.Schema{
		Game: game, Kind: pruning.Learned, Origin: map[string]string{"source": source},
		Inputs: []pruning.Input{{Name: "depth", Categories: 3}, {Name: "index", Stage: pruning.PerStep, Categories: 4}},
		Features: []pruning.Feature{
			{Name: "deep", Inputs: []string{"depth"}}, {Name: "order", Inputs: []string{"index"}},
		},
	}}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range trainingSamples {
		index := random.IntN(4)
		samples.Add(pruning.Sample{
			Game: uint32(i * gameCount / trainingSamples), Decision: pruning.Decision(i % pruning.Decisions), Weight: 1,
			Positive: random.IntN(2<<(2*index)) == 0, Bins: []uint8{uint8(1 + random.IntN(2)), uint8(index)},
		})
	}
	var file strings.Builder
	writer, err := pruning.NewSampleWriter(&file, samples.Schema)
	if err == nil {
		err = errors.Join(writer.Write(samples), writer.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func trainedModelAt(t *testing.T, path string) *pruning.Model {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	model, err := pruning.ReadModel(data)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestTrainPruningWritesAModelAndItsMetrics(t *testing.T) {
	samples := tempFileWith(t, "a.samples", trainingFile(t, "chess", 10, "a"))
	out := filepath.Join(t.TempDir(), "new", "model.sentei")
	var result struct {
		Game    string
		Samples int
		Metrics map[string]float64
	}
	runCLI(t, "train", "pruning", samples, "--threshold", "0.1", "--threshold-slope", "0", "--out", out,
		"--json").decode(&result)
	if result.Game != "chess" || result.Samples != trainingSamples || result.Metrics["auc"] < 0.75 {
		t.Errorf("got %+v", result)
	}
	for _, key := range []string{"accuracy", "wrongly_pruned", "wrongly_kept", "auc", "log_loss"} {
		if value := result.Metrics[key]; value <= 0 || value >= 1 {
			t.Errorf("%s is %v", key, value)
		}
	}
	runCLI(t, "train", "pruning", samples, "--out", out, "--json").decode(&result)
	want, err := pruning.DefaultThresholds(chess.Game(), pruning.LearnedKind)
	if got := trainedModelAt(t, out).Thresholds; err != nil || got != want {
		t.Errorf("thresholds %v, want %v; error %v", got, want, err)
	}
	runCLI(t, "train", "pruning", samples, "--out", out).wantSuccess("4000 samples from 10 games", "wrongly pruned",
		"single moves", out)
}

func TestTrainPruningFlagsReachTheModel(t *testing.T) {
	samples := tempFileWith(t, "a.samples", trainingFile(t, "shogi", 10, "a"))
	out := filepath.Join(t.TempDir(), "model.sentei")
	runCLI(t, "train", "pruning", samples, "--out", out, "--features", "-deep, +depth*index", "--class-weight", "3",
		"--l2", "0.5",
		"--threshold", "0.1", "--threshold-slope", "0", "--keep-negatives", "0.75", "--validation", "0.3", "--seed",
		"8").wantSuccess()
	model := trainedModelAt(t, out)
	if len(model.Features) != 2 || model.Features[1].Name != "depth*index" {
		t.Errorf("features %v", model.Features)
	}
	for _, threshold := range model.Thresholds {
		// ln(0.1/0.9) is −2.197.
		if threshold != (pruning.Threshold{Base: -220}) {
			t.Errorf("threshold %+v", threshold)
		}
	}
	for key, want := range map[string]string{
		"class_weight": "3", "l2": "0.5", "keep_negatives": "0.75", "held_out_games": "3", "seed": "8",
	} {
		if got := model.Origin["train."+key]; got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
}

func TestTrainPruningJoinsFoldersCompressedFilesAndInput(t *testing.T) {
	folder := t.TempDir()
	for name, compress := range map[string]func(io.Writer) io.WriteCloser{
		"a.samples.gz":  func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"b.samples.zst": func(w io.Writer) io.WriteCloser { encoder, _ := zstd.NewWriter(w); return encoder },
		"c.txt":         func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
	} {
		var file bytes.Buffer
		w := compress(&file)
		_, err := io.WriteString(w, trainingFile(t, "chess", 10, name[:1]))
		if err := errors.Join(err, w.Close(), os.WriteFile(filepath.Join(folder, name), file.Bytes(),
			0o600)); err != nil {
			t.Fatal(err)
		}
	}
	out := filepath.Join(folder, "model.sentei")
	piped := cliRun{stdin: strings.NewReader(trainingFile(t, "chess", 10, "a"))}
	piped.run(t, "train", "pruning", folder, "-", "--out", out).wantSuccess("12000 samples")
	if got := trainedModelAt(t, out).Origin["source"]; got != "a | b" {
		t.Errorf("source %q", got)
	}
}

func TestTrainPruningWarnsOfOneGame(t *testing.T) {
	samples := tempFileWith(t, "a.samples", trainingFile(t, "chess", 1, "a"))
	runCLI(t, "train", "pruning", samples, "--out",
		samples+".sentei").wantWarning("one game").wantSuccess("the same samples")
}

func TestTrainPruningFaultsLoseNothing(t *testing.T) {
	content := trainingFile(t, "chess", 10, "a")
	good, out := tempFileWith(t, "a.samples", content), tempFileWith(t, "model.sentei", "the old model")
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Link(good, link); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"--out", ""}, exitUsage, "needs --out"},
		{[]string{"--out", good}, exitUsage, "would overwrite"},
		{[]string{"--out", link}, exitUsage, "would overwrite"},
		{[]string{"--out", filepath.Join(out, "below")}, exitFailed, "below"},
		{[]string{link}, exitUsage, "twice"},
		{[]string{"--game", "shogi"}, exitUsage, "is for chess"},
		{[]string{"--features", "ordr"}, exitUsage, `did you mean "order"`},
		{[]string{"--l2", "0"}, exitUsage, "--l2 is 0"},
		{[]string{"--l2", "NaN"}, exitUsage, "l2"},
		{[]string{"--class-weight", "-1"}, exitUsage, "--class-weight is -1"},
		{[]string{"--validation", "1"}, exitUsage, "validation share is 1"},
		{[]string{"--threshold", "0"}, exitUsage, "a probability from"},
		{[]string{"--threshold", "50"}, exitUsage, "a probability from"},
		{[]string{"--threshold", "0.99999999"}, exitUsage, "a probability from"},
		{[]string{"--threshold-slope", "-1"}, exitUsage, "slope is -1"},
		{[]string{good + ".missing"}, exitFailed, "a.samples.missing"},
		{[]string{t.TempDir()}, exitFailed, "no .samples file"},
		{[]string{tempFileWith(t, "text", "1. e4 e5")}, exitFailed, "text: "},
		{[]string{tempFileWith(t, "cut", content[:len(content)-20])}, exitFailed, "cut: "},
		{[]string{tempFileWith(t, "other", trainingFile(t, "shogi", 10, "a"))}, exitFailed, "other: samples of shogi"},
	} {
		runCLI(t, slices.Concat([]string{"train", "pruning", good, "--out", out}, c.args)...).wantFailure(c.status,
			c.want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cliRun{ctx: ctx}.run(t, "train", "pruning", good, "--out", out).wantFailure(exitInterrupted)

	for path, want := range map[string]string{good: content, out: "the old model"} {
		got, err := os.ReadFile(path)
		files, _ := fs.Glob(os.DirFS(filepath.Dir(path)), "*")
		if err != nil || string(got) != want || len(files) != 1 {
			t.Errorf("%s changed, or has company: %v, error %v", path, files, err)
		}
	}
}
