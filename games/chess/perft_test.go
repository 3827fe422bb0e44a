package chess

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

const (
	kiwipete    = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
	rookEnding  = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
	promotions  = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"
	shuffled960 = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9"
)

func mustParse(tb testing.TB, fen string) *position {
	tb.Helper()
	p, err := parseFEN(fen)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func referenceLines(tb testing.TB, name string) []string {
	tb.Helper()
	data, err := os.ReadFile(testenv.Data(tb, "chess/"+name))
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func number(tb testing.TB, text string) int {
	tb.Helper()
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil {
		tb.Fatal(err)
	}
	return int(n)
}

func TestPerftOfWellKnownPositions(t *testing.T) {
	for _, c := range []struct {
		fen   string
		depth int
		want  uint64
	}{
		{startFEN, 5, 4865609},
		{kiwipete, 4, 4085603},
		{rookEnding, 5, 674624},
		{promotions, 4, 422333},
		{shuffled960, 4, 326672},
	} {
		if got := games.Perft(mustParse(t, c.fen), c.depth); got != c.want {
			t.Errorf("perft %d of %s = %d, want %d", c.depth, c.fen, got, c.want)
		}
	}
}

func TestPerftSuites(t *testing.T) {
	limit := 300_000
	if testenv.Exhaustive() {
		limit = 200_000_000
	}
	matched := 0
	check := func(fen, depth, nodes string) {
		want := number(t, nodes)
		if want > limit {
			return
		}
		if got := games.Perft(mustParse(t, fen), number(t, depth)); got != uint64(want) {
			t.Errorf("perft %s of %s = %d, want %d", depth, fen, got, want)
			return
		}
		matched++
	}
	for _, name := range []string{"perft-standard.epd", "perft-chess960.epd"} {
		for _, line := range referenceLines(t, "suites/"+name) {
			fields := strings.Split(line, ";")
			for _, field := range fields[1:] {
				depth, nodes, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(field), "D"), " ")
				check(fields[0], depth, nodes)
			}
		}
	}
	for _, line := range referenceLines(t, "suites/perft-tricky.tsv")[1:] {
		fields := strings.Split(line, "\t")
		check(fields[2], fields[3], fields[4])
	}
	if matched < 3000 {
		t.Errorf("only %d counts were compared", matched)
	}
	t.Logf("%d counts matched", matched)
}
