package cli

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/config"
	"github.com/sentei/sentei/internal/file/atomicfile"
)

var updateGenerated = flag.Bool("update", false, "rewrite config.yaml and docs/reference.md")

func freshRoot() *cobra.Command { return newApp(process{}, testGames()).rootCommand() }

func readRepositoryFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func wantGenerated(t *testing.T, name, want string) {
	t.Helper()
	if *updateGenerated {
		if err := atomicfile.WriteBytes("../"+name, []byte(want)); err != nil {
			t.Fatal(err)
		}
	}
	if readRepositoryFile(t, name) != want {
		t.Errorf("%s is out of date; run: go test ./cli -run Current -update", name)
	}
}

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	for _, sub := range cmd.Commands() {
		visit(sub)
		eachCommand(sub, visit)
	}
}

func TestConfigFileIsCurrent(t *testing.T) {
	wantGenerated(t, "config.yaml", defaultsFile(freshRoot()))
	file, err := config.Load("../config.yaml", freshRoot())
	if err != nil {
		t.Fatal(err)
	}
	eachCommand(freshRoot(), func(cmd *cobra.Command) {
		if err := cmd.ParseFlags(nil); err != nil {
			t.Fatal(err)
		}
		if changed, err := file.Apply(cmd); err != nil || len(changed) > 0 {
			t.Errorf("%s: config.yaml changes %v, %v", cmd.CommandPath(), changed, err)
		}
	})
}
