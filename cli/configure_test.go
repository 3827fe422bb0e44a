package cli

import (
	"os"
	"path/filepath"
	"slices"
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

func TestAFoundConfigTakesNoPowers(t *testing.T) {
	quick := " --game chess --nodes 20 --max-plies 4 --pairs 1"
	for _, c := range []struct{ file, line, want string }{
		{"players: {hand: 'none,depth=1'}", "match hand none" + quick, "player hand redefines a built-in preset"},
		{"players: {none: hand, a: none}", "tune a" + quick, "player none redefines"},
		{"players: {hand: none}", "collect --positions 1 --out s", "player hand redefines"},
		{"players: {classical: none}", "bench speed classical", "player classical redefines"},
		{"players: {sf: cmd=./absent, b: sf}", "match b,nodes=5 none" + quick, "player sf starts a program"},
		{"bench: {player: cmd=./absent}", "bench", "player starts a program"},
		{"bench: {perft: {against: [cmd=./absent]}}", "bench perft", "against starts a program"},
		{"worker: {engine: [./absent]}", "worker", "engine starts a program"},
		{"worker: {join: absent}", "worker", "join opens or joins a network"},
		{"match: {listen: '127.0.0.1:0'}", "match hand none" + quick, "listen opens"},
		{"serve: {token: known}", "serve absent", "token opens"},
		{"out: there", "match hand none" + quick, "out chooses where output goes"},
		{"tune: {log: there}", "tune hand" + quick, "log chooses"},
		{"analyze: {report: there}", "analyze a.pgn", "report chooses"},
	} {
		t.Chdir(filepath.Dir(tempFileWith(t, "config.yaml", "\n"+c.file)))
		runCLI(t, strings.Fields(c.line)...).
			wantFailure(exitUsage, "config.yaml: line 2: "+c.want, "--config config.yaml")
		if made, _ := os.ReadDir("."); len(made) != 1 {
			t.Errorf("%s made %v", c.line, made)
		}
	}

	t.Chdir(filepath.Dir(tempFileWith(t, "config.yaml", "out: there\nplayers: {hand: 'hand,depth=1'}")))
	runCLI(t, strings.Fields("match hand none --config config.yaml"+quick)...).wantSuccess("depth=1")
	if _, err := os.Stat("there/journal"); err != nil {
		t.Errorf("a file that is named may choose the output: %v", err)
	}
}

func TestAFoundConfigsChangesAreShown(t *testing.T) {
	defaults := readRepositoryFile(t, "config.yaml")
	t.Chdir(filepath.Dir(tempFileWith(t, "config.yaml", `game: chess
seed: 1
bench: {speed: {count: 1, depth: 2}}
players:
  wide: hand,futility.margin=150
  unused: cmd=./absent
records: {to: epd}`)))
	t.Setenv("SENTEI_JOBS", "1")
	speed := []string{"bench", "speed", "wide", "--depth", "1"}
	runCLI(t, speed...).wantSuccess("--game chess (config.yaml: line 1)", "--count 1 (config.yaml: line 3)",
		"player wide hand,futility.margin=150 (config.yaml: line 5)")
	var result struct {
		Game    string
		Changes []configChange `json:"found_config"`
	}
	runCLI(t, append(speed, "--json")...).decode(&result)
	want := []configChange{
		{"--count", "1", "config.yaml: line 3"}, {"--game", "chess", "config.yaml: line 1"},
		{"player wide", "hand,futility.margin=150", "config.yaml: line 5"},
	}
	if result.Game != "chess" || !slices.Equal(result.Changes, want) {
		t.Errorf("got %+v", result)
	}
	runCLI(t, strings.Fields("match wide none --nodes 20 --max-plies 14 --pairs 1 --out m")...).wantSuccess()
	if page, _ := os.ReadFile("m/report.html"); !strings.Contains(string(page), "150, set by config.yaml: line 5") {
		t.Error("the report leaves out the preset")
	}
	converted := cliRun{stdin: strings.NewReader("1. e4 *")}.run(t, "records", "-").wantWarning("--to epd")
	if strings.Contains(converted.stdout, "config") {
		t.Errorf("the records are spoilt: %s", converted.stdout)
	}

	t.Chdir(filepath.Dir(tempFileWith(t, "config.yaml", defaults)))
	if run := runCLI(t, "bench", "perft", "--depth", "1"); strings.Contains(run.stdout+run.stderr, "config") {
		t.Errorf("the defaults are shown as changes: %s%s", run.stdout, run.stderr)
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
	if p := run.Players; p[0].Name != "Bold" || p[1].Name != "a, b" || p[0].Nodes != p[1].Nodes ||
		p[0].Nodes == p[2].Nodes {
		t.Errorf("got %+v", p)
	}
}
