package referee

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/search"
)

// written returns a game as its format has it, and requires that to read back.
func written(t *testing.T, game *games.Game, record games.Record) string {
	t.Helper()
	var text strings.Builder
	if err := records.Write(&text, game, record); err != nil {
		t.Fatal(err)
	}
	path := fileWith(t, "game."+records.Extension(game), text.String())
	for read, err := range records.Read(t.Context(), game, []string{path}, records.Options{Strict: true}) {
		if err != nil || read.Outcome != record.Outcome || len(read.Moves) != len(record.Moves) {
			t.Errorf("%s reads as %v after %d plies, error %v", &text, read.Outcome, len(read.Moves), err)
		}
	}
	return text.String()
}

func TestAFlagThatFallsAgainstASideThatCannotMateDraws(t *testing.T) {
	for board, want := range map[string]games.Result{
		"7k/8/8/8/8/8/1R6/K7":    games.Draw,
		"7k/7p/8/8/8/8/1R6/K7":   games.SecondWins,
		"6nk/8/8/8/8/8/2Q5/K7":   games.Draw,
		"6nk/8/8/8/8/8/1R6/K7":   games.SecondWins,
		"5nnk/8/8/8/8/8/2Q5/K7":  games.SecondWins,
		"6bk/8/8/8/8/8/1R6/KB6":  games.Draw,
		"6bk/8/8/8/8/8/1R6/K1B5": games.SecondWins,
		"6bk/8/8/8/8/8/1P6/K7":   games.SecondWins,
	} {
		o := terms{Limits: player.Limits{Time: time.Second}}
		p := puppet{report: func(int) search.Result { return search.Result{Elapsed: time.Minute} }}
		played := p.perform(t, chess.Game(), board+" w - - 0 1", o, false)
		wantEnd(t, board, played, want, games.TimeForfeit, 0)
		if text := written(t, chess.Game(), played.Record); !strings.Contains(text, `[Termination "time forfeit"]`) {
			t.Errorf("the game is written as\n%s", text)
		}
		// A worker's account of the game must pass too.
		opening := games.Record{Start: played.Start}
		r, _ := New(chess.Game(), o.Options)
		var e matchlog.Entry
		store(&e, chess.Game(), opening, played)
		if err := r.Replay(opening, &e.Games[0]); err != nil {
			t.Errorf("%s: %v", board, err)
		}
	}
}

func TestTerminationsAreThoseOfThePGNStandard(t *testing.T) {
	for ending, want := range map[games.Ending]string{
		games.IllegalMove: "rules infraction", games.Stall: "abandoned", games.Crash: "abandoned",
	} {
		record := games.Record{Start: chess.Game().Start()}
		record.Outcome = games.Outcome{Result: games.SecondWins, Ending: ending}
		if text := written(t, chess.Game(), record); !strings.Contains(text, `[Termination "`+want+`"]`) {
			t.Errorf("%s is written as\n%s", ending, text)
		}
	}
}

func TestAnAdjudicatedShogiWinIsNoFoul(t *testing.T) {
	for winner, plies := range []int{5, 4} {
		p := puppet{script: strings.Fields("1g1f 1c1d 2g2f 2c2d 3g3f 3c3d"), report: func(ply int) search.Result {
			return search.Result{Scored: true, Score: 9000 * (1 - 2*(ply&1^winner))}
		}}
		o := terms{Options: Options{Adjudication: Adjudication{ResignMoves: 2}}}
		played := p.perform(t, shogi.Game(), "startpos", o, false)
		wantEnd(t, "the loser is to move", played, games.WinFor(games.Side(winner)), games.Adjudication, plies)
		// Stored games also end on the winner's turn.
		shorter := played.Record
		shorter.Moves, shorter.Notes = shorter.Moves[:plies-1], shorter.Notes[:plies-1]
		for record, hidden := range map[*games.Record]bool{&played.Record: false, &shorter: true} {
			text := written(t, shogi.Game(), *record)
			if !strings.Contains(text, "\n%TORYO\n") || strings.Contains(text, "'last-move") != hidden {
				t.Errorf("the game is written as\n%s", text)
			}
		}
	}
}

func fileWith(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
