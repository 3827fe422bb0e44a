package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestFlagOverVariableOverFile(t *testing.T) {
	path := tempFileWith(t, "c.yaml", "game: chess\nbench:\n  perft:\n    depth: 1\n")
	runCLI(t, "bench", "perft", "--config", path).wantSuccess("20 nodes")
	t.Setenv("SENTEI_CONFIG", path)
	t.Setenv("SENTEI_BENCH_PERFT_DEPTH", "2")
	runCLI(t, "bench", "perft").wantSuccess("400 nodes")
	t.Setenv("SENTEI_GAME", "shogi")
	runCLI(t, "bench", "perft").wantSuccess("900 nodes")
	runCLI(t, "--game", "chess", "bench", "perft", "--depth", "3").wantSuccess("8902 nodes")
}

func TestConfigFaultsSayWhere(t *testing.T) {
	for content, want := range map[string]string{
		"\nmatch:\n  piars: 1":             `c.yaml: line 3: unknown key "match.piars"; did you mean "pairs"?`,
		"\nplayers:\n  mine: hnad,hash=8":  `c.yaml: line 3: player "mine": unknown preset "hnad"`,
		"\ngame: ches":                     "c.yaml: line 2",
		"\nbench:\n  movetime: 100":        "c.yaml: line 3",
		"token: x\nurl: y\nchallenge: abc": `unknown key "token"`,
	} {
		runCLI(t, "bench", "--config", tempFileWith(t, "c.yaml", content)).wantFailure(exitUsage, want)
	}
	runCLI(t, "bench", "--config", "missing.yaml").wantFailure(exitUsage, "missing.yaml")
}

func TestTheWorkingFoldersConfig(t *testing.T) {
	enter := func(content string) { t.Chdir(filepath.Dir(tempFileWith(t, "config.yaml", content))) }
	perft := []string{"bench", "perft", "--depth", "1"}

	enter("game: chess")
	runCLI(t, perft...).wantSuccess("20 nodes")
	runCLI(t, append(perft, "--config", "none")...).wantSuccess("30 nodes")

	enter("token: x\nurl: y\nengine: {dir: z}")
	runCLI(t, perft...).wantSuccess("30 nodes").wantWarning("ignored config.yaml")

	enter("gmae: chess")
	runCLI(t, perft...).wantFailure(exitUsage, `did you mean "game"?`, "--config none")
	engine := cliRun{stdin: strings.NewReader("uci\nquit\n")}.run(t).wantSuccess("uciok")
	if strings.Contains(engine.stderr, "config.yaml") {
		t.Errorf("the engine read the folder's file: %s", engine.stderr)
	}
}

func TestPresetsFromTheFile(t *testing.T) {
	path := tempFileWith(t, "c.yaml", `
bench: {speed: {count: 2, depth: 5}}
players:
  Bold: hand,futility.margin=0,futility.base=0
  mapped:
    preset: hand
    name: a, b
    futility.margin: 0
    futility: {base: 0}
`)
	var run speedRun
	runCLI(t, "bench", "speed", "Bold", "mapped", "hand", "--config", path, "--json").decode(&run)
	if p := run.Players; p[0].Name != "Bold" || p[1].Name != "a, b" || p[0].Nodes != p[1].Nodes || p[0].Nodes == p[2].Nodes {
		t.Errorf("got %+v", p)
	}
}
