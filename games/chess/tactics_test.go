package chess

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

func mustParseSAN(tb testing.TB, p *position, text string) move {
	tb.Helper()
	m, err := p.parseSAN(text)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func requireTraitsAgree(tb testing.TB, p *position, m move) {
	traits := p.Inspect(m)
	if !p.ExchangeAtLeast(m, traits.Exchange) || p.ExchangeAtLeast(m, traits.Exchange+1) ||
		traits.Check != p.GivesCheck(m) {
		tb.Fatalf("%s in %s: %+v disagrees with ExchangeAtLeast or GivesCheck", p.FormatMove(m), p, traits)
	}
}

func TestExchangeSuite(t *testing.T) {
	for _, line := range referenceLines(t, "suites/see.epd") {
		fields := strings.Split(line, ";")
		p := mustParse(t, fields[0])
		m := mustParseSAN(t, p, strings.TrimSpace(fields[1]))
		want := number(t, fields[2])
		if fields[0] == "8/8/8/1k6/6b1/4N3/2p3K1/3n4 w - -" {
			want = -800 // The suite has Bxd1 in reply, but cxd1=Q is better.
		}
		if got := p.Inspect(m).Exchange; got != want {
			t.Errorf("%s: got %d, want %d", line, got, want)
		}
		requireTraitsAgree(t, p, m)
	}
}

func TestInspect(t *testing.T) {
	for _, c := range []struct {
		fen, move string
		want      games.Traits
	}{
		{"r3k3/8/8/3N4/8/8/8/4K3 w - -", "Nc7", games.Traits{Check: true, Threat: true}},
		{"b3k3/8/8/3N4/8/8/8/4K3 w - -", "Nb6", games.Traits{}},
		{"4k3/8/2p5/3p4/8/8/8/3RK3 w - -", "Rxd5", games.Traits{Exchange: -400}},
		{"8/8/8/R2pP2k/8/8/8/4K3 w - d6", "exd6", games.Traits{Exchange: 100, Check: true}},
		{"5k2/8/8/8/8/8/8/4K2R w K -", "O-O", games.Traits{Check: true}},
		{"8/P7/8/8/8/8/k7/4K3 w - -", "a8=Q", games.Traits{Exchange: 800, Check: true}},
		{"4k3/5p2/8/8/2B5/8/8/4KR2 w - -", "Bxf7", games.Traits{Exchange: 100, Check: true}},
		{"7k/8/8/8/8/8/p6K/6R1 w - -", "Rb1", games.Traits{Exchange: -1300}},
	} {
		p := mustParse(t, c.fen)
		if got := p.Inspect(mustParseSAN(t, p, c.move)); got != c.want {
			t.Errorf("%s in %s: %+v, want %+v", c.move, c.fen, got, c.want)
		}
	}
}

func TestTraitsAgreeOnEveryMove(t *testing.T) {
	list := make([]move, 0, games.MaxMoves)
	for p := range randomPositions(t, 200) {
		for _, m := range p.Moves(games.All, list) {
			requireTraitsAgree(t, p, m)
			if checks := p.GivesCheck(m); p.Make(m).InCheck != checks {
				t.Fatalf("GivesCheck is %t for the move to %s", checks, p)
			}
			p.Unmake()
		}
	}
}

func TestSurvey(t *testing.T) {
	const b4, e1, h4, e8 = 25, 4, 31, 60
	// A pawn attacks the knight and a rook the queen.
	got := mustParse(t, "4k2r/8/8/p7/1N5Q/8/8/4K2R w - -").Survey()
	want := games.Survey{Threatened: games.SquareSet{1<<b4 | 1<<h4}, OwnKing: e1, EnemyKing: e8, Phase: 4}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	opening, ending := mustParse(t, startFEN).Survey(), mustParse(t, "4k3/p7/8/8/8/8/8/4K3 w").Survey()
	if opening.Phase != 0 || ending.Phase != games.Phases-1 {
		t.Errorf("the phase runs from %d to %d", opening.Phase, ending.Phase)
	}
}
