package selfplay

import (
	"encoding/hex"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

// Gote has given two pieces. They bring its 17 points to the 27 that it needs.
const enteredHandicap = "4K4/9/9/9/9/9/9/+p3k4/+p+p+p+p+p+p+p+p+p w RB4G4S4N4LP7p 101"

func shogiUnder(t *testing.T, form string) *games.Game {
	t.Helper()
	game, err := shogi.Game().WithRules(map[string]string{"entering-king": form})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestEnteringKingRuleDecidesGamesHereAndOnWorkers(t *testing.T) {
	declarer := fakeengine.Player("win")
	for _, test := range []struct {
		form, opening, player string
		want                  games.Outcome
	}{
		{"27", enteredHandicap, "hand", games.Outcome{Result: games.SecondWins, Ending: games.Declaration}},
		{"27", enteredHandicap, declarer, games.Outcome{Result: games.SecondWins, Ending: games.Declaration}},
		{"24", enteredHandicap, "hand", games.Outcome{Result: games.Draw, Ending: games.Declaration}},
		{"24", enteredHandicap, declarer, games.Outcome{Result: games.Draw, Ending: games.Declaration}},
		{"none", enteredHandicap, declarer, games.Outcome{Result: games.FirstWins, Ending: games.IllegalMove}},
		{"try", "9/9/3K5/9/9/9/9/9/k8 b Pp 1", "hand", games.Outcome{Result: games.FirstWins, Ending: games.Try}},
	} {
		game := shogiUnder(t, test.form)
		o := cheapMatch(t, 1, test.player, "hand")
		o.Limits, o.Openings = Limits{Depth: 4}, []string{fileWith(t, "book.sfen", test.opening+"\n")}
		// The first player moves first in the second game if it is Gote's turn.
		index := strings.Count(test.opening, " w ")
		for _, onWorker := range []bool{false, true} {
			if o.Dir = t.TempDir(); onWorker && test.player == declarer {
				continue
			} else if onWorker {
				o.Workers = &farWorker{t: t, game: shogi.Game()}
			}
			if _, err := Match(t.Context(), game, o); err != nil && test.want.Ending != games.IllegalMove {
				t.Fatal(err)
			}
			if got := savedGames(t, game, o.Dir)[index].Outcome; got != test.want {
				t.Errorf("under %s, on a worker %v: %v, want %v", test.form, onWorker, got, test.want)
			}
		}
	}
}

func TestAMatchGoesOnOnlyUnderItsOwnRules(t *testing.T) {
	o := cheapMatch(t, 1, "hand", "none")
	o.Dir = t.TempDir()
	playMatch(t, shogi.Game(), o)
	// Journals from before there was a choice have no such setting either.
	playMatch(t, shogiUnder(t, "27"), o)
	_, err := Match(t.Context(), shogiUnder(t, "try"), o)
	wantRefusal(t, err, "entering-king", "try")
}

func TestEnginesAreToldTheRules(t *testing.T) {
	options := "declare=" + hex.EncodeToString([]byte("option name MaxMovesToDraw type spin default 0 min 0 max 1000\n"+
		"option name EnteringKingRule type combo default CSARule27 var CSARule24 var CSARule24H var CSARule27"))
	for _, test := range []struct{ form, opening, own, told string }{
		{"24", "startpos moves 7g7f", "", "EnteringKingRule value CSARule24|MaxMovesToDraw value 6"},
		{"24", enteredHandicap, "", "EnteringKingRule value CSARule24H|MaxMovesToDraw value 106"},
		{"27", enteredHandicap, ",option.MaxMovesToDraw=9", "MaxMovesToDraw value 9|EnteringKingRule value CSARule27"},
		{"try", "startpos", "", "MaxMovesToDraw value 6"},
	} {
		log := filepath.Join(t.TempDir(), "log")
		o := cheapMatch(t, 1, fakeengine.Player(options, "log="+log)+test.own, "hand")
		o.Adjudication.MaxPlies, o.Openings = 6, []string{fileWith(t, "book.sfen", test.opening+"\n")}
		_, warnings := playMatch(t, shogiUnder(t, test.form), o)
		before, _, _ := strings.Cut(contentOf(t, log), "isready\nusinewgame")
		var told []string
		for line := range strings.SplitSeq(before, "\n") {
			if setting, ok := strings.CutPrefix(line, "setoption name "); ok && !strings.HasPrefix(setting, "USI_") {
				told = append(told, setting)
			}
		}
		if strings.Join(told, "|") != test.told || strings.Contains(warnings, "entering-king") != (test.form == "try") {
			t.Errorf("under %s from %s the engine is told %q; warnings %q", test.form, test.opening, told, warnings)
		}
	}
}
