package chess

import (
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

// after returns the position at the end of a line in the form of ParseLine.
func after(tb testing.TB, line string) *position {
	tb.Helper()
	record, err := Game().ParseLine(line)
	if err != nil {
		tb.Fatal(err)
	}
	return record.Final().(*position)
}

func TestEndings(t *testing.T) {
	const shuffle = " g1f3 g8f6 f3g1 f6g8"
	for _, c := range []struct {
		name, line string
		result     games.Result
		ending     games.Ending
		verdict    games.Verdict
	}{
		{"second occurrence", "startpos moves" + shuffle, games.Undecided, "", games.Drawn},
		{"third occurrence", "startpos moves" + shuffle + shuffle, games.Draw, games.Repetition, games.Drawn},
		{
			"a lost right makes a new position", "4k3/8/8/8/8/8/8/4K2R w K - moves h1h2 e8d8 h2h1 d8e8",
			games.Undecided, "", games.Open,
		},
		{
			"a legal en passant capture makes a new position",
			"4k3/8/8/8/4p3/8/3P4/K7 w - - moves d2d4 e8f8 a1b1 f8e8 b1a1", games.Undecided, "", games.Open,
		},
		{
			"a pinned en passant capture does not",
			"4k3/8/8/8/4p3/8/3P4/K3R3 w - - moves d2d4 e8f8 a1b1 f8e8 b1a1 e8f8 a1b1 f8e8 b1a1",
			games.Draw, games.Repetition, games.Drawn,
		},
		{"99 plies", "7k/8/6K1/8/8/8/8/R7 w - - 98 80 moves a1a2", games.Undecided, "", games.Open},
		{"100 plies", "7k/8/6K1/8/8/8/8/R7 w - - 99 80 moves a1a2", games.Draw, games.FiftyMoves, games.Drawn},
		{"check on ply 100", "7k/8/6K1/8/8/8/8/R7 w - - 99 80 moves a1h1", games.Draw, games.FiftyMoves, games.Drawn},
		{"mate on ply 100", "7k/8/6K1/8/8/8/8/R7 w - - 99 80 moves a1a8", games.FirstWins, games.Checkmate, games.Open},
		{"a pawn move on ply 100", "7k/8/6K1/8/8/8/P7/8 w - - 99 80 moves a2a3", games.Undecided, "", games.Open},
		{"stalemate", "7k/5Q2/6K1/8/8/8/8/8 b - -", games.Draw, games.Stalemate, games.Open},
		{"bare kings", "7k/8/8/8/8/8/p7/K7 w - - moves a1a2", games.Draw, games.InsufficientMaterial, games.Drawn},
		{
			"promotion to a knight", "7k/P7/8/8/8/8/8/K7 w - - moves a7a8n", games.Draw, games.InsufficientMaterial,
			games.Drawn,
		},
		{"bishops on one colour", "5b1k/8/8/8/8/8/8/K1B5 w - -", games.Draw, games.InsufficientMaterial, games.Drawn},
		{"bishops on both", "4b2k/8/8/8/8/8/8/K1B5 w - -", games.Undecided, "", games.Open},
		{"two knights", "7k/8/8/8/8/8/8/KNN5 w - -", games.Undecided, "", games.Open},
		{"knight against bishop", "4b2k/8/8/8/8/8/8/KN6 w - -", games.Undecided, "", games.Open},
	} {
		p := after(t, c.line)
		if want := (games.Outcome{Result: c.result, Ending: c.ending}); p.Outcome() != want || p.verdict != c.verdict {
			t.Errorf("%s: outcome %v and verdict %d, want %v and %d", c.name, p.Outcome(), p.verdict, want, c.verdict)
		}
	}
}

func TestEnPassantCountsOnlyWhereLegal(t *testing.T) {
	for _, c := range []struct{ name, line, want string }{
		{"no captor", "startpos moves e2e4", "-"},
		{"free captor", "4k3/8/8/8/4p3/8/3P4/K7 w - - moves d2d4", "d3"},
		{"both pawns leave the king's rank", "8/8/8/8/R3p2k/8/3P4/K7 w - - moves d2d4", "-"},
		{"the step uncovers a check", "8/8/7k/8/4p3/8/3P4/K1B5 w - - moves d2d4", "-"},
		{"the capture removes the checker", "8/8/8/2k5/4p3/8/3P4/K7 w - - moves d2d4", "d3"},
		{"pinned along the capture", "8/7k/8/8/4p3/8/3P4/KB6 w - - moves d2d4", "d3"},
	} {
		p := after(t, c.line)
		if got := strings.Fields(p.String())[3]; got != c.want || p.key != mustParse(t, p.String()).key {
			t.Errorf("%s: %s, want en passant %s and the key of that FEN", c.name, p, c.want)
		}
	}
}

func TestIncrementalKeyEqualsKeyFromScratch(t *testing.T) {
	for p := range randomPositions(t, 200) {
		if p.key != p.computeKey() {
			t.Fatalf("the key of %s has drifted", p)
		}
	}
}

func TestCastlingSpellings(t *testing.T) {
	for _, c := range []struct{ fen, text, formatted, final string }{
		{"4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1g1", "e1g1", "R4RK1"},
		{"4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1h1", "e1g1", "R4RK1"},
		{"4k3/8/8/8/8/8/8/R3K2R w HA -", "e1c1", "e1a1", "2KR3R"},
		{"4k3/8/8/8/8/8/8/6KR w K -", "g1h1", "g1h1", "5RK1"},
		{"4k3/8/8/8/8/8/8/5KR1 w G -", "f1g1", "f1g1", "5RK1"},
		{"4k3/8/8/8/8/8/8/5K1R w H -", "f1g1", "f1g1", "6KR"},
		{"4k3/8/8/8/8/8/8/RK5R w KQ -", "b1g1", "b1h1", "R4RK1"},
		{"4k3/8/8/8/8/8/8/RR2K3 w B -", "e1b1", "e1b1", "R1KR4"},
		{"4k3/8/8/8/8/8/8/rR2K3 w B -", "e1b1", "", ""}, // the rook hides an attacker
		{"4kr2/8/8/8/8/8/8/4K2R w K -", "e1g1", "", ""},
		{"k3r3/8/8/8/8/8/8/4K2R w K -", "e1g1", "", ""},
		{"4k3/8/8/8/8/8/8/4K2R w K -", "e1c1", "", ""},
		{"4k3/8/8/8/8/8/8/R3K3 w Q -", "e1g1", "", ""},
	} {
		p := mustParse(t, c.fen)
		m, err := p.ParseMove(c.text)
		if (err != nil) != (c.final == "") {
			t.Errorf("%s in %s: error %v", c.text, c.fen, err)
		}
		if err != nil {
			continue
		}
		formatted := p.FormatMove(m)
		if p.Make(m); formatted != c.formatted || !strings.HasSuffix(p.String(), "/"+c.final+" b - - 1 1") {
			t.Errorf("%s in %s is %s and gives %s, want %s and %s", c.text, c.fen, formatted, p, c.formatted, c.final)
		}
	}
}

func TestChess960StaysOnWhereTheGameNeedsIt(t *testing.T) {
	for line, want := range map[string]bool{
		"startpos": false,
		"4k3/8/8/8/8/8/8/R3K2R w HA - moves e1e2":     false,
		"4k3/8/8/8/8/8/8/R4K1R w KQ -":                true,
		"4k3/8/8/8/8/8/8/R4K1R w KQ - moves f1e1":     true,
		"4k3/8/8/8/8/8/8/1R2K3 w Q - moves b1b2 e8e7": true,
	} {
		p := after(t, line)
		if p.SetChess960(true); !p.Clone().(*position).Chess960() {
			t.Errorf("%s: Chess960 does not turn on", line)
		}
		if p.SetChess960(false); p.Chess960() != want {
			t.Errorf("%s: Chess960 is %t once turned off, want %t", line, p.Chess960(), want)
		}
	}
}

func TestParseMoveRefusesWhatIsNotALegalMove(t *testing.T) {
	p := mustParse(t, "4k3/P7/8/8/8/8/4P3/4K3 w - -")
	for _, text := range []string{
		"", "e4", "0000", "e2e5", "e2e2", "e2e4q", "a7a8", "a7a8k", "a7a8p", "a7a8qq", "i2i4", "e8e7",
	} {
		if m, err := p.ParseMove(text); err == nil {
			t.Errorf("%q reads as %s", text, p.FormatMove(m))
		}
	}
}

func TestRookAndBishopPromotionsAreInferior(t *testing.T) {
	p := mustParse(t, "7k/P7/8/8/8/8/8/K7 w - -")
	for stage, want := range map[games.Stage][]string{
		games.Noisy: {"a7a8q", "a7a8n"}, games.Inferior: {"a7a8r", "a7a8b"},
	} {
		var got []string
		for _, m := range p.Moves(stage, nil) {
			got = append(got, p.FormatMove(m))
		}
		if !slices.Equal(got, want) {
			t.Errorf("stage %d is %v, want %v", stage, got, want)
		}
	}
}

func TestNullMove(t *testing.T) {
	if _, ok := mustParse(t, "r3k3/8/8/8/8/8/4P3/4K3 w - -").MakeNull(); ok {
		t.Error("a side with only pawns may pass")
	}
	p := mustParse(t, startFEN)
	for i := range 4 {
		if status, ok := p.MakeNull(); !ok || status.Verdict != games.Open {
			t.Errorf("null move %d: %+v, %t", i+1, status, ok)
		}
	}
}

func TestSliderTablesMatchWalkingTheRays(t *testing.T) {
	for from := range square(64) {
		for piece, rays := range map[kind]bitboard{bishop: diagonals(from), rook: orthogonals(from)} {
			for occupied := rays; occupied != 0; occupied = (occupied - 1) & rays {
				var want bitboard
				for b := reach[white][piece][from]; b != 0; b &= b - 1 {
					if between[from][first(b)]&occupied == 0 {
						want |= b & -b
					}
				}
				for _, others := range []bitboard{0, ^rays} {
					if got := officerAttacks(piece, from, occupied|others); got != want {
						t.Fatalf("%c on %s among %#x attacks %#x, want %#x", kindLetters[piece], squareName(from),
							occupied|others, got, want)
					}
				}
			}
		}
	}
}
