package agreement

import (
	"context"
	"math"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/search"
)

// oracle answers from a table, by the line that it is asked about.
type oracle struct {
	game    *games.Game
	answers map[string]verdict
}

func (oracle) Name() string                  { return "oracle" }
func (oracle) NewGame(context.Context) error { return nil }
func (oracle) Close() error                  { return nil }

func (o oracle) Play(_ context.Context, turn search.Turn) (search.Result, error) {
	v := o.answers[o.game.FormatLine(games.Record{Start: turn.Start, Moves: turn.Moves})]
	m, err := turn.Position.ParseMove(v.Move)
	return search.Result{Move: m, Scored: true, Score: v.Score}, err
}

func TestLossesAreJudgedOnceAndPaired(t *testing.T) {
	game, dir := chess.Game(), t.TempDir()
	member := func(answers map[string]verdict) searchpool.Player {
		return searchpool.Player{Open: func(context.Context) (search.Player, error) {
			return oracle{game, answers}, nil
		}}
	}
	const first, second = "startpos", "startpos moves d2d4"
	reference := member(map[string]verdict{
		first: {"e2e4", 500}, first + " moves e2e4": {"a7a6", -30}, first + " moves f2f3": {"a7a6", 50},
		second: {"d7d5", 0}, second + " d7d5": {"a2a3", 20}, second + " g7g5": {"a2a3", 5000},
	})
	players := []searchpool.Player{
		member(map[string]verdict{first: {Move: "f2f3"}, second: {Move: "d7d5"}}),
		member(map[string]verdict{first: {Move: "f2f3"}, second: {Move: "g7g5"}}),
	}
	run := func(reference searchpool.Player, texts ...string) *Result {
		cache, err := OpenCache(game, dir, Header(game, reference, "test"))
		if err != nil {
			t.Fatal(err)
		}
		defer cache.Close()
		positions, err := cache.Positions(2, func() (lines []games.Record, err error) {
			for _, text := range texts {
				line, _ := game.ParseLine(text)
				lines = append(lines, line)
			}
			return lines, nil
		})
		if err != nil {
			t.Fatal(err)
		}
		r, err := Run(t.Context(), cache, reference, players, positions, Options{Jobs: 2})
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	r := run(reference, first, first, second)
	// The losses are 80 and 0, and 80 and 980. Student's t for one degree is 12.706.
	a, b := r.Players[0], r.Players[1]
	if r.Searched != 6 || a.Agreement != 0.5 || a.Loss != 40 || a.LossDiff95 != 0 || b.AgreementDiff != -0.5 ||
		b.LossDiff != 490 ||
		math.Abs(b.LossDiff95-12.706*490) > 1 {
		t.Errorf("%+v", r)
	}
	// A new build with other games keeps the positions, and the searches if it repeats them.
	reference.Identity = []journal.Setting{{Name: "engine build", Value: "faster"}}
	if again := run(reference, "startpos moves a2a3"); again.Searched != 0 || again.Players[1] != b {
		t.Errorf("from the cache: %+v", again)
	}
	changed := member(map[string]verdict{
		first: {"f2f3", 500}, second: {"d7d5", 0}, second + " d7d5": {"a2a3", 20}, second + " g7g5": {"a2a3", 120},
	})
	changed.Identity = []journal.Setting{{Name: "engine build", Value: "changed"}}
	for _, searched := range []int{4, 0} {
		if r := run(changed); r.Searched != searched || r.Players[0].Agreement != 1 || r.Players[1].Loss != 50 {
			t.Errorf("after a change to the search: %+v", r)
		}
	}
}

func TestPositionsOfOneGameAreNotIndependent(t *testing.T) {
	var positions []games.Record
	for _, moves := range []string{
		"e2e4 e7e5 g1f3 b8c6", "e2e4 e7e5 g1f3 b8c6 f1b5", "d2d4 d7d5 c2c4 e7e6", "d2d4 d7d5 c2c4 e7e6 b1c3",
	} {
		line, _ := chess.Game().ParseLine("startpos moves " + moves)
		positions = append(positions, line)
	}
	// Two games that lose 0 and 10 a move are a sample of two.
	mean, half := meanByGames([]float64{0, 0, 10, 10}, gameStarts(positions))
	if mean != 5 || math.Abs(half-12.706*5) > 0.01 {
		t.Errorf("the loss is %v ± %v", mean, half)
	}
}
