package protocol

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
)

// inFolderWith moves to a new folder that holds these files.
func inFolderWith(t *testing.T, files ...string) string {
	t.Chdir(t.TempDir())
	for _, file := range files {
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return absolute(".")
}

func TestAnEngineNamedByAPathFindsItsOwnFilesAndTheUsers(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the engine is a shell script")
	}
	home := inFolderWith(t, "build/beside.txt", "books/mine.bin", "tune.cfg")
	config := fake()
	script := "#!/bin/sh\ntest -f beside.txt && test -f \"$1\" && shift && exec '" + config.Command + "' \"$@\"\n"
	if err := os.WriteFile("build/engine", []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	config.Command, config.Args = "build/engine", append([]string{"tune.cfg"}, config.Args...)
	config.Options = []Setting{{"Book File", "books/mine.bin"}}
	received := sit(t, chess.Game(), config).received()
	wantPhrases(t, received, "Book File value "+filepath.Join(home, "books/mine.bin")+"\n")
}

func TestWhereAnEngineStarts(t *testing.T) {
	home := inFolderWith(t, "build/own.nnue", "engine/readme", "net.nnue")
	own := filepath.Join(home, "build")
	for want, configs := range map[string][]Config{
		own: {{Command: "build/new"}, {Command: filepath.Join(own, "new"), Args: []string{"uci", "net.nnue"}}},
		"": {
			{Command: "new"}, {Command: "./new"}, {Command: "venv/bin/python3.12"},
			{Command: "build/new", Args: []string{"engine"}},
		},
		"x": {{Command: "build/new", Dir: "x"}},
	} {
		for _, config := range configs {
			if got := config.Folder(); got != want {
				t.Errorf("%+v starts in %q, want %q", config, got, want)
			}
		}
	}
	config := Config{Command: "build/new"}
	if !exists(config.Locate("own.nnue")) || !exists(config.Locate("net.nnue")) {
		t.Errorf("the networks are at %s and %s", config.Locate("own.nnue"), config.Locate("net.nnue"))
	}
}

func TestRelativePathsKeepTheirMeaning(t *testing.T) {
	home := inFolderWith(t, "build/own.nnue", "build/nets/b.nnue", "nets/a.nnue",
		"eval/nn.bin", "tb/3/x", "tb/4/x", "a.db")
	expand := strings.NewReplacer("~", home, "/", string(filepath.Separator),
		":", string(filepath.ListSeparator)).Replace
	config := Config{Command: "build/new", Args: strings.Fields("--net=nets/a.nnue a.db 0.5 --log run.txt other.txt")}
	want := strings.Fields(expand("--net=~/nets/a.nnue ~/a.db 0.5 --log ~/run.txt other.txt"))
	if got := config.arguments(); !slices.Equal(got, want) {
		t.Errorf("the arguments are %q, want %q", got, want)
	}
	for _, c := range []struct{ name, kind, value, want string }{
		{"EvalFile", String, "nets/a.nnue", "~/nets/a.nnue"},
		{"EvalFile", String, "nets/b.nnue", "nets/b.nnue"},
		{"EvalFile", String, "own.nnue", "own.nnue"},
		{"EvalFile", String, "embedded.nnue", "embedded.nnue"},
		{"EvalDir", String, "eval", "~/eval"},
		{"EvalDir", String, "eval/", "~/eval/"},
		{"Style", String, "eval", "eval"},
		{"BookFile", Combo, "a.db", "a.db"},
		{"SyzygyPath", String, "tb/3:tb/4", "~/tb/3:~/tb/4"},
		{"Debug Log File", String, "io.log", "~/io.log"},
		{"LogScale", String, "0.5", "0.5"},
	} {
		if got := config.optionValue(Option{Name: c.name, Type: c.kind}, expand(c.value)); got != expand(c.want) {
			t.Errorf("%s=%s is sent as %s, want %s", c.name, c.value, got, c.want)
		}
	}
	config.Dir = "build"
	if got := config.arguments(); !slices.Equal(got, config.Args) {
		t.Errorf("with a folder of the user's choice the arguments are %q", got)
	}
}
