package othello_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/examples/othello"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/gamestest"
)

// board fills up the first squares with empty ones.
func board(squares, side string) string {
	return squares + strings.Repeat("-", 64-len(squares)) + " " + side
}

func final(tb testing.TB, line string) games.Position {
	tb.Helper()
	record, err := othello.Game().ParseLine(line)
	if err != nil {
		tb.Fatal(err)
	}
	return record.Final()
}

func TestConformance(t *testing.T) {
	gamestest.Run(t, othello.Game(), board("OX", "X"), board("X-O", "O"))
}

// The counts are the well-known ones, in which a pass is a ply. The first
// passes come at depth 9.
func TestPerft(t *testing.T) {
	for depth, want := range []uint64{1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288} {
		if got := games.Perft(othello.Game().Start(), depth); got != want {
			t.Errorf("perft %d = %d, want %d", depth, got, want)
		}
	}
}

func TestPassesAndEndings(t *testing.T) {
	for _, c := range []struct {
		name, line string
		moves      []string
		result     games.Result
	}{
		{"start", "startpos", []string{"d3", "c4", "f5", "e6"}, games.Undecided},
		{"forced pass", board("OX", "X"), []string{"pass"}, games.Undecided},
		{"after the pass", board("OX", "X") + " moves pass", []string{"c1"}, games.Undecided},
		{"White takes all", board("OX", "X") + " moves pass c1", nil, games.SecondWins},
		{"shortest game", "startpos moves e6 f4 e3 f6 g5 d6 e7 f5 c5", nil, games.FirstWins},
		{"the mover leads", board("XX-O", "X"), nil, games.FirstWins},
		{"level", board("X-O", "O"), nil, games.Draw},
	} {
		p := final(t, c.line)
		var moves []string
		for _, m := range p.Moves(games.All, nil) {
			moves = append(moves, p.FormatMove(m))
		}
		if result := p.Outcome().Result; !slices.Equal(moves, c.moves) || result != c.result {
			t.Errorf("%s: moves %v and result %s, want %v and %s", c.name, moves, result, c.moves, c.result)
		}
	}
}

// Perft from the start barely reaches the rim, where bitboards wrap round.
func TestDropsAgreeWithWalkingTheBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		squares := make([]byte, 64)
		for i := range squares {
			squares[i] = "-XOOO"[random.IntN(5)]
		}
		p := final(t, board(string(squares), "X"))
		for square := range 64 {
			want, legal := dropByWalking(squares, square)
			m := games.NewDrop(games.Square(square), 1)
			if p.Legal(m) != legal {
				t.Fatalf("%s: Legal(%s) is %t", p, p.FormatMove(m), !legal)
			}
			if legal {
				p.Make(m)
				if p.String() != board(want, "O") {
					t.Fatalf("%s on square %d gives %s, want %s", squares, square, p, want)
				}
				p.Unmake()
			}
		}
	}
}

func dropByWalking(squares []byte, square int) (string, bool) {
	after, legal := slices.Clone(squares), false
	for direction := range 9 {
		across, along := direction%3-1, direction/3-1
		at := func(steps int) byte {
			file, rank := square%8+steps*across, square/8+steps*along
			if min(file, rank) < 0 || max(file, rank) > 7 {
				return '-'
			}
			return squares[rank*8+file]
		}
		steps := 1
		for at(0) == '-' && at(steps) == 'O' {
			steps++
		}
		if steps > 1 && at(steps) == 'X' {
			legal = true
			for i := range steps {
				after[square+i*(along*8+across)] = 'X'
			}
		}
	}
	return string(after), legal
}

func TestEvaluatorBeatsRandomPlay(t *testing.T) {
	game, random := othello.Game(), rand.New(rand.NewPCG(1, 1))
	evaluator, wins := game.Evaluators[0].New(), 0
	for round := range 200 {
		p, side := game.Start(), games.Side(round%2)
		reply := func(m games.Move) games.Score {
			p.Make(m)
			defer p.Unmake()
			return evaluator.Evaluate(p)
		}
		for p.Outcome().Result == games.Undecided {
			moves := p.Moves(games.All, nil)
			if p.Side() == side {
				p.Make(slices.MinFunc(moves, func(a, b games.Move) int { return reply(a) - reply(b) }))
			} else {
				p.Make(moves[random.IntN(len(moves))])
			}
		}
		if p.Outcome().Result == games.WinFor(side) {
			wins++
		}
	}
	t.Logf("won %d of 200", wins)
	if wins < 180 {
		t.Error("looking one ply ahead should win nine games in ten")
	}
}

func FuzzParse(f *testing.F) {
	game := othello.Game()
	f.Add(game.Start().String())
	f.Add(board("é", "O"))
	f.Fuzz(func(t *testing.T, text string) {
		p, err := game.Parse(text)
		if err == nil && p.String() != strings.Join(strings.Fields(text), " ") {
			t.Errorf("%q is read as %q", text, p)
		}
	})
}

func BenchmarkPerft(b *testing.B) {
	p := othello.Game().Start()
	for b.Loop() {
		games.Perft(p, 7)
	}
}

func Example() {
	record, err := othello.Game().ParseLine("startpos moves f5 d6")
	if err != nil {
		panic(err)
	}
	fmt.Println(record.Final())
	// Output: ---------------------------OX------OXX-----O-------------------- X
}
