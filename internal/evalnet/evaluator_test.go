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
			moves := p.Moves(games.All, nil)
			p.Make(moves[random.IntN(len(moves))])
		}
	}
}

func randomNetwork(inputs int) *evalnet.Network {
	random, n := rand.New(rand.NewPCG(3, 4)), &evalnet.Network{Rows: make([]evalnet.Row, inputs), Bias: -7}
	for i := range evalnet.Hidden {
		for row := evalnet.Always; row < inputs; row++ {
			n.Rows[row][i] = int16(random.IntN(61) - 28)
		}
		n.Output[0][i], n.Output[1][i] = int16(random.IntN(201)-100), int16(random.IntN(201)-100)
	}
	return n
}

// The trainer sees a position only through Inputs, and the search never calls it.
func TestTheSearchScoresTheInputsThatTrainingSees(t *testing.T) {
	eachGame(t, func(t *testing.T, game *games.Game, seed evalnet.Evaluator) {
		network := randomNetwork(seed.InputCount())
		evaluator, calls := seed.With(seed.Tables(), network)(), 0
		wander(game, 60, func(p games.Position) {
			if calls++; calls%7%3 != 0 { // Gaps make it catch up over several moves.
				return
			}
			want := seed.Evaluate(p)
			if first := seed.Inputs(p, games.First, nil); first != nil {
				var sums evalnet.Sums
				network.Sum(&sums[0], first)
				network.Sum(&sums[1], seed.Inputs(p, games.Second, nil))
				want += network.Score(&sums, int(p.Side()))
			}
			if got := evaluator.Evaluate(p); got != want {
				t.Fatalf("%s scores %d, and %d from its inputs", p, got, want)
			}
		})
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
		Network: randomNetwork(seed.InputCount()),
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
		"version 2":            slices.Concat(data[:8], []byte{2}, data[9:]),
		"checksum":             slices.Concat(data[:500], []byte{^data[500]}, data[501:]),
		"for shogi, not chess": file(func(w *evalnet.Weights) { w.Game = "shogi" }),
		"do not fit":           file(func(w *evalnet.Weights) { w.Network = randomNetwork(9) }),
		"out of range": file(func(w *evalnet.Weights) {
			w.Network = randomNetwork(9)
			w.Network.Output[1][3] = 128
		}),
	} {
		if _, err := evalnet.Load(game, bad); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, network := range []*evalnet.Network{nil, randomNetwork(2)} {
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
