package serve

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/lab"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

func TestEveryOptionIsDeclaredAndTakesItsDefault(t *testing.T) {
	for name, game := range map[string]*games.Game{"uci": chess.Game(), "usi": shogi.Game()} {
		commands, declared := []string{name}, map[string]bool{}
		for line := range strings.Lines(script(t, name+" all")) {
			if option, ok := protocol.ParseOption(line); ok {
				commands = append(commands, "setoption name "+option.Name+" value "+option.Default)
				if declared[option.Name] = true; name == "usi" && strings.Contains(option.Name, " ") {
					t.Errorf("the USI option %q has a space", option.Name)
				}
			}
		}
		wanted := []string{"Hash", "Threads", "MultiPV", "Ponder", "Preset", "Model"}
		wanted = append(wanted,
			map[string][]string{"uci": {"Move Overhead", "UCI_Chess960"}, "usi": {"MoveOverhead", "USI_Hash"}}[name]...)
		parameters, err := search.Parameters(game, "hand")
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range parameters {
			wanted = append(wanted, p.Name)
		}
		if missing := slices.DeleteFunc(wanted,
			func(option string) bool { return declared[option] }); len(missing) > 0 {
			t.Errorf("%s lacks %q", name, missing)
		}
		// Echoed defaults change nothing, even for another preset.
		for _, last := range []string{"isready", "setoption name Preset value futility"} {
			echoed, plain := script(t, append(commands, last, "go depth 6")...), script(t, name, last, "go depth 6")
			if strings.Contains(echoed, "error") || lastNodes(echoed) != lastNodes(plain) {
				t.Errorf("%s: with defaults echoed, %s nodes, want %s:\n%q",
					name, lastNodes(echoed), lastNodes(plain), linesOf(echoed, "info string"))
			}
		}
	}
}

func lastNodes(output string) string {
	infos := linesOf(output, "info depth")
	_, rest, _ := strings.Cut(infos[len(infos)-1], " nodes ")
	nodes, _ := cutWord(rest)
	return nodes
}

func TestOptionsReachTheSearch(t *testing.T) {
	plain := lastNodes(script(t, "uci", "isready", "go depth 7"))
	for _, option := range []string{"Preset value none", "null value false", "multipv value 3"} {
		if lastNodes(script(t, "uci", "isready", "setoption name "+option, "go depth 7")) == plain {
			t.Errorf("%s changed nothing", option)
		}
	}
	wantPhrases(t, script(t, "uci", "setoption name MultiPV value 3", "setoption name Threads value 2", "go depth 3"),
		"multipv 3 ")
}

func TestHashLeftAtItsDefaultDoesNotOverrideItsTwin(t *testing.T) {
	s := &session{config: testConfig()}
	s.choose(shogi.Game())
	for _, step := range []struct {
		option string
		want   int
	}{{"USI_Hash value 64", 64}, {"Hash value 1", 64}, {"Hash value 8", 8}, {"Hash value 1", 1}} {
		if err := s.setOption("name " + step.option); err != nil || s.searchOptions().HashMB != step.want {
			t.Errorf("after %s the hash is %d, %v", step.option, s.searchOptions().HashMB, err)
		}
	}
}

func TestModelOption(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my model")
	if err := os.WriteFile(path, chess.Game().Models["paper"], 0o600); err != nil {
		t.Fatal(err)
	}
	setModel := "setoption name Model value " + path
	wantPhrases(t, script(t, "usi", setModel), "error: model "+path, "chess")

	s := &session{config: Config{Host: lab.Host(), Games: []*games.Game{chess.Game()}}}
	s.choose(chess.Game())
	if err := s.obey(setModel); err != nil || s.searchOptions().Model == nil || s.searchOptions().Preset != "paper" {
		t.Errorf("with no preset chosen, the model gives %q, %v", s.searchOptions().Preset, err)
	}
	if err := s.obey("setoption name Model value <empty>"); err != nil || s.searchOptions().Model != nil {
		t.Errorf("an empty path leaves the model in place: %v", err)
	}
}

func TestAnOrderingServesThePresetsThatPruneByRules(t *testing.T) {
	learned, err := pruning.ReadModel(chess.Game().Models[pruning.Learned])
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "order.sentei")
	if err := os.WriteFile(path, learned.Ordering, 0o600); err != nil {
		t.Fatal(err)
	}
	for preset, used := range map[string]bool{
		"": true, "none": true, "hand": true, "learned": false, "classical": false,
	} {
		var out strings.Builder
		s := &session{ctx: t.Context(), out: &printer{writer: &out}, config: Config{
			Host: lab.Host(), Games: []*games.Game{chess.Game()},
		}}
		s.config.Player = search.Options{Preset: preset, HashMB: 1}
		s.choose(chess.Game())
		err := errors.Join(s.obey("setoption name Model value "+path), s.prepare())
		if (err == nil) != used || s.searchOptions().Model == nil {
			t.Errorf("under %q the engine says %q; error %v", preset, &out, err)
		}
	}
}

func TestRefusedOptionEndsTheEngineBeforeItPlays(t *testing.T) {
	paper := filepath.Join(t.TempDir(), "paper.sentei")
	if err := os.WriteFile(paper, chess.Game().Models["paper"], 0o600); err != nil {
		t.Fatal(err)
	}
	for options, phrase := range map[string]string{
		"name Model value missing.sentei":                   "missing.sentei",
		"name BookFile value missing.bin":                   "missing.bin",
		"name BookFile value options_test.go":               "options_test.go",
		"name Model value .":                                "not a plain file",
		"name Model value options_test.go":                  "options_test.go",
		"name Model value " + paper:                         "is for the preset paper, not hand",
		"name Modl value " + paper:                          `did you mean "Model"`,
		"name Preset value hnad":                            `did you mean "hand"`,
		"name Evaluator value mine.eval":                    "takes one of",
		"name Threads value 0|name Hash value 2":            "from 1 to",
		"name Move Overhead 3":                              "no option",
		"Hash 3":                                            "the form is",
		"name no.such.parameter value 3":                    "no option",
		"name Preset value classical|name null value false": "no setting",
		"name Preset value classical|name Evaluator value " + chess.Game().Evaluators[1].Name: "takes no evaluator",
	} {
		commands := "setoption " + strings.ReplaceAll(options, "|", "\nsetoption ")
		for _, last := range []string{"isready", "go depth 1", "ucinewgame"} {
			output, err := scriptFor(t, testConfig(), "uci", commands, last, "go depth 1")
			answered := strings.Contains(output, "readyok") || strings.Contains(output, "bestmove")
			if err == nil || !strings.Contains(err.Error(), phrase) || answered {
				t.Errorf("%s, then %s: %v, want %q and no answer", options, last, err, phrase)
			}
		}
	}
	putRight := script(t, "uci", "setoption name Hsah value 2", "setoption name Hash value 2", "go depth 1")
	wantPhrases(t, putRight, "bestmove")
}

func TestUSIListsADozenOptionsAndTakesAll(t *testing.T) {
	listed := linesOf(script(t, "usi"), "option name ")
	if len(listed) != 12 {
		t.Errorf("a GUI is shown %d options", len(listed))
	}
	wantPhrases(t, strings.Join(listed, "\n"), "USI_Hash ", "Threads ", "BookFile ",
		"ResignValue ", "EnteringKingRule ", "MaxMovesToDraw ")
	changed := script(t, "usi", "setoption name null value false", "go depth 7")
	if lastNodes(changed) == lastNodes(script(t, "usi", "go depth 7")) {
		t.Error("an option that is not listed changed nothing")
	}
}

func TestShogiOptions(t *testing.T) {
	const (
		points28 = "position sfen +R+B+P+P+P+P+P+P+P/4K3+P/9/9/9/9/9/9/4k4 b RB 1"
		losing   = "position sfen 4k4/9/9/9/9/9/9/9/4K4 b 2r2b 41"
		nearTry  = "position sfen 9/3K5/9/9/9/9/9/9/k8 b 2r2b 1"
	)
	for _, test := range []struct{ position, option, with, without string }{
		{points28, "EnteringKingRule value NoEnteringKing", " pv ", "bestmove win"},
		{nearTry, "EnteringKingRule value TryRule", "bestmove 6b5a\n", " ponder "},
		{losing, "ResignValue value 500", "bestmove resign", " ponder "},
		{losing, "MaxMovesToDraw value 41", "score cp 0 ", "score cp -"},
	} {
		// An option counts for a position that came before it.
		with := script(t, "usi", test.position, "setoption name "+test.option, "go depth 3")
		without := script(t, "usi", test.position, "go depth 3")
		if !strings.Contains(with, test.with) || strings.Contains(without, test.with) ||
			!strings.Contains(without, test.without) {
			t.Errorf("with %s: %q\nwithout: %q", test.option, linesOf(with, "bestmove"), linesOf(without, "bestmove"))
		}
	}
}

func TestBookOption(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my book.db")
	text := "#YANEURAOU-DB2016 1.00\nsfen " + shogi.Game().Start().String() + "\n1g1f none 0 9 3\n9g9f none 0 9 2\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	withBook := "usi\nsetoption name BookFile value " + path
	output := script(t, withBook, strings.Repeat("go depth 1\n", 60))
	moves := slices.Compact(slices.Sorted(slices.Values(linesOf(output, "bestmove "))))
	if !slices.Equal(moves, []string{"1g1f", "9g9f"}) || strings.Contains(output, "info depth") {
		t.Errorf("the book gives %q", moves)
	}
	for _, commands := range []string{
		"position startpos moves 7g7f\ngo depth 1", "setoption name USI_OwnBook value false\ngo depth 1",
		"setoption name BookFile value <empty>\ngo depth 1", "go infinite",
	} {
		wantPhrases(t, script(t, withBook, commands), "info depth ")
	}
	if _, err := scriptFor(t, testConfig(), "setoption name BookFile value "+path, "uci", "go depth 1"); err == nil {
		t.Error("a shogi book was kept for chess")
	}
}
