package shogi

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

func TestSFENSpellings(t *testing.T) {
	const board = "4k4/9/9/9/9/9/9/9/4K4"
	for text, want := range map[string]string{
		board + " b 7P2Rpb 12":  board + " b 2R7Pbp 12",
		board + " w 16P1Gp 0":   board + " w G16Pp 1",
		board + " b PP":         board + " b 2P 1",
		" " + board + "\tb - 3": board + " b - 3",
	} {
		if p, err := parse(text); err != nil || p.String() != want {
			t.Errorf("%q reads as %v, %v; want %q", text, p, err, want)
		}
	}
}

func TestBadSFENIsRefusedWithItsCause(t *testing.T) {
	const rest, board = "/9/9/9/9/9/9/9/4K4 b - 1", "4k4/9/9/9/9/9/9/9/4K4"
	for text, want := range map[string]string{
		"":                                "found 0 fields",
		"4k4/9 b - 1":                     "2 ranks",
		"4k5" + rest:                      "rank a: it has 10 squares",
		"4k4p" + rest:                     "10 squares",
		"4k3" + rest:                      "8 squares",
		"4k3x" + rest:                     "'x' is not a piece",
		"4k3+g" + rest:                    "'g' cannot be promoted",
		"4k4+" + rest:                     "no piece follows",
		"3kk4" + rest:                     "Gote has two kings",
		"R3k4" + rest:                     "Gote is in check, but Sente is to move",
		"9/9/9/9/9/9/9/9/9 b - 1":         "no king",
		board + " x - 1":                  "not b or w",
		board + " b K 1":                  "'K' cannot be in hand",
		board + " b 0P 1":                 "out of range",
		board + " b 256P 1":               "out of range",
		board + " b P2 1":                 "end with a count",
		board + " b 5R 1":                 "5 rooks",
		board + " b - -1":                 "not a move number",
		board + " b - 999999999999999999": "not a move number",
	} {
		if p, err := parse(text); p != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want an error with %q", text, err, want)
		}
	}
}

func TestBadMoveTextIsRefused(t *testing.T) {
	p := play(t, bareKings)
	for _, text := range []string{"", "4f", "4f4e=", "4f4j", "0f4e", "p*5e", "K*5e", "P*5e+", "P*5e5e", "歩5e"} {
		if m, err := p.ParseMove(text); err == nil {
			t.Errorf("%q reads as %s", text, p.FormatMove(m))
		}
	}
}

func FuzzSFEN(f *testing.F) {
	for _, sfen := range samplePositions {
		f.Add(sfen, "7g7f")
	}
	e := newEvaluator()
	f.Fuzz(func(t *testing.T, text, move string) {
		p, err := parseSFEN(text)
		if err != nil {
			return
		}
		if m, err := p.ParseMove(move); err == nil && p.FormatMove(m) != move {
			t.Fatalf("%s reads as %s", move, p.FormatMove(m))
		}
		if again := play(t, p.String()); again.String() != p.String() || again.Status() != p.Status() {
			t.Fatalf("%s reads back as %s", p, again)
		}
		if !p.Status().InCheck {
			probe(t, p)
		}
		for _, m := range p.Moves(games.All, nil) {
			if !p.Legal(m) {
				t.Fatalf("%s: %s is generated but not legal", p, p.FormatMove(m))
			}
			status := p.Make(m)
			fresh := play(t, p.String())
			if status != fresh.Status() || e.Evaluate(p) != e.Evaluate(fresh) {
				t.Fatalf("%s differs when played to and when parsed", p)
			}
			p.Unmake()
		}
	})
}
