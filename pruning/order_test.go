package pruning

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
)

// The scorer has tables of its own, so it could disagree with what is recorded.
func TestOrderingScoresWhatWasRecorded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		model := randomModel(t, game, Order)
		layouts, _ := model.Layouts()
		policy := newTestPolicy(t, game, Hand, model, nil)
		recorder, compared := recordAll(t, policy, game, Order), 0
		n, p := nodeAt(t, game, "startpos")
		for ply := 0; ply < 150 && p.Outcome().Result == games.Undecided; ply++ {
			n.Side, n.InCheck, n.Depth, n.Alpha = p.Side(), p.Status().InCheck, 1+random.IntN(8), random.IntN(900)-300
			policy.Enter(n, false)
			if q := (&Quiets{Moves: p.Moves(games.Quiet|games.Drops, nil)}); policy.Orders(n) && len(q.Moves) > 1 {
				raises, scores := map[games.Move]bool{}, make([]int32, len(q.Moves))
				for i, m := range q.Moves {
					raises[m] = i == 0
					for table := range 3 {
						q.Past[i][table] = int16(random.IntN(2*HistoryLimit+1)-HistoryLimit) >> random.IntN(8)
					}
				}
				policy.Score(n, q, scores)
				portable := make([]int32, len(scores))
				if policy.scorer.ratePortable(q, portable); !slices.Equal(portable, scores) {
					t.Fatalf("%s: the portable code scores %v, and the fast code %v", p, portable, scores)
				}
				policy.RecordOrder(n, q, raises)
				samples := recorder.Take()
				for i, m := range q.Moves {
					var want int32
					for feature, layout := range layouts {
						want += int32(model.Weights[feature][layout.Index(samples.At(i).Bins)][Prune])
					}
					if compared++; scores[i] != want<<IndexBits|int32(i) || !inRange(samples, i) || samples.At(i).Bins[byFirst] != bit(i == 0) {
						t.Fatalf("%s: %s scores %d, and its sample %v gives %d", p, p.FormatMove(m), scores[i]>>IndexBits, samples.At(i), want)
					}
				}
			}
			moves := p.Moves(games.All, nil)
			n.Previous = moves[random.IntN(len(moves))]
			p.Make(n.Previous)
		}
		if compared < 1000 {
			t.Errorf("%s: only %d moves were compared", game.Name, compared)
		}
	}
}

func inRange(samples *Samples, i int) bool {
	for input, bin := range samples.At(i).Bins {
		if int(bin) >= samples.Schema.Inputs[input].Bins() {
			return false
		}
	}
	return true
}

func TestSketches(t *testing.T) {
	for _, c := range []struct {
		game             *games.Game
		line, move, want string
	}{
		{chess.Game(), "startpos", "g1f3", "safe to safe"},
		{chess.Game(), "startpos moves e2e4 e7e5", "f1a6", "safe to outranked"},
		{chess.Game(), "startpos moves e2e4 e7e5", "d2d4", "safe to defended, attack"},
		{chess.Game(), "startpos moves e2e4 e7e5", "f2f4", "safe to hanging, attack"},
		{chess.Game(), "r3k2r/8/p7/1N6/8/8/8/4K3 w", "b5c7", "outranked to safe, check, threat"},
		{chess.Game(), "r3q2k/8/8/1N6/8/8/8/7K w", "b5c7", "hanging to safe, fork"},
		{shogi.Game(), "startpos", "7g7f", "safe to safe"},
		{shogi.Game(), "4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "G*5b", "safe to defended, check"},
		{shogi.Game(), "4k4/9/9/9/9/9/9/9/4K4 b G 1", "G*5b", "safe to hanging, check"},
		{shogi.Game(), "k8/9/3g1r3/9/9/9/9/9/4K4 b N 1", "N*5e", "safe to safe, fork"},
		{shogi.Game(), "k8/9/4p4/9/9/9/9/9/4K4 b R 1", "R*5d", "safe to outranked"},
	} {
		_, p := nodeAt(t, c.game, c.line)
		sketch := make([]games.Sketch, 1)
		p.(games.Sketcher).Sketch([]games.Move{candidate(t, p, c.move, 1).Move}, sketch)
		if got := sketchLabel(sketch[0]); got != c.want {
			t.Errorf("%s, %s: %q, want %q", c.line, c.move, got, c.want)
		}
	}
}

func TestALongListIsSketchedAsItsMovesAreSingly(t *testing.T) {
	for game, line := range map[*games.Game]string{
		chess.Game(): "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w",
		shogi.Game(): "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1",
	} {
		_, p := nodeAt(t, game, line)
		moves := p.Moves(games.Quiet|games.Drops, nil)
		if len(moves) < 200 {
			t.Fatalf("%s has only %d quiet moves", line, len(moves))
		}
		all, single := make([]games.Sketch, len(moves)), make([]games.Sketch, 1)
		p.(games.Sketcher).Sketch(moves, all)
		for i, m := range moves {
			if p.(games.Sketcher).Sketch(moves[i:i+1], single); single[0] != all[i] {
				t.Fatalf("%s: %s is %q alone, and %q in the list", line, p.FormatMove(m), sketchLabel(single[0]), sketchLabel(all[i]))
			}
		}
	}
}

func TestAModelCarriesTheOrderingThatItWasRecordedUnder(t *testing.T) {
	game := chess.Game()
	ordering := randomModel(t, game, Order)
	ordered := recordAll(t, newTestPolicy(t, game, Hand, ordering, nil), game, Learned).Take()
	model := randomModel(t, game, Learned)
	if err := ordered.Merge(&Samples{Schema: model.Schema}); err == nil {
		t.Error("samples under different orderings were joined")
	}
	plain := *model
	model.Ordering = ordered.Schema.Ordering
	for _, c := range []struct {
		preset string
		model  *Model
		values map[string]int
		want   bool
	}{
		{Learned, model, nil, true},
		{Learned, model, map[string]int{"ordering": 0}, false},
		{Learned, &plain, nil, false},
		{Hand, model, nil, false},
		{Hand, model, map[string]int{"ordering": 1}, true},
	} {
		if got := newTestPolicy(t, game, c.preset, c.model, c.values).Orders(new(Node)); got != c.want {
			t.Errorf("%s with %v: orders is %v", c.preset, c.values, got)
		}
	}

	ordering.Features = slices.Clone(ordering.Features)
	slices.Reverse(ordering.Features[forSketch].Inputs)
	if _, _, err := NewPolicy(game, Hand, ordering, nil); err == nil || !strings.Contains(err.Error(), `"sketch"`) {
		t.Errorf("an unknown table gives %v", err)
	}
	if _, _, err := NewPolicy(shogi.Game(), Hand, model, nil); err == nil || !strings.Contains(err.Error(), "for chess") {
		t.Errorf("another game's ordering gives %v", err)
	}
}
