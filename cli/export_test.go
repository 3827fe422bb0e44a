package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/pruning"
)

func TestExportWritesEachFormat(t *testing.T) {
	model := tempFileWith(t, "model.sentei", string(chess.Game().Models[pruning.Learned]))
	runCLI(t, "export", model, "--format", "C", "--name", "mine").wantSuccess("int mine_prune(", "MINE_IS_PIECE_KNIGHT")
	runCLI(t, "export", model, "--format", "go").wantSuccess("package sentei", "func Prune(")
	runCLI(t, "export", model, "--json").wantSuccess(`"version":1`)
	out := filepath.Join(t.TempDir(), "model.rs")
	runCLI(t, "export", model, "--out", out).wantSuccess()
	if code, err := os.ReadFile(out); err != nil || !strings.Contains(string(code), "pub fn prune(") {
		t.Errorf("the extension did not choose Rust; error %v", err)
	}

	samples := tempFileWith(t, "a.samples", trainingFile(t, "chess", 10, "a"))
	all := runCLI(t, "export", samples, "--format", "csv").wantSuccess("label,weight,cost,group,decision,depth,index\n",
		",rest,")
	cliRun{stdin: strings.NewReader(all.stdout)}.run(t, "train", "pruning", "-", "--out",
		out).wantSuccess("4000 samples from 10 games")
	if lines := strings.Count(runCLI(t, "export", samples, "--format", "libsvm").wantSuccess().stdout,
		"\n"); lines != trainingSamples/pruning.Decisions {
		t.Errorf("%d lines of one decision", lines)
	}
	runCLI(t, "export", tempFileWith(t, "a.csv", engineCSV()), "--format",
		"libsvm").wantWarning("6000 samples have lost")
}

func TestExportWritesTheOrderingThatAModelHolds(t *testing.T) {
	content := chess.Game().Models[pruning.Learned]
	held, err := pruning.ReadModel(content)
	if err != nil {
		t.Fatal(err)
	}
	model, ordering := tempFileWith(t, "model", string(content)), tempFileWith(t, "ordering", string(held.Ordering))
	want := runCLI(t, "export", ordering, "--json").wantSuccess(`"preset":"order"`).stdout
	for _, path := range []string{model, ordering} {
		if runCLI(t, "export", path, "--ordering", "--json").wantSuccess().stdout != want {
			t.Errorf("--ordering of %s is not the ordering's own export", path)
		}
	}
	runCLI(t, "export", model, "--format", "c").wantWarning("--ordering exports")
	runCLI(t, "export", model, "--ordering", "--format", "c", "--name", "order").wantSuccess("int order_prune_logit(")
}

func TestExportedCodeSaysWhatEachDecisionDoes(t *testing.T) {
	for _, format := range []string{"c", "go", "rust"} {
		code := runCLI(t, "export", "learned", "--game", "chess", "--format", format).stdout
		_, afterPrune, _ := strings.Cut(code, "skip this move.")
		const off = "switches this decision off"
		if !strings.Contains(code, "skip this quiet move and all later ones.") || strings.Count(code, off) != 1 ||
			!strings.Contains(afterPrune, off) {
			t.Errorf("the %s code does not describe rest, or does not mark prune alone as off", format)
		}
	}
}

func TestExportFaultsLoseNothing(t *testing.T) {
	content := string(chess.Game().Models[pruning.Learned])
	model, samples := tempFileWith(t, "model", content), tempFileWith(t, "samples", trainingFile(t, "chess", 2, "a"))
	out := tempFileWith(t, "out.h", "the old header")
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{model, "--format", "rustt"}, exitUsage, `did you mean "rust"`},
		{[]string{model, "--name", "a;b"}, exitUsage, "the name"},
		{[]string{model, "--out", model + ".txt"}, exitUsage, "needs --format"},
		{[]string{model, "--format", "c", "--out", model}, exitUsage, "would overwrite"},
		{[]string{model, "--format", "csv"}, exitFailed, "it is a model file"},
		{[]string{model, "--game", "shogi"}, exitUsage, "the input is for chess"},
		{[]string{samples, "--format", "csv", "--game", "shogi"}, exitUsage, "the input is for chess"},
		{[]string{model, "--json"}, exitUsage, "--json cannot"},
		{[]string{model, "--format", "c", "--out", model + ".d/"}, exitUsage, "names a folder"},
		{[]string{samples, "--format", "csv", "--ordering"}, exitUsage, "a format for samples"},
		{[]string{
			tempFileWith(t, "paper", string(chess.Game().Models[pruning.Paper])), "--ordering",
		}, exitUsage, "holds no move ordering"},
		{[]string{samples}, exitFailed, "it is a sample file"},
		{[]string{samples, "--format", "csv", "--decision", "x"}, exitUsage, "prune"},
		{[]string{tempFileWith(t, "cut", content[:len(content)/2])}, exitFailed, "cut: the file is cut short"},
		{[]string{tempFileWith(t, "damaged", content[:40]+"\x00"+content[41:])}, exitFailed, "checksum"},
		{[]string{tempFileWith(t, "newer", content[:8]+"\x63"+content[9:])}, exitFailed, "version 99"},
	} {
		runCLI(t, append([]string{"export", "--out", out}, c.args...)...).wantFailure(c.status, c.want)
	}
	if got, err := os.ReadFile(out); err != nil || string(got) != "the old header" {
		t.Errorf("the output is now %.40q; error %v", got, err)
	}
}
