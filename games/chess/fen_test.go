package chess

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

const fourteenQueens = "QQQQQQnk/Q5pp/Q7/Q7/Q7/Q7/Q7/KQQ5 w - - 0 1"

func TestFENIsRepairedWhereItsMeaningIsClear(t *testing.T) {
	for given, want := range map[string]string{
		"4k3/8/8/8/8/8/8/R3K3 b":                     "4k3/8/8/8/8/8/8/R3K3 b - - 0 1",
		" 4k3/8/8/8/8/8/8/R3K3\tb  Q - 7 ":           "4k3/8/8/8/8/8/8/R3K3 b Q - 7 1",
		"4k3/8/8/8/8/8/8/R3K3 w KQkq - 0 0":          "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1",
		"r3k2r/8/8/8/8/8/4K3/R6R w KQkq - 0 1":       "r3k2r/8/8/8/8/8/4K3/R6R w kq - 0 1",
		"r3k2r/7p/8/8/8/8/8/R4RK1 w KQkq - 0 1":      "r3k2r/7p/8/8/8/8/8/R4RK1 w kq - 0 1",
		"4k3/8/8/8/8/8/8/RR2K2R w HBAh - 0 1":        "4k3/8/8/8/8/8/8/RR2K2R w KB - 0 1",
		"4k3/8/8/3pP3/8/8/8/4K3 w - d6":              "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1",
		"4k3/8/8/4P3/8/8/8/4K3 w - d6":               "4k3/8/8/4P3/8/8/8/4K3 w - - 0 1",
		"4k3/8/3n4/3pP3/8/8/8/4K3 w - d6":            "4k3/8/3n4/3pP3/8/8/8/4K3 w - - 0 1",
		"4k3/8/8/8/3p4/4P3/8/4K3 w - d4":             "4k3/8/8/8/3p4/4P3/8/4K3 w - - 0 1",
		"k3r3/8/8/3pP3/8/8/8/4K3 w - d6 250 1000000": "k3r3/8/8/3pP3/8/8/8/4K3 w - - 250 1000000",
		fourteenQueens:                               fourteenQueens,
	} {
		if got := mustParse(t, given).String(); got != want {
			t.Errorf("%q reads as %q, want %q", given, got, want)
		}
	}
}

func TestImpossibleFENIsRefusedWithTheReason(t *testing.T) {
	for fen, reason := range map[string]string{
		"":                                       "found 0",
		"4k3/8/8/8/8/8/4K3 w":                    "want 8 ranks, found 7",
		"4k3/8/8/8/8/8/8/4K4 w":                  "rank 1 has 9 squares",
		"4k3/8/8/8/8/8/8/4K2X w":                 "'X' is not a piece",
		"4k3/8/8/8/8/8/8/4K2ő w":                 "'ő' is not a piece",
		"8/8/8/8/8/8/8/4K3 w":                    "Black has 0 kings",
		"4k3/8/8/8/8/8/8/3KK3 w":                 "White has 2 kings",
		"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w":          "White has 9 pawns",
		"4k3/8/8/8/8/N7/NNNNNNNN/NNNNKNNN w":     "White has 17 pieces",
		"P3k3/8/8/8/8/8/8/4K3 w":                 "pawn cannot stand on a8",
		"4k3/8/8/8/8/8/8/K3R3 w":                 "just moved is in check",
		"8/8/8/8/8/8/8/3kK3 w":                   "just moved is in check",
		"4k3/8/8/8/8/8/8/4K3 x":                  "side to move",
		"4k3/8/8/8/8/8/8/4K3 w Z":                "'Z' is not a castling right",
		"4k3/8/8/8/8/8/8/4K3 w - e9":             "en passant",
		"4k3/8/8/8/8/8/8/4K3 w - - -1 1":         "halfmove clock",
		"4k3/8/8/8/8/8/8/4K3 w - - 0 9999999999": "move number",
		"4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4":     "found 7",
	} {
		if p, err := Game().Parse(fen); p != nil || err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%q: error %v, want %q", fen, err, reason)
		}
	}
}

// FuzzFEN demands that whatever is accepted can be played, scored and written.
func FuzzFEN(f *testing.F) {
	for _, fen := range []string{
		startFEN, kiwipete, promotions, shuffled960, fourteenQueens, "4k3/8/8/3pP3/8/8/8/4K3 w - d6",
	} {
		f.Add(fen)
	}
	e := newEvaluator(formulaWeights())
	f.Fuzz(func(t *testing.T, fen string) {
		p, err := parseFEN(fen)
		if err != nil {
			return
		}
		text := p.String()
		if again := mustParse(t, text); again.key != p.key || again.String() != text {
			t.Fatalf("%s reads back as %s", text, again)
		}
		for _, m := range p.Moves(games.All, nil) {
			parsed, _ := p.ParseMove(p.FormatMove(m))
			legal, checks := p.Legal(m), p.GivesCheck(m)
			requireTraitsAgree(t, p, m)
			if p.Make(m).InCheck != checks || !legal || parsed != m || p.key != p.computeKey() || p.validate() != nil {
				t.Fatalf("the move from %s to %s is inconsistent", text, p)
			}
			e.Evaluate(p)
			p.Unmake()
		}
		if p.String() != text {
			t.Fatalf("%s is %s after making and unmaking", text, p)
		}
	})
}
