package blunder

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/lab/labtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func somePositions(count int) (positions []games.Position) {
	for _, record := range labtest.OneSided(chess.Game(), count, 90) {
		p := record.Start.Clone()
		for _, m := range record.Moves {
			p.Make(m)
			positions = append(positions, must(chess.Game().Parse(p.String())))
		}
	}
	return positions
}

type plainEdge struct{ from, to int }

// plainGraphs walks the board square by square.
func plainGraphs(pieces []games.Piece) (activity, mobility []plainEdge) {
	for from, piece := range pieces {
		for to, target := range pieces {
			if piece == 0 || from == to {
				continue
			}
			files, ranks := to%8-from%8, to/8-from/8
			across, along, ahead := max(files, -files), max(ranks, -ranks), ranks*(1-2*int(piece.Side()))
			steps, open := max(across, along), true
			for i := 1; i < steps; i++ {
				open = open && pieces[from+i*(ranks/steps*8+files/steps)] == 0
			}
			diagonal, straight := open && across == along, open && across*along == 0
			attacks := []bool{
				pawn: across == 1 && ahead == 1, knight: across*along == 2, bishop: diagonal, rook: straight,
				queen: diagonal || straight, king: steps == 1,
			}[piece.Kind()]
			moves := attacks && (target == 0 || target.Side() != piece.Side())
			if piece.Kind() == pawn && target == 0 {
				moves = straight && (ahead == 1 || ahead == 2 && from/8 == 1+5*int(piece.Side()))
			}
			if attacks && target != 0 {
				activity = append(activity, plainEdge{from, to})
			}
			if moves {
				mobility = append(mobility, plainEdge{from, to})
			}
		}
	}
	return activity, mobility
}

func plainCounts(pieces, start []games.Piece, side games.Side) (c counts) {
	activity, mobility := plainGraphs(pieces)
	own := func(s int) bool { return pieces[s] != 0 && pieces[s].Side() == side }
	central := func(s int) bool { return slices.Contains([]int{27, 28, 35, 36}, s) }
	add := func(feature int, condition bool) { c[feature] += int(oneIf(condition)) }
	defenders := map[int][]int{}
	for _, e := range activity {
		from, to := pieces[e.from].Kind(), pieces[e.to].Kind()
		if !own(e.from) {
			add(attackedPieces, own(e.to))
			add(attackedPawns, own(e.to) && to == pawn)
			continue
		}
		add(pieceActivity, true)
		add(pawnActivity, from == pawn)
		add(knightActivity, from == knight)
		add(queenActivity, from == queen)
		add(centralInfluence, central(e.to))
		add(kingDefenders, own(e.to) && (from == king || to == king))
		if own(e.to) {
			defenders[e.to] = append(defenders[e.to], e.from)
		}
	}
	for _, e := range mobility {
		add(pieceMobility, own(e.from))
		for feature, kind := range map[int]games.Kind{
			pawnMobility: pawn, bishopMobility: bishop, rookMobility: rook, queenMobility: queen,
		} {
			add(feature, own(e.from) && pieces[e.from].Kind() == kind)
		}
	}
	burdens := map[int]int{}
	for list := range maps.Values(defenders) {
		burdens[list[0]] += int(oneIf(len(list) == 1))
	}
	for s, piece := range pieces {
		add(pawnsInPlay, piece.Kind() == pawn)
		add(centralInfluence, own(s) && central(s))
		add(undefendedPieces, own(s) && defenders[s] == nil)
		add(undevelopedPieces, own(s) && piece == start[s])
		add(overloadedPieces, burdens[s] > 1)
	}
	return c
}

func TestBitboardsAgreeWithPlainGraphs(t *testing.T) {
	game := chess.Game()
	start := game.Start().(board).Board()
	for _, p := range somePositions(12) {
		pieces, d := p.(board).Board(), must(Draw(game, p))
		for _, side := range []games.Side{games.First, games.Second} {
			for i, want := range plainCounts(pieces, start, side) {
				if got := d.Features[i]; got.Sides[side] != want {
					t.Fatalf("%v: %s of side %d is %d, want %d", p, got.Name, side, got.Sides[side], want)
				}
			}
		}
		activity, mobility := plainGraphs(pieces)
		same := func(a plainEdge, b Edge) bool {
			return fmt.Sprintf("%c%d%c%d", 'a'+a.from%8, 1+a.from/8, 'a'+a.to%8, 1+a.to/8) == b.From+b.To
		}
		if !slices.EqualFunc(activity, d.Activity, same) || !slices.EqualFunc(mobility, d.Mobility, same) {
			t.Fatalf("%v: edges %v and %v", p, d.Activity, d.Mobility)
		}
	}
}

// The thesis's own example: the pawn on f4 is attacked twice and defended once.
func TestTheThesisPosition(t *testing.T) {
	game := chess.Game()
	d := must(Draw(game, must(game.Parse("8/8/8/8/5pk1/4P3/6N1/5K2 w - - 0 1"))))
	want := []Edge{
		{"f1", "g2", 0, true}, {"g2", "e3", 0, true}, {"g2", "f4", 0, false}, {"e3", "f4", 0, false},
		{"f4", "e3", 1, false}, {"g4", "f4", 1, true},
	}
	if !slices.Equal(d.Activity, want) || d.Features[attackedPawns].Sides != [2]int{1, 2} {
		t.Errorf("got %+v", d)
	}
	if _, err := Draw(shogi.Game(), shogi.Game().Start()); err == nil {
		t.Error("shogi has graphs")
	}
}

func BenchmarkGraphFeatures(b *testing.B) {
	positions, total := somePositions(20), 0
	var g graphs
	for i := 0; b.Loop(); i++ {
		g.set(positions[i%len(positions)].(board))
		total += g.count()[0][pieceMobility]
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "positions/s")
}
