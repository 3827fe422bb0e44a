package ordering

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/pruning"
)

func randomTables(game *games.Game, random *rand.Rand) *pruning.Model {
	model := &pruning.Model{Schema: Schema(game)}
	layouts, _ := model.Layouts()
	for _, layout := range layouts {
		table := make([][pruning.Decisions]int16, layout.Size)
		for i := range table {
			table[i][pruning.Prune] = int16(random.IntN(2001) - 1000)
		}
		model.Weights = append(model.Weights, table)
	}
	return model
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The model has tables of its own, so it could disagree with what is recorded.
func TestOrderingScoresWhatWasRecorded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		model := randomTables(game, random)
		layouts, order := must(model.Layouts()), must(New(game, model))
		recorder, compared := must(NewRecorder(game, game.Evaluators[0], 1)), 0
		p, previous := game.Start(), games.NoMove
		view := pruning.NewView(p, game.Evaluators[0].New())
		for ply := 0; ply < 150 && p.Outcome().Result == games.Undecided; ply++ {
			n := &pruning.Node{
				View: &view, Side: p.Side(), Depth: 1 + random.IntN(8), Alpha: random.IntN(900) - 300,
				Previous: previous,
			}
			if q := (&Quiets{Moves: p.Moves(games.Quiet|games.Drops, nil)}); !p.Status().InCheck && len(q.Moves) > 1 {
				raises, scores := map[games.Move]bool{}, make([]int32, len(q.Moves))
				for i, m := range q.Moves {
					raises[m] = i == 0
					for table := range 3 {
						entry := random.IntN(2*pruning.HistoryLimit+1) - pruning.HistoryLimit
						q.History[i][table] = int16(entry) >> random.IntN(8)
					}
				}
				order.Score(n, q, scores)
				portable := make([]int32, len(scores))
				if order.ratePortable(q, portable); !slices.Equal(portable, scores) {
					t.Fatalf("%s: the portable code scores %v, and the fast code %v", p, portable, scores)
				}
				recorder.Record(n, q, raises)
				samples := recorder.Take()
				if err := samples.Check(); err != nil {
					t.Fatal(err)
				}
				for i, m := range q.Moves {
					var want int32
					for feature, layout := range layouts {
						want += int32(model.Weights[feature][layout.Index(samples.At(i).Bins)][pruning.Prune])
					}
					if compared++; scores[i] != want<<IndexBits|int32(i) ||
						samples.At(i).Bins[byFirst] != bit(i == 0) {
						t.Fatalf("%s: %s scores %d, and its sample %v gives %d", p, p.FormatMove(m),
							scores[i]>>IndexBits, samples.At(i), want)
					}
				}
			}
			moves := p.Moves(games.All, nil)
			previous = moves[random.IntN(len(moves))]
			p.Make(previous)
		}
		if compared < 1000 {
			t.Errorf("%s: only %d moves were compared", game.Name, compared)
		}
	}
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
		p := must(c.game.ParseLine(c.line)).Final()
		sketch := make([]games.Sketch, 1)
		p.(games.Sketcher).Sketch([]games.Move{must(p.ParseMove(c.move))}, sketch)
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
		p := must(game.ParseLine(line)).Final()
		moves := p.Moves(games.Quiet|games.Drops, nil)
		if len(moves) < 200 {
			t.Fatalf("%s has only %d quiet moves", line, len(moves))
		}
		all, single := make([]games.Sketch, len(moves)), make([]games.Sketch, 1)
		p.(games.Sketcher).Sketch(moves, all)
		for i, m := range moves {
			if p.(games.Sketcher).Sketch(moves[i:i+1], single); single[0] != all[i] {
				t.Fatalf("%s: %s is %q alone, and %q in the list", line, p.FormatMove(m), sketchLabel(single[0]),
					sketchLabel(all[i]))
			}
		}
	}
}

func TestTablesThatTheSearchCannotScoreAreRefused(t *testing.T) {
	tables := randomTables(chess.Game(), rand.New(rand.NewPCG(1, 2)))
	if _, err := New(shogi.Game(), tables); err == nil || !strings.Contains(err.Error(), "for chess") {
		t.Errorf("another game's ordering gives %v", err)
	}
	slices.Reverse(tables.Features[forSketch].Inputs)
	if _, err := New(chess.Game(), tables); err == nil || !strings.Contains(err.Error(), `"sketch"`) {
		t.Errorf("an unknown table gives %v", err)
	}
}
