package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func testTree() *cobra.Command {
	root := &cobra.Command{Use: "tool"}
	root.PersistentFlags().Uint64("seed", 1, "the seed")
	root.PersistentFlags().Bool("quiet", false, "say less")
	root.PersistentFlags().String("out", "", "the result")
	Mark(root.PersistentFlags().Lookup("out"), Shadowed)

	match := &cobra.Command{Use: "match", Short: "Play"}
	match.Flags().Int("pairs", 100, "how many")
	match.Flags().String("out", "runs/a: b", "the folder")
	match.Flags().Float64("draw-score", 0.5, "a score")
	match.Flags().Duration("budget", 4*time.Minute, "a time")
	match.Flags().StringArray("records", nil, "files")
	match.Flags().StringSlice("kinds", []string{"a", "b"}, "kinds")
	for _, name := range []string{"nodes", "tc"} {
		match.Flags().String(name, "", "a limit")
		Mark(match.Flags().Lookup(name), Grouped)
	}
	bench, perft := &cobra.Command{Use: "bench", Short: "Measure"}, &cobra.Command{Use: "perft", Short: "Count"}
	bench.Flags().Int("depth", 10, "of the search")
	perft.Flags().Int("depth", 5, "of the count")
	bench.AddCommand(perft)
	root.AddCommand(match, bench)
	for _, cmd := range []*cobra.Command{root, match, bench, perft} {
		cmd.LocalFlags().VisitAll(Tighten)
	}
	return root
}

// applied returns the changed flags of a command line under a config file.
func applied(t *testing.T, text, line string) map[string]string {
	t.Helper()
	file, err := parse("c.yaml", text, testTree())
	if err != nil {
		t.Fatal(err)
	}
	cmd, args, err := testTree().Find(strings.Fields(line))
	if err = errors.Join(err, cmd.ParseFlags(args)); err != nil {
		t.Fatal(err)
	}
	if _, err := file.Apply(cmd); err != nil {
		t.Fatal(err)
	}
	changed := map[string]string{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			changed[flag.Name] = flag.Value.String()
		}
	})
	return changed
}

func TestApply(t *testing.T) {
	type values = map[string]string
	for _, test := range []struct {
		name, file, line string
		env, want        values
	}{
		{"file", "seed: 2\nmatch:\n  pairs: 7", "match", nil, values{"seed": "2", "pairs": "7"}},
		{"section over top level", "seed: 2\nmatch: {seed: 3}", "match", nil, values{"seed": "3"}},
		{"default in a section over top level", "seed: 2\nmatch: {seed: 1}", "match", nil, values{}},
		{"variable over file", "match: {seed: 3}", "match", values{"SENTEI_SEED": "4"}, values{"seed": "4"}},
		{"command's variable over common", "", "match", values{"SENTEI_SEED": "4", "SENTEI_MATCH_SEED": "5"},
			values{"seed": "5"}},
		{"flag over all", "seed: 2", "match --seed 1", values{"SENTEI_SEED": "4"}, values{"seed": "1"}},
		{"empty variable", "seed: 2", "match", values{"SENTEI_SEED": ""}, values{"seed": "2"}},
		{"dash in a variable", "", "match", values{"SENTEI_MATCH_DRAW_SCORE": "0.25"}, values{"draw-score": "0.25"}},
		{"nested section", "bench:\n  seed: 9\n  perft: {depth: 3}", "bench perft", nil,
			values{"seed": "9", "depth": "3"}},
		{"a parent's own flag stays its own", "bench: {depth: 12}", "bench perft", nil, values{}},
		{"another command's section", "bench: {seed: 9}", "match", nil, values{}},
		{"limits add up in one place", "match: {tc: 10.50, nodes: 9}", "match", nil,
			values{"tc": "10.50", "nodes": "9"}},
		{"a limit flag replaces the file's", "match: {tc: 10+0.1}", "match --nodes 5", nil, values{"nodes": "5"}},
		{"a limit variable replaces the file's", "match: {tc: 1}", "match", values{"SENTEI_MATCH_NODES": "5"},
			values{"nodes": "5"}},
		{"defaults", "match: {pairs: 100, kinds: [a, b], records: []}", "match", nil, values{}},
		{"list", "match: {records: ['a,b', c]}", "match", nil, values{"records": `["a,b",c]`}},
		{"list of one", "match: {records: a}", "match", nil, values{"records": "[a]"}},
		{"list in a variable", "", "match", values{"SENTEI_MATCH_RECORDS": "[a, b]"}, values{"records": "[a,b]"}},
		{"list flag replaces the file's", "match: {records: [a]}", "match --records b", nil, values{"records": "[b]"}},
		{"shadowed flag", "out: x", "match", nil, values{"out": "x"}},
		{"shadowed flag, inherited", "out: x", "bench", values{"SENTEI_OUT": "y"}, values{}},
		{"spellings", "quiet: Yes\nseed: '010'", "match", nil, values{"quiet": "true", "seed": "10"}},
		{"no values", "---\nseed:\nmatch:\nplayers:\n---\n", "match", nil, values{}},
		{"anchors", "bench: &b {seed: 3, quiet: on}\nmatch: {<<: *b, seed: 4}", "match", nil,
			values{"seed": "4", "quiet": "true"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			for name, value := range test.env {
				t.Setenv(name, value)
			}
			if got := applied(t, test.file, test.line); !reflect.DeepEqual(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestFaultsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nsead: 1":                         `line 2: unknown key "sead"; did you mean "seed"?`,
		"match:\n  draw_score: 1":           `line 2: unknown key "match.draw_score"; did you mean "draw-score"?`,
		"pairs: 1":                          `line 1: unknown key "pairs"; it belongs, indented, in the section match`,
		"match.pairs: 1":                    `write "match:" on a line of its own`,
		"match:\n  pairs: many":             `line 2: match.pairs "many": want a whole number`,
		"match:\n  pairs: 1,000":            `want a whole number`,
		"match:\n  pairs: [1, 2]":           `line 2: match.pairs takes a plain value, not a list`,
		"match:\n  draw-score: nan":         `want a finite number`,
		"match:\n  budget: 4":               `want a time with its unit`,
		"seed: -1":                          `want a whole number, 0 or more`,
		"seed: 99999999999999999999":        `out of range`,
		"quiet: perhaps":                    `want true or false`,
		"match: 3":                          `line 1: match must hold "key: value" lines`,
		"seed:2":                            `line 1: the file must hold "key: value" lines`,
		"seed: 1\nseed: 2":                  `line 2: "seed" is already set on line 1`,
		"match:\n\tpairs: 1":                `line 2 is indented with a tab`,
		"seed:\u00a01\nquiet: true":         `line 1 has a no-break`,
		"```yaml\nseed: 1\n```":             `line 1 is a Markdown fence`,
		"seed: 1\n  quiet: true":            `line 2: mapping values are not allowed`,
		"seed: 1\n---\nseed: 2":             `line 2: a second document`,
		"a: 1\nb: 2\nc: 3\nversion: 2":      `line 4: the file is of version 2`,
		"match: &m {<<: *m}":                `each use of an alias`,
		"players:\n  a:":                    `line 2: player "a" has no settings`,
		"players:\n  a,b: hand":             `cannot be named "a,b"`,
		"players:\n  a: hand,x":             `line 2: player "a": want KEY=VALUE, found "x"`,
		"players:\n  a:\n    nodes: [1, 2]": `line 3: player a: nodes takes a plain value`,
		"players:\n  a: &a {b: *a}":         `takes a plain value, not a section`,
	} {
		if _, err := parse("c.yaml", text, testTree()); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.HasPrefix(err.Error(), "c.yaml: ") {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAliasesCannotMultiplyWithoutBound(t *testing.T) {
	hundred := func(value string) (text string) {
		for i := range 100 {
			text += fmt.Sprintf("k%d: %s, ", i, value)
		}
		return text
	}
	text := fmt.Sprintf("players: {a: &a {%s}, b: &b {%s}, c: &c {%s}, %s}", hundred("1"), hundred("*a"), hundred("*b"),
		hundred("*c"))
	if _, err := parse("c.yaml", text, testTree()); err == nil ||
		!strings.Contains(err.Error(), "each use of an alias") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyAMostlyUnknownFileIsForeign(t *testing.T) {
	for text, want := range map[string]bool{
		"token: x\nurl: y\nmatch: {dir: z}": true,
		"version: '3.8'\nweb: 1\ndb: 2":     true,
		"sead: 1":                           false,
		"pairs: 1\nnodes: 2":                false,
		"sead: 1\nquiet: true":              false,
	} {
		if _, err := parse("c.yaml", text, testTree()); err == nil || errors.Is(err, ErrForeign) != want {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestPlayersKeepCaseDotsCommasAndOrder(t *testing.T) {
	file, err := parse("c.yaml", `players:
  Quick: hand, nodes=2000
  Yane.v2:
    cmd: ./yane
    arg: [-N, 1]
    option.USI_Hash: 64
    option:
      Eval Dir: a,b
      Version: 1.10
    futility.margin: 120
`, testTree())
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]Player{
		"Quick": {"c.yaml: line 2", []Setting{{"preset", "hand"}, {"nodes", "2000"}}},
		"Yane.v2": {"c.yaml: line 3", []Setting{
			{"cmd", "./yane"}, {"arg", "-N"}, {"arg", "1"}, {"option.USI_Hash", "64"},
			{"option.Eval Dir", "a,b"}, {"option.Version", "1.10"}, {"futility.margin", "120"},
		}},
	}
	if !reflect.DeepEqual(file.Players, want) {
		t.Errorf("got %v", file.Players)
	}
}

func TestABadVariableIsNamed(t *testing.T) {
	t.Setenv("SENTEI_SEED", "x")
	cmd, _, _ := testTree().Find([]string{"match"})
	if err := cmd.ParseFlags(nil); err != nil {
		t.Fatal(err)
	}
	if _, err := new(File).Apply(cmd); err == nil || !strings.HasPrefix(err.Error(), `SENTEI_SEED: seed "x"`) {
		t.Errorf("got %v", err)
	}
}

func TestStrayVariables(t *testing.T) {
	for _, name := range []string{"SENTEI_SEAD", "SENTEI_PAIRS", "SENTEI_BENCH_PERFT_DEPTH", "SENTEI_MATCH_SEED",
		"SENTEI_CONFIG"} {
		t.Setenv(name, "1")
	}
	want := []string{
		"the variable SENTEI_PAIRS sets nothing; a command's own flag needs the command's name, " +
			"as in SENTEI_MATCH_PAIRS",
		`the variable SENTEI_SEAD sets nothing; did you mean "SENTEI_SEED"?`,
	}
	if got := StrayVariables(testTree(), "SENTEI_CONFIG"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLoadReadsWhatWindowsSaves(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c.yaml")
	if err := os.WriteFile(path, []byte("\xef\xbb\xbfplayers:\r\n  a: hand,name=Réti\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := Load(path, testTree())
	if err != nil || file.Players["a"].Settings[1].Value != "Réti" {
		t.Errorf("got %v, %v", file, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("version: 1\nseed: 2\nmatch: {records: [a, b], tc: 1}\nbench:\n  perft:\n    depth: 3")
	f.Add("players:\n  a: &a {cmd: x, arg: [1, 2], option: {B: c}}\n  b: {<<: *a}\n  c: hand,x=1")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse("c.yaml", text, testTree())
		if err != nil {
			if !strings.HasPrefix(err.Error(), "c.yaml: ") {
				t.Errorf("no file named in %q", err)
			}
			return
		}
		cmd, _, _ := testTree().Find([]string{"match"})
		if err := cmd.ParseFlags(nil); err != nil {
			t.Fatal(err)
		}
		if _, err := file.Apply(cmd); err != nil {
			t.Errorf("a checked file failed: %v", err)
		}
	})
}
