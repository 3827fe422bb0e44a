package evalnet_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/file/container"
	"github.com/sentei/sentei/internal/file/container/containertest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eachGame(t *testing.T, test func(*testing.T, *games.Game, evalnet.Evaluator)) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		t.Run(game.Name, func(t *testing.T) { test(t, game, must(evalnet.Seed(game))) })
	}
}

func wander(game *games.Game, count int, visit func(games.Position)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		p := game.Start()
		for ply := 0; ply < 100 && p.Outcome().Result == games.Undecided; ply++ {
			visit(p)
			moves := slices.Sorted(slices.Values(p.Moves(games.All, nil)))
			p.Make(moves[random.IntN(len(moves))])
		}
	}
}

var shapes = []evalnet.Shape{
	{Units: 64, KingBuckets: 1, OutputBuckets: 1, Held: 6},
	{Units: 32, KingBuckets: 16, OutputBuckets: 16, Held: 1, Alone: true},
	{Units: 96, KingBuckets: 3, OutputBuckets: 5, Held: 18, Absolute: true},
	{Units: 32, KingBuckets: 1, OutputBuckets: 2, Held: 18, Absolute: true, Alone: true},
	withMotifs,
}

var withMotifs = evalnet.Shape{Units: 160, KingBuckets: 2, OutputBuckets: 3, Held: 18, Motifs: true, Alone: true}

func randomNetwork(seed evalnet.Evaluator, shape evalnet.Shape) *evalnet.Network {
	layout := seed.Layout(shape)
	inputs := len(layout.Worth)
	n := evalnet.RandomNetwork(shape, shape.KingBuckets*inputs, layout.Motifs, 30)
	for bucket := range shape.KingBuckets {
		clear(n.Row(bucket*inputs + evalnet.None))
	}
	return n
}

// The trainer sees a position only through Inputs and Motifs, and the search calls neither.
func TestTheSearchScoresTheInputsThatTrainingSees(t *testing.T) {
	eachGame(t, func(t *testing.T, game *games.Game, seed evalnet.Evaluator) {
		for _, shape := range shapes {
			n, layout, random := randomNetwork(seed, shape), seed.Layout(shape), rand.New(rand.NewPCG(7, 8))
			evaluator, sums := seed.With(seed.Tables(), n)(), make([]int16, 2*shape.Units)
			check := func(p games.Position) {
				placement, used := seed.Placement(p)
				want, bucket := seed.Evaluate(p), 0
				if used {
					for viewer := range games.Side(2) {
						var inputs []uint16
						inputs, bucket = layout.Inputs(&placement, viewer, nil)
						n.Apply(sums[int(viewer)*n.Units:], n.Row(evalnet.None), inputs, nil)
					}
					if shape.Alone {
						want = 0
					}
					want += n.Step(sums, sums, &evalnet.Change{}, bucket, int(p.Side()))
					if shape.Motifs {
						own := (*evalnet.MotifSums)(sums[int(p.Side())*n.Units:])
						want += n.AddMotifs(own, own, seed.Motifs(p, nil), bucket)
					}
				}
				if got := evaluator.Evaluate(p); got != want {
					t.Fatalf("%+v: %s scores %d, and %d from its inputs", shape, p, got, want)
				}
			}
			// Asking now and then in a tree makes it catch up over several moves, and step back.
			var search func(p games.Position, depth int)
			search = func(p games.Position, depth int) {
				if random.IntN(3) == 0 {
					check(p)
				}
				for moves, tries := p.Moves(games.All, nil), 2; depth > 0 && len(moves) > 0 && tries > 0; tries-- {
					p.Make(moves[random.IntN(len(moves))])
					search(p, depth-1)
					p.Unmake()
				}
			}
			wander(game, 12, func(p games.Position) { search(p, 3) })
		}
	})
}

func TestViewsOfMirroredAndTurnedPositionsAreEqual(t *testing.T) {
	for game, texts := range map[*games.Game][]string{
		chess.Game(): {
			"6k1/5ppR/8/8/1N6/8/P2K4/8 w - - 0 1", "1k6/Rpp5/8/8/6N1/8/4K2P/8 w - - 0 1",
			"8/p2k4/8/1n6/8/8/5PPr/6K1 b - - 0 1",
		},
		shogi.Game(): {
			"1k7/2+r6/9/9/9/9/3P5/6K2/8L b 8Pg 1", "7k1/6+r2/9/9/9/9/5P3/2K6/L8 b 8Pg 1",
			"l8/2k6/5p3/9/9/9/9/6+R2/7K1 w G8p 1",
		},
	} {
		seed := must(evalnet.Seed(game))
		for _, shape := range shapes {
			var scores []int
			for _, text := range texts {
				shape.Alone = true
				evaluator := seed.With(seed.Tables(), randomNetwork(seed, shape))()
				scores = append(scores, evaluator.Evaluate(must(game.Parse(text))))
			}
			if scores[0] == 0 || slices.Min(scores) != slices.Max(scores) {
				t.Errorf("%s, %+v: scores %v", game.Name, shape, scores)
			}
		}
	}
}

func TestEveryBucketHasItsPositions(t *testing.T) {
	eachGame(t, func(t *testing.T, _ *games.Game, seed evalnet.Evaluator) {
		for n := 1; n <= evalnet.MostBuckets; n++ {
			l := seed.Layout(evalnet.Shape{KingBuckets: n, OutputBuckets: n, Held: evalnet.MostHeld})
			bases, stages := map[uint16]bool{}, slices.Compact(l.Stages[:])
			for _, view := range l.Views[games.Second] {
				bases[view.Base] = true
			}
			if len(bases) != n || len(stages) != n || n*len(l.Worth) > math.MaxUint16 {
				t.Errorf("of %d buckets, kings use %d and outputs %d", n, len(bases), len(stages))
			}
		}
	})
}

func TestSlopesPredictWhatOtherTablesScore(t *testing.T) {
	eachGame(t, func(t *testing.T, game *games.Game, seed evalnet.Evaluator) {
		if same := seed.With(seed.Tables(), nil)().(evalnet.Evaluator); !slices.Equal(same.Tables(), seed.Tables()) {
			t.Fatal("the tables do not survive With")
		}
		// The change is a gradient's, so that it keeps whatever symmetry training does.
		random, change := rand.New(rand.NewPCG(5, 6)), make([]float32, len(seed.Tables()))
		wander(game, 3, func(p games.Position) {
			blame := float32(random.NormFloat64())
			for _, s := range seed.Slopes(p, nil) {
				change[s.Weight] += blame * s.Value
			}
		})
		tables := seed.Tables()
		for i := range tables {
			// Few weights change, since the danger to a king is far from linear.
			units := math.Round(float64(change[i]))
			change[i] = 0
			if int(units)%7 == 1 {
				change[i] = 1
			}
			tables[i] += int16(change[i])
		}
		changed := seed.With(tables, nil)()
		var missed, moved float64
		wander(game, 10, func(p games.Position) {
			actual := float64(changed.Evaluate(p) - seed.Evaluate(p))
			miss := actual
			for _, s := range seed.Slopes(p, nil) {
				miss -= float64(s.Value * change[s.Weight])
			}
			missed, moved = missed+miss*miss, moved+actual*actual
		})
		if moved == 0 || missed > 0.1*moved {
			t.Errorf("the slopes leave %.0f of the squared change of %.0f unexplained", missed, moved)
		}
	})
}

func TestFilesReadBackOrSayWhatIsWrong(t *testing.T) {
	game := chess.Game()
	seed := must(evalnet.Seed(game))
	whole := evalnet.Weights{
		Game: "chess", Origin: map[string]string{"games": "3"}, Tables: seed.Tables(),
		Network: randomNetwork(seed, withMotifs),
	}
	file := func(edit func(*evalnet.Weights)) []byte {
		w := whole
		edit(&w)
		return must(w.MarshalBinary())
	}
	data := file(func(*evalnet.Weights) {})
	if got := must(evalnet.Read(data)); !reflect.DeepEqual(*got, whole) {
		t.Error("the weights read back changed")
	}
	tables := must(evalnet.Load(game, file(func(w *evalnet.Weights) { w.Network = nil })))
	if p := game.Start(); tables.New().Evaluate(p) != seed.Evaluate(p) ||
		tables.Fingerprint == must(evalnet.Load(game, data)).Fingerprint {
		t.Error("tables alone score otherwise, or share the network's fingerprint")
	}
	for cause, bad := range map[string][]byte{
		"empty":                {},
		"not a Sentei":         []byte("1. e4"),
		"cut short":            data[:len(data)/2],
		"version 3":            slices.Concat(data[:8], []byte{3}, data[9:]),
		"checksum":             slices.Concat(data[:500], []byte{^data[500]}, data[501:]),
		"for shogi, not chess": file(func(w *evalnet.Weights) { w.Game = "shogi" }),
		"do not fit":           file(func(w *evalnet.Weights) { w.Network = evalnet.NewNetwork(shapes[0], 9, 0) }),
		"cannot run": file(func(w *evalnet.Weights) {
			w.Network = evalnet.NewNetwork(evalnet.Shape{Units: 48}, 9, 0)
		}),
		"weights do not fit": file(func(w *evalnet.Weights) {
			w.Network = evalnet.NewNetwork(withMotifs, w.Network.Inputs(), 9)
		}),
		"shape that": file(func(w *evalnet.Weights) {
			w.Network = evalnet.NewNetwork(withMotifs, w.Network.Inputs(), 0)
		}),
		"out of range": file(func(w *evalnet.Weights) {
			w.Network = evalnet.NewNetwork(shapes[0], 9, 0)
			w.Network.Output[67] = 128
		}),
	} {
		if _, err := evalnet.Load(game, bad); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, network := range []*evalnet.Network{
		nil, evalnet.RandomNetwork(shapes[3], 2, 0, 9), evalnet.RandomNetwork(withMotifs, 2, 1, 9),
	} {
		data := must((&evalnet.Weights{Game: "chess", Tables: []int16{1, -2}, Network: network}).MarshalBinary())
		containertest.Seed(f, data)
	}
	f.Fuzz(func(t *testing.T, header, body []byte) {
		w, err := evalnet.Read(containertest.Framed(container.Evaluation, header, body))
		if err != nil {
			return
		}
		if again := must(evalnet.Read(must(w.MarshalBinary()))); !slices.Equal(again.Tables, w.Tables) ||
			!reflect.DeepEqual(again.Network, w.Network) {
			t.Error("the weights read back changed")
		}
	})
}
