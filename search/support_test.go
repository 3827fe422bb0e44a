package search_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/search"
)

func forEachGame(t *testing.T, test func(t *testing.T, game *games.Game)) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		t.Run(game.Name, func(t *testing.T) { test(t, game) })
	}
}

func newSearcher(tb testing.TB, game *games.Game, options search.Options) *search.Searcher {
	tb.Helper()
	if options.HashMB == 0 {
		options.HashMB = 2
	}
	s, err := search.New(game, options)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// allHistories switches on all that a search can learn as it goes.
func allHistories() map[string]int {
	return map[string]int{"correction": 1, "order.threats": 1, "order.tactics": 1}
}

// withAndWithoutHistories runs a test in each game, at the defaults and with allHistories.
func withAndWithoutHistories(t *testing.T, test func(t *testing.T, game *games.Game, params map[string]int)) {
	forEachGame(t, func(t *testing.T, game *games.Game) {
		t.Run("defaults", func(t *testing.T) { test(t, game, nil) })
		t.Run("all histories", func(t *testing.T) { test(t, game, allHistories()) })
	})
}

func parse(tb testing.TB, game *games.Game, line string) games.Position {
	tb.Helper()
	record, err := game.ParseLine(line)
	if err != nil {
		tb.Fatal(err)
	}
	return record.Final()
}

// randomPositions returns undecided positions after up to maxPlies random moves.
func randomPositions(game *games.Game, seed uint64, count, maxPlies int) (positions []games.Position) {
	random := rand.New(rand.NewPCG(seed, 0))
	for len(positions) < count {
		p := game.Start()
		for plies := random.IntN(maxPlies); plies > 0 && p.Outcome().Result == games.Undecided; plies-- {
			moves := p.Moves(games.All, nil)
			p.Make(moves[random.IntN(len(moves))])
		}
		if p.Outcome().Result == games.Undecided {
			positions = append(positions, p)
		}
	}
	return positions
}

// playedPositions returns every fourth position of a quick game of self-play.
func playedPositions(tb testing.TB, game *games.Game, count int) (positions []games.Position) {
	s := newSearcher(tb, game, search.Options{Preset: "hand"})
	for _, p := range randomPositions(game, 7, count, 6) {
		for ply := 1; ply <= 100 && len(positions) < count && p.Outcome().Result == games.Undecided; ply++ {
			if ply%4 == 0 {
				positions = append(positions, p.Clone())
			}
			p.Make(s.Search(context.Background(), p, search.Limits{Nodes: 1000}).Move)
		}
	}
	return positions
}

// checkLine fails unless the result's line is legal, starts with its move and
// does not run past the end of the game.
func checkLine(t *testing.T, p games.Position, result search.Result) {
	t.Helper()
	if len(result.PV) == 0 || result.PV[0] != result.Move {
		t.Fatalf("%s: the line %v does not start with the move %v", p, result.PV, result.Move)
	}
	line := p.Clone()
	for i, m := range result.PV {
		if !line.Legal(m) || line.Outcome().Result != games.Undecided {
			t.Fatalf("%s: move %d of the line cannot be played", p, i+1)
		}
		line.Make(m)
	}
}
