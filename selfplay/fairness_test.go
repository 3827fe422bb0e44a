package selfplay

import (
	"encoding/json"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats"
)

// pace is a player's time a move in microseconds, and its percentage of a core.
type pace struct{ micros, share int64 }

// pacedMatch has the first player win 40 games of 40 moves each.
func pacedMatch(t *testing.T, limits [2]string, paces [2]pace, test *stats.SPRT,
	change func(*matchlog.Game, int),
) MatchResult {
	l := matchlog.New([]matchlog.Player{{Name: "a", Limits: limits[0]}, {Name: "b", Limits: limits[1]}}, false, nil, 0)
	for pair := range 20 {
		e := &matchlog.Entry{Pair: pair, Opening: strings.Repeat("x", pair), Games: make([]matchlog.Game, 2)}
		for i, result := range []string{"1-0", "0-1"} {
			g := &e.Games[i]
			*g = matchlog.Game{Result: result, Ending: games.Checkmate}
			g.Scores, g.Depths, g.Nodes = make([]int, 80), make([]int, 80), make([]uint64, 80)
			g.Micros = slices.Repeat([]int64{paces[i].micros, paces[1-i].micros}, 40)
			for side := range g.Processor {
				g.Processor[side] = 40 * paces[i^side].micros * paces[i^side].share / 100
			}
			if change != nil {
				change(g, i)
			}
		}
		if err := l.Add(e); err != nil {
			t.Fatal(err)
		}
	}
	l.SPRT = test
	result, err := ResultOf(&l.Standings)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEqualLimitsWithUnequalTimeNameNoStrongerSide(t *testing.T) {
	const fixed, clocked = "movetime=10ms", "tc=1+0.01"
	same := func(limits string) [2]string { return [2]string{limits, limits} }
	even, uneven := [2]pace{{10_000, 100}, {10_000, 100}}, [2]pace{{30_000, 100}, {10_000, 100}}
	nodes := func(each ...uint64) func(*matchlog.Game, int) {
		return func(g *matchlog.Game, i int) { g.Nodes = slices.Repeat([]uint64{each[i], each[1-i]}, 40) }
	}
	for name, c := range map[string]struct {
		limits [2]string
		paces  [2]pace
		change func(g *matchlog.Game, winner int)
		unfair string
	}{
		"an overrun":           {same(fixed), uneven, nil, "a took 30.0 ms a move and b 10.0"},
		"a bare byoyomi":       {same("byoyomi=30ms"), uneven, nil, "a took 30.0 ms a move and b 10.0"},
		"a starved player":     {same(clocked), [2]pace{{10_000, 90}, {10_000, 30}}, nil, "a had 90% of a core"},
		"a small difference":   {same(fixed), [2]pace{{11_000, 100}, {10_000, 90}}, nil, ""},
		"a game's clock":       {same(clocked), uneven, nil, ""},
		"time odds":            {[2]string{"movetime=30ms", fixed}, uneven, nil, ""},
		"a node limit too":     {same("nodes=5," + fixed), uneven, nil, ""},
		"answers at once":      {same(fixed), [2]pace{{300, 100}, {100, 100}}, nil, ""},
		"more threads":         {same(fixed), [2]pace{{10_000, 200}, {10_000, 100}}, nil, ""},
		"a node limit overrun": {same("nodes=500"), even, nodes(9000, 500), "a took 9000 nodes a move and b 500"},
		"overrun by both":      {same("nodes=500"), even, nodes(9000, 8000), ""},
		"a coarse node check":  {same("nodes=500"), even, nodes(2048, 500), ""},
		"no count of nodes":    {same("nodes=500"), even, nodes(9000, 0), ""},
		"quick moves to a mate": {same(fixed), even, func(g *matchlog.Game, winner int) {
			for ply := 40 + winner; ply < 80; ply += 2 {
				g.Scores[ply], g.Micros[ply], g.Processor = games.Mate-41, 10, [2]int64{}
			}
		}, ""},
	} {
		result := pacedMatch(t, c.limits, c.paces, nil, c.change)
		text, _ := json.Marshal(result)
		if unfair := c.unfair != ""; !strings.Contains(result.Unfair, c.unfair) ||
			strings.Contains(string(text), `"unfair"`) != unfair ||
			strings.Contains(result.String(), "not fair") != unfair ||
			strings.Contains(result.String(), "stronger") == unfair {
			t.Errorf("%s: want %q in\n%v", name, c.unfair, result)
		}
	}
	test := &stats.SPRT{Elo1: 200, Alpha: 0.05, Beta: 0.05, Model: stats.Normalized}
	fair, unfair := pacedMatch(t, same(fixed), even, test, nil), pacedMatch(t, same(fixed), uneven, test, nil)
	if fair.Verdict != "H1" || unfair.Verdict != "continue" || !strings.Contains(unfair.String(), "not fair") {
		t.Errorf("the tests end in\n%v\n%v", fair, unfair)
	}
	if a := unfair.Players[0]; a.MillisPerMove != 30 || a.ProcessorMillisPerMove != 30 {
		t.Errorf("the first player is %+v", a)
	}
}

func TestAMatchTellsWorkFromSleep(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells the processor time of an outside engine")
	}
	t.Parallel()
	for fault, works := range map[string]bool{"busy": true, "slow": false} {
		o := fakeMatch(t, 1, ",nodes=1", fault, "delay=20ms")
		o.Adjudication.MaxPlies, o.Dir = 16, t.TempDir()
		playMatch(t, chess.Game(), o)
		result, err := ReadMatch(o.Dir)
		if err != nil {
			t.Fatal(err)
		}
		fake, hand := result.Players[0], result.Players[1]
		if fake.MillisPerMove < 20 || fake.ProcessorMillisPerMove > 15 != works || hand.ProcessorMillisPerMove <= 0 {
			t.Errorf("%s:\n%v", fault, result)
		}
	}
}
