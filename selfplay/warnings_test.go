package selfplay

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/journal/matchlog"
)

func TestAnEngineThatOverrunsItsLimitIsNamedOnce(t *testing.T) {
	for _, c := range []struct {
		limits  Limits
		overrun bool
	}{
		{Limits{Nodes: 200}, true}, {Limits{Nodes: 20_000}, false},
		{Limits{MoveTime: 5 * time.Millisecond}, true}, {Limits{MoveTime: 20 * time.Millisecond}, false},
		{Limits{Depth: 1}, false},
	} {
		var warnings []string
		m, err := newMatch(t.Context(), chess.Game(), MatchOptions{
			Players: []PlayerSpec{{Name: "exact", Command: os.Args[0]}, {Name: "greedy", Command: os.Args[0]}},
			Limits:  c.limits, Warn: func(message string) { warnings = append(warnings, message) },
		})
		if err != nil {
			t.Fatal(err)
		}
		m.release()
		// The second side opens, and the second player has it in the first game.
		e := &matchlog.Entry{Opener: games.Second, Games: make([]matchlog.Game, 2)}
		for i := range e.Games {
			e.Games[i] = madeUpGame(strings.Repeat("move ", 10), "1-0", games.Checkmate)
			for ply := i; ply < 10; ply += 2 {
				e.Games[i].Nodes[ply], e.Games[i].Micros[ply] = 30_000, 30_000
			}
		}
		m.warnOfLimits(e)
		if named := len(warnings) == 1 && strings.HasPrefix(warnings[0], "greedy takes"); named != c.overrun ||
			!named && warnings != nil {
			t.Errorf("at %v: %q", c.limits, warnings)
		}
	}
}

func TestLimitsThatCannotWorkAreExplained(t *testing.T) {
	o := cheapMatch(t, 1, "hand", "none")
	o.Openings, o.Adjudication.MaxPlies = []string{fileWith(t, "book.pgn", "1. e4 e5 *\n")}, 2
	_, warnings := playMatch(t, chess.Game(), o)
	wantPhrases(t, warnings, "drawn before its first move")

	_, err := Match(t.Context(), shogi.Game(), o)
	wantRefusal(t, err, "openings as shogi")

	o = fakeMatch(t, 1, "", "silent")
	o.StallLimit = 20 * time.Millisecond
	warnings, o.Warn = "", func(message string) { warnings += message + "\n" }
	if _, err = Match(t.Context(), chess.Game(), o); !errors.Is(err, ErrForfeits) {
		t.Errorf("a match of stalls ends with %v", err)
	}
	wantPhrases(t, warnings, "may ignore node limits")
}
