package shogi

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sentei/sentei/games"
)

// eachRandomPosition plays random games. Half have one king, and twice the usual bishops and rooks.
func eachRandomPosition(t *testing.T, visit func(p *position)) {
	t.Helper()
	random := rand.New(rand.NewPCG(5, 6))
	for _, start := range []games.Position{Game().Start(), play(t, "4k4/9/9/9/9/9/9/9/9 b 2R2B2r2b 1")} {
		for range 10 {
			p := start.Clone().(*position)
			for moves := p.Moves(games.All, nil); len(moves) > 0 && p.ply < 200; moves = p.Moves(games.All, moves[:0]) {
				p.Make(moves[random.IntN(len(moves))])
				visit(p)
			}
		}
	}
}

func TestSlidesAgreeWithPlainGo(t *testing.T) {
	tables := newEvaluator().scoreTables
	eachRandomPosition(t, func(p *position) {
		for side := range games.Side(2) {
			if got, want := tables.slides(p, side), tables.slidesPortable(p, side); got != want {
				t.Fatalf("%s: side %d has %d, and in plain Go %d", p, side, got, want)
			}
		}
	})
}

func TestPerilsAgreeWithPlainGo(t *testing.T) {
	eachRandomPosition(t, func(p *position) {
		var s sketcher
		s.survey(p)
		for batch := range slices.Chunk(p.Moves(games.Quiet|games.Drops, nil), sketchBatch) {
			var sketches [2][sketchBatch]games.Sketch
			var lists [2]batchList
			got := lists[0][:s.findPerils(p.side, batch, sketches[0][:], &lists[0])]
			want := lists[1][:s.findPerilsPortable(p.side, batch, sketches[1][:], &lists[1])]
			if !slices.Equal(got, want) || sketches[0] != sketches[1] {
				t.Fatalf("%s: %v aim, with %v; in plain Go %v, with %v", p, got, sketches[0], want, sketches[1])
			}
		}
	})
}
