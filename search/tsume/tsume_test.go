package tsume

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

func parse(tb testing.TB, sfen string) games.Position {
	tb.Helper()
	p, err := shogi.Game().Parse(sfen)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func problems(tb testing.TB, plies int) []games.Position {
	tb.Helper()
	file, err := os.Open(testenv.Data(tb, fmt.Sprintf("shogi/mate/mate-%d-ply.sfen.gz", plies)))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	var positions []games.Position
	for lines := bufio.NewScanner(text); lines.Scan(); {
		positions = append(positions, parse(tb, lines.Text()))
	}
	return positions
}

// checkMate fails unless line is a series of checks that ends in mate.
func checkMate(t *testing.T, start games.Position, line []games.Move) {
	t.Helper()
	p := start.Clone()
	for ply, m := range line {
		if !p.Legal(m) || !p.Make(m).InCheck && ply%2 == 0 {
			t.Fatalf("%s: ply %d is illegal or no check", start, ply+1)
		}
	}
	if len(line)%2 == 0 || len(p.Moves(games.All, nil)) > 0 {
		t.Fatalf("%s: the line ends in %s, which is no mate", start, p)
	}
}

func TestReferenceProblemsGetTheirShortestMate(t *testing.T) {
	game := shogi.Game()
	for _, plies := range []int{1, 3, 5, 7} {
		for i, p := range problems(t, plies) {
			if i%25 != 0 && !testenv.Exhaustive() {
				continue
			}
			line, err := Solve(t.Context(), game, p, 256)
			if err != nil || len(line) != plies {
				t.Errorf("%s: a mate in %d plies, %v, want %d", p, len(line), err, plies)
				continue
			}
			checkMate(t, p, line)
		}
	}
}

func TestShortMateThatProofNumbersLeadAwayFrom(t *testing.T) {
	p := parse(t, "l8/3B5/5+Npp1/p2b2k2/1N5Np/2SSpPs2/P3P4/4K1G2/L2G4L b 2GSNL8P2r2p 127")
	line, err := Solve(t.Context(), shogi.Game(), p, 256)
	if err != nil || len(line) != 7 {
		t.Fatalf("a mate in %d plies, %v, want 7", len(line), err)
	}
	checkMate(t, p, line)
}

func TestEscapeThatHeldOnAnotherPathIsNotBelieved(t *testing.T) {
	p := parse(t, "3sks3/9/4S4/9/1+B7/9/9/9/9 b S 1")
	s, err := newSolver(t.Context(), shogi.Game(), p, 256)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range p.Moves(games.All, nil) {
		s.table[p.Make(m).Key] = entry{proof: infinite, assumed: true}
		p.Unmake()
	}
	line, err := s.solve(p.Status().Key)
	if err != nil {
		t.Fatal(err)
	}
	checkMate(t, p, line)
}

func TestNoMate(t *testing.T) {
	for why, sfen := range map[string]string{
		"no check":           shogi.Game().Start().String(),
		"only a pawn drop":   "7nk/9/7G1/9/9/9/9/9/9 b Pr 1",
		"checks without end": "4k4/9/9/9/9/9/9/9/R8 b - 1",
		"endless blocks":     "4k4/9/9/9/9/9/9/9/R8 b 2p 1",
	} {
		if line, err := Solve(t.Context(), shogi.Game(), parse(t, sfen), 256); !errors.Is(err, ErrNoMate) {
			t.Errorf("%s: a mate in %d plies, %v", why, len(line), err)
		}
	}
}

// mateByMinimax reports whether checks mate within an odd number of plies.
func mateByMinimax(p games.Position, plies int) bool {
	return plies > 0 && slices.ContainsFunc(p.Moves(games.All, nil), func(check games.Move) bool {
		defer p.Unmake()
		return p.Make(check).InCheck && !slices.ContainsFunc(p.Moves(games.All, nil), func(reply games.Move) bool {
			p.Make(reply)
			defer p.Unmake()
			return !mateByMinimax(p, plies-2)
		})
	})
}

// mateByFixpoint decides a problem from its whole graph of checks and replies,
// if that has no more than limit positions.
func mateByFixpoint(p games.Position, limit int) (mate, decided bool) {
	attacker := p.Side()
	type node struct {
		children  []uint64
		attacking bool
	}
	graph := map[uint64]node{}
	var explore func(key uint64)
	explore = func(key uint64) {
		if _, known := graph[key]; known || len(graph) > limit {
			return
		}
		n := node{attacking: p.Side() == attacker}
		graph[key] = n
		for _, m := range p.Moves(games.All, nil) {
			if status := p.Make(m); status.InCheck || !n.attacking {
				n.children = append(n.children, status.Key)
				explore(status.Key)
			}
			p.Unmake()
		}
		graph[key] = n
	}
	if explore(p.Status().Key); len(graph) > limit {
		return false, false
	}
	mated := map[uint64]bool{}
	for before := -1; len(mated) > before; {
		before = len(mated)
		for key, n := range graph {
			count := 0
			for _, child := range n.children {
				if mated[child] {
					count++
				}
			}
			if n.attacking && count > 0 || !n.attacking && count == len(n.children) {
				mated[key] = true
			}
		}
	}
	return mated[p.Status().Key], true
}

// cornered returns a king near its corner among a few random pieces. With
// dragons and horses about, series of checks are full of cycles.
func cornered(random *rand.Rand) string {
	pieces := []string{"+R", "+B", "G", "+P", "S", "N", "P", "p", "l", "+p"}
	var board [4][5]string
	for _, i := range random.Perm(len(pieces))[:2+random.IntN(3)] {
		board[random.IntN(4)][1+random.IntN(4)] = pieces[i]
	}
	board[random.IntN(2)][3+random.IntN(2)] = "k"
	sfen := ""
	for _, rank := range board {
		empty := 4
		for _, piece := range rank {
			if piece == "" {
				empty++
				continue
			}
			if empty > 0 {
				sfen += fmt.Sprint(empty)
			}
			sfen, empty = sfen+piece, 0
		}
		if empty > 0 {
			sfen += fmt.Sprint(empty)
		}
		sfen += "/"
	}
	return sfen + "9/9/9/9/9 b " + []string{"-", "-", "P", "S", "p"}[random.IntN(5)] + " 1"
}

func TestVerdictsAgreeWithBruteForce(t *testing.T) {
	trials, limit := 600, 3000
	if testenv.Exhaustive() {
		trials, limit = 6000, 30000
	}
	game, random, verdicts := shogi.Game(), rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for range trials {
		p, err := game.Parse(cornered(random))
		if err != nil {
			continue
		}
		mate := mateByMinimax(p, 5)
		if decided := mate; !decided {
			if mate, decided = mateByFixpoint(p, limit); !decided {
				continue
			}
		}
		verdicts[mate]++
		switch line, err := Solve(t.Context(), game, p, 256); {
		case mate && err == nil:
			checkMate(t, p, line)
		case mate || !errors.Is(err, ErrNoMate):
			t.Errorf("%s: a mate in %d plies, %v, but brute force says %v", p, len(line), err, mate)
		}
	}
	if t.Log(verdicts); verdicts[true] < 10 || verdicts[false] < 10 {
		t.Errorf("too few problems of each kind: %v", verdicts)
	}
}

func TestGivingUpIsNotNoMate(t *testing.T) {
	vast := parse(t, "9/9/9/9/4k4/9/9/9/9 b RBSNLPrb4g3s3n3l17p 1")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Solve(ctx, shogi.Game(), vast, 256); !errors.Is(err, context.Canceled) {
		t.Errorf("out of time, the error is %v", err)
	}
	if _, err := Solve(t.Context(), shogi.Game(), vast, 0); !errors.Is(err, ErrMemory) {
		t.Errorf("out of memory, the error is %v", err)
	}
}

func BenchmarkSevenPlies(b *testing.B) {
	game, positions := shogi.Game(), problems(b, 7)
	for i := 0; b.Loop(); i++ {
		if _, err := Solve(b.Context(), game, positions[i%len(positions)], 256); err != nil {
			b.Fatal(err)
		}
	}
}
