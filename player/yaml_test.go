package player

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestTheTunedConfigFindsItsEngineFromAnyFolder(t *testing.T) {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	elsewhere := t.TempDir()
	t.Chdir(filepath.Dir(program))
	for _, dir := range []string{"", elsewhere} {
		entry := Settings.YAML(Settings{Command: "./" + filepath.Base(program), Dir: dir})
		if got := entry.Content[1].Value; got != program {
			t.Errorf("with the folder %q the command is %q, want %q", dir, got, program)
		}
	}
}

func TestTheTunedConfigFindsItsEvaluationFromAnyFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for evaluator, absolute := range map[string]bool{"my.eval": true, "tables": false} {
		entry := Settings.YAML(Settings{Evaluator: evaluator}).Content
		if got := entry[len(entry)-1].Value; filepath.IsAbs(got) != absolute || filepath.Base(got) != evaluator {
			t.Errorf("%s is saved as %q", evaluator, got)
		}
	}
}

func TestTheTunedConfigFindsItsEnginesFilesFromAnyFolder(t *testing.T) {
	t.Chdir(filepath.Dir(fileWith(t, "nn.bin", "")))
	if err := os.Mkdir("eval", 0o700); err != nil {
		t.Fatal(err)
	}
	entry := Settings.YAML(Settings{
		Command: "engine", Args: []string{"eval", "--net=nn.bin"},
		Options: []KeyValue{{"EvalDir", "eval"}, {"Style", "eval"}, {"BookFile", "beside.db"}},
	}).Content
	args := entry[3].Content
	got := []string{args[0].Value, args[1].Value, entry[5].Value, entry[7].Value, entry[9].Value}
	want := []string{"eval", "--net=" + absoluteIfSet("nn.bin"), absoluteIfSet("eval"), "eval", "beside.db"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
