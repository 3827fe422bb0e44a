package shogi

import (
	"compress/gzip"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

// Positions that between them have drops, pins, promotions and one king.
const (
	matsuri   = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w GR5pnsg 1"
	mostMoves = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"
	bareKings = "9/9/9/3k5/9/5K3/9/9/9 b RB2G2S2N2L9Prb2g2s2n2l9p 1"
	oneKing   = "9/9/3pp4/+r2k1p3/2L1+p4/2+R6/B8/B8/9 b 4g4s4n3l14p 1"
	handicap  = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"
	ninePawns = "7pk/7p1/7p1/7p1/7p1/7p1/7p1/7p1/7p1 b 2R4L4s4n 1"
)

var samplePositions = []string{startSFEN, matsuri, mostMoves, bareKings, oneKing, handicap, ninePawns}

// referenceFile returns a file of the reference data, decompressed.
func referenceFile(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(testenv.Data(tb, "shogi/"+name))
	if err != nil {
		tb.Fatal(err)
	}
	if !strings.HasSuffix(name, ".gz") {
		return data
	}
	reader, err := gzip.NewReader(strings.NewReader(string(data)))
	if err != nil {
		tb.Fatal(err)
	}
	if data, err = io.ReadAll(reader); err != nil {
		tb.Fatal(err)
	}
	return data
}

func referenceLines(tb testing.TB, name string) []string {
	tb.Helper()
	return strings.Split(strings.TrimSpace(string(referenceFile(tb, name))), "\n")
}

// referenceRows returns the rows of a table, without its header.
func referenceRows(tb testing.TB, name string) (rows [][]string) {
	tb.Helper()
	for _, line := range referenceLines(tb, name)[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}

// play returns the position after a line such as "startpos moves 7g7f".
func play(tb testing.TB, line string) *position {
	tb.Helper()
	record, err := (&games.Game{Start: start, Parse: parse}).ParseLine(line)
	if err != nil {
		tb.Fatalf("%s: %v", line, err)
	}
	return record.Final().(*position)
}

func mustMove(tb testing.TB, p *position, text string) games.Move {
	tb.Helper()
	m, err := p.ParseMove(text)
	if err != nil {
		tb.Fatalf("%s: %v", p, err)
	}
	return m
}

// wander visits the positions of seeded random games from the samples.
func wander(tb testing.TB, gamesEach int, visit func(p *position, moves []games.Move)) {
	tb.Helper()
	if testenv.Exhaustive() {
		gamesEach *= 20
	}
	random := rand.New(rand.NewPCG(1, 2))
	buffer := make([]games.Move, 0, games.MaxMoves)
	for _, sfen := range samplePositions {
		for range gamesEach {
			p := play(tb, sfen)
			for range 200 {
				moves := p.Moves(games.All, buffer)
				visit(p, moves)
				if len(moves) == 0 {
					break
				}
				p.Make(moves[random.IntN(len(moves))])
			}
		}
	}
}

// gamePositions returns a sample of the positions of real games that are not check.
func gamePositions(tb testing.TB) (positions []*position) {
	tb.Helper()
	for i, line := range referenceLines(tb, "games/all.usi.gz")[:120] {
		for p := play(tb, line); p.ply > 0; p.Unmake() {
			if (i+p.ply)%15 == 0 && !p.Status().InCheck {
				positions = append(positions, play(tb, p.String()).Clone().(*position))
			}
		}
	}
	return positions
}
