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
	"github.com/sentei/sentei/internal/protocol"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

func TestEveryOptionIsDeclaredAndTakesItsDefault(t *testing.T) {
	for name, game := range map[string]*games.Game{"uci": chess.Game(), "usi": shogi.Game()} {
		commands, declared := []string{name}, map[string]bool{}
		for line := range strings.Lines(script(t, name)) {
			if option, ok := protocol.ParseOption(line); ok {
				commands = append(commands, "setoption name "+option.Name+" value "+option.Default)
				if declared[option.Name] = true; name == "usi" && strings.Contains(option.Name, " ") {
					t.Errorf("the USI option %q has a space", option.Name)
				}
			}
		}
		wanted := []string{"Hash", "Threads", "MultiPV", "Ponder", "Preset", "Model"}
		wanted = append(wanted, map[string][]string{"uci": {"Move Overhead", "UCI_Chess960"}, "usi": {"MoveOverhead", "USI_Hash"}}[name]...)
		parameters, err := search.Parameters(game, "hand")
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range parameters {
			wanted = append(wanted, p.Name)
		}
		if missing := slices.DeleteFunc(wanted, func(option string) bool { return declared[option] }); len(missing) > 0 {
			t.Errorf("%s lacks %q", name, missing)
		}
		// Echoed defaults change nothing, even for another preset.
		for _, last := range []string{"isready", "setoption name Preset value futility"} {
			echoed, plain := script(t, append(commands, last, "go depth 6")...), script(t, name, last, "go depth 6")
			if strings.Contains(echoed, "error") || lastNodes(echoed) != lastNodes(plain) {
				t.Errorf("%s: with defaults echoed, %s nodes, want %s:\n%q", name, lastNodes(echoed), lastNodes(plain), linesOf(echoed, "info string"))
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
	wantPhrases(t, script(t, "uci", "setoption name MultiPV value 3", "setoption name Threads value 2", "go depth 3"), "multipv 3 ")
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
	wantPhrases(t, script(t, "uci", setModel, "isready"), "is not used: it is for the preset paper, not hand")

	s := &session{config: Config{Games: []*games.Game{chess.Game()}}}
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
	for preset, used := range map[string]bool{"": true, "none": true, "hand": true, "learned": false, "classical": false} {
		var out strings.Builder
		s := &session{ctx: t.Context(), out: &printer{writer: &out}, config: Config{Games: []*games.Game{chess.Game()}}}
		s.config.Player = search.Options{Preset: preset, HashMB: 1}
		s.choose(chess.Game())
		err := errors.Join(s.obey("setoption name Model value "+path), s.prepare())
		if err != nil || (s.searchOptions().Model != nil) != used || strings.Contains(out.String(), "is not used") == used {
			t.Errorf("under %q the engine says %q; error %v", preset, &out, err)
		}
	}
}

func TestPlayerThatCannotBeBuiltStillAnswers(t *testing.T) {
	config, game := testConfig(), *chess.Game()
	game.Models, config.Games = nil, []*games.Game{&game}
	var out strings.Builder
	if err := Run(t.Context(), strings.NewReader("setoption name Preset value learned\ngo depth 1"), &out, config); err != nil {
		t.Fatal(err)
	}
	wantPhrases(t, out.String(), "error: chess comes with no model", "bestmove 0000")
}
