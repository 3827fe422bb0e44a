package referee

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/search"
)

func TestOtherRunnersWaysOfCounting(t *testing.T) {
	const late = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 30"
	const booked = "startpos moves h2h3 h7h6"
	win, draw := Adjudication{ResignScore: 100, ResignMoves: 2}, Adjudication{DrawMoves: 2, DrawAfter: 1}
	drawLate, short := Adjudication{DrawMoves: 1, DrawAfter: 40}, Adjudication{MaxPlies: 4}
	for i, c := range []struct {
		rules    Adjudication
		oneSided bool
		start    string
		// scores go by side.
		scores [2]games.Score
		result games.Result
		// plies is the game's length by our own rules, fastchess's and cutechess's. The script ends at 8.
		plies [3]int
	}{
		{win, false, "startpos", [2]int{-200, 200}, games.SecondWins, [3]int{4, 5, 5}},
		{win, false, "startpos", [2]int{-200, 50}, games.SecondWins, [3]int{8, 8, 8}},
		{win, true, "startpos", [2]int{-200, 50}, games.SecondWins, [3]int{3, 3, 3}},
		{win, true, "startpos", [2]int{50, -100}, games.FirstWins, [3]int{4, 4, 4}},
		{win, false, "startpos", [2]int{-200, -200}, games.Undecided, [3]int{8, 4, 8}},
		// The third ply is a pawn's.
		{draw, false, "startpos", [2]int{}, games.Draw, [3]int{4, 6, 6}},
		{drawLate, false, late, [2]int{}, games.Undecided, [3]int{8, 2, 8}},
		{short, false, booked, [2]int{}, games.Draw, [3]int{4, 6, 4}},
	} {
		for style, like := range []string{"", Fastchess, Cutechess} {
			o := terms{Options: Options{Adjudication: c.rules}}
			o.Adjudication.Like, o.Adjudication.OneSided = like, c.oneSided
			p := puppet{script: strings.Fields("g1f3 g8f6 e2e3 b8c6 b1c3 a8b8 a1b1 h8g8")}
			p.report = func(ply int) search.Result { return search.Result{Scored: true, Score: c.scores[ply&1]} }
			played, name := p.perform(t, chess.Game(), c.start, o, false), fmt.Sprintf("case %d like %q", i, like)
			if len(played.Moves) != c.plies[style] || c.result != games.Undecided && played.Outcome.Result != c.result {
				t.Errorf("%s: %v after %d plies", name, played.Outcome, len(played.Moves))
			}
			var e matchlog.Entry
			opening, _ := chess.Game().ParseLine(c.start)
			store(&e, chess.Game(), opening, played)
			if r, _ := New(chess.Game(), o.Options); r.Replay(opening, &e.Games[0]) != nil {
				t.Errorf("%s: a worker's game would be refused", name)
			}
		}
	}
}
