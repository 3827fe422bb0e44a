package shogi

import (
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

func TestRuleTraps(t *testing.T) {
	for _, c := range []struct {
		what, sfen, move string
		want             fault
	}{
		{"pawn-drop mate", "9/7pp/8k/7P1/7G1/9/9/9/9 b P 1", "P*1d", pawnDropMate},
		{"pawn-drop mate by Gote", "9/9/9/9/9/9/1+r7/9/K8 w p 1", "P*9h", pawnDropMate},
		{"the defender is pinned", "9/7pp/6Rgk/9/7G1/9/9/9/9 b P 1", "P*1d", pawnDropMate},
		{"the defender is free", "9/7pp/7gk/9/7G1/9/9/9/9 b P 1", "P*1d", noFault},
		{"a pinned defender takes along its line", "8k/9/7+Rr/8L/9/9/9/9/9 b P 1", "P*1b", noFault},
		{"the pawn blocks its own bishop", "7k1/5G2l/6B2/9/9/9/9/9/9 b P 1", "P*2b", noFault},
		{"a lance may mate", "8k/9/7+R1/9/9/9/9/9/9 b L 1", "L*1b", noFault},
		{"a pushed pawn may mate", "8k/9/7+RP/9/9/9/9/9/9 b - 1", "1c1b", noFault},
		{"two pawns", "4k4/9/9/9/9/9/P8/9/4K4 b P 1", "P*9e", twoPawns},
		{"a tokin is no pawn", "4k4/9/9/9/9/9/+P8/9/4K4 b P 1", "P*9e", noFault},
		{"nor is the opponent's", "4k4/9/p8/9/9/9/9/9/4K4 b P 1", "P*9e", noFault},
		{"a pawn on the last rank", "4k4/9/9/9/9/9/9/9/4K4 b P 1", "P*1a", deadPiece},
		{"a lance on the last rank", "4k4/9/9/9/9/9/9/9/4K4 w l 1", "L*1i", deadPiece},
		{"a knight on the second rank", "4k4/9/9/9/9/9/9/9/4K4 b N 1", "N*1b", deadPiece},
		{"a pawn must promote", "4k4/8P/9/9/9/9/9/9/4K4 b - 1", "1b1a", deadPiece},
		{"a knight must promote", "4k4/9/9/8N/9/9/9/9/4K4 b - 1", "1d2b", deadPiece},
		{"a rook need not", "4k4/9/9/8R/9/9/9/9/4K4 b - 1", "1d1b", noFault},
		{"promotion on leaving the zone", "4k4/9/7S1/9/9/9/9/9/4K4 b - 1", "2c1d+", noFault},
		{"promotion outside it", "4k4/9/9/7S1/9/9/9/9/4K4 b - 1", "2d1e+", cannotPromote},
		{"a gold never promotes", "4k4/9/7G1/9/9/9/9/9/4K4 b - 1", "2c2b+", cannotPromote},
		{"a pin by a lance", "4k4/4g4/9/4L4/9/9/9/4K4/9 w - 1", "5b4b", kingExposed},
		{"a king retreats along the check", "9/4k4/9/4L4/9/9/9/4K4/9 w - 1", "5b5a", kingExposed},
		{"a drop against double check", "4k4/9/3N5/9/4L4/9/9/4K4/9 w g 1", "G*5b", kingExposed},
		{"an empty hand", startSFEN, "P*5e", notInHand},
		{"the opponent's piece", startSFEN, "3c3d", noSuchPiece},
		{"a jump", startSFEN, "8h2b+", outOfReach},
		{"one's own piece", startSFEN, "2h2g", squareTaken},
	} {
		p := play(t, c.sfen)
		_, err := p.ParseMove(c.move)
		if (err == nil) != (c.want == noFault) || err != nil && !strings.Contains(err.Error(), c.want.String()) {
			t.Errorf("%s: %s gives %v, want: %v", c.what, c.move, err, c.want)
		}
		if generated := slices.Contains(names(p, p.Moves(games.All, nil)), c.move); generated != (c.want == noFault) {
			t.Errorf("%s: %s generated: %v", c.what, c.move, generated)
		}
	}
}

func TestRulings(t *testing.T) {
	const (
		shuffle = " 5i5h 5a5b 5h5i 5b5a"
		// Sente checks at every move, starting from the first position here.
		chase      = "8k/9/9/9/9/9/9/9/K6R1 b - 1 moves"
		checks     = " 2i1i 1a2a 1i2i 2a1a"
		fleeing    = "8k/9/9/9/9/9/9/9/K7R w - 1 moves"
		flight     = " 1a2a 1i2i 2a1a 2i1i"
		longWayOut = " 5i4h 5a4b 4h3h 4b3b 3h4h 3b4b 4h5h 4b5b 5h6h 5b6b 6h7h 6b7b 7h6h 7b6b 6h5h 6b5b 5h4h 5b4b " +
			"4h5i 4b5a"
		giveaway = "4k4/9/9/9/9/9/9/9/4K4 b P 1 moves P*5b 5a5b 5i5h 5b4a 5h5i 4a5a"
	)
	thrice := func(moves string) string { return strings.Repeat(moves, 3) }
	drawn := games.Outcome{Result: games.Draw, Ending: games.Repetition}
	checkerLoses := games.Outcome{Result: games.SecondWins, Ending: games.PerpetualCheck}
	for _, c := range []struct {
		what, line string
		verdict    games.Verdict
		outcome    games.Outcome
	}{
		{"second occurrence", "startpos moves" + shuffle, games.Drawn, games.Outcome{}},
		{"third occurrence", "startpos moves" + shuffle + shuffle + " 5i5h 5a5b 5h5i", games.Drawn, games.Outcome{}},
		{"fourth, the start included", "startpos moves" + thrice(shuffle), games.Drawn, drawn},
		{"a cycle of 20 plies", "startpos moves" + longWayOut, games.Drawn, games.Outcome{}},
		{"the other side to move", "startpos moves 5i5h 5a5b 5h4h 5b5a 4h5i", games.Open, games.Outcome{}},
		{"one round of checks", chase + checks, games.Lost, games.Outcome{}},
		{"the victim completes it", chase + thrice(checks), games.Lost, checkerLoses},
		{"the checker completes it", fleeing + thrice(flight), games.Won, checkerLoses},
		{"one quiet round among them", chase + " 9i9h 1a1b 9h9i 1b1a" + checks + checks, games.Lost, drawn},
		{"the same board, a pawn given away", giveaway, games.Behind, games.Outcome{}},
		{
			"the same board, a pawn received", "4k4/9/9/9/9/9/9/4K4/9 w P 1 moves 5a4a P*4b 4a4b 5h5i 4b5a 5i5h",
			games.Ahead, games.Outcome{},
		},
		{
			"the same board, pieces traded", "4k4/9/9/9/9/9/9/9/4K4 b Pl 1 moves P*5b 5a5b 5i4i L*4h 4i4h 5b4a " +
				"4h5i 4a5a", games.Open, games.Outcome{},
		},
		{"checkmate", "8k/9/8P/9/9/9/9/9/K8 b G 1 moves G*1b", games.Open, games.Outcome{
			Result: games.FirstWins, Ending: games.Checkmate,
		}},
		{"no move, and no check", "8k/6G2/7G1/9/9/9/9/9/K8 w - 1", games.Open, games.Outcome{
			Result: games.FirstWins, Ending: games.Stalemate,
		}},
	} {
		p := play(t, c.line)
		if p.Status().Verdict != c.verdict || p.Outcome() != c.outcome {
			t.Errorf("%s: verdict %d and %+v, want %d and %+v", c.what, p.Status().Verdict, p.Outcome(), c.verdict,
				c.outcome)
		}
	}
}

func TestNoRepetitionAcrossANullMove(t *testing.T) {
	p := play(t, "startpos moves 5i5h")
	p.MakeNull()
	p.Make(mustMove(t, p, "5h5i"))
	if status, _ := p.MakeNull(); status != start().Status() {
		t.Errorf("back at the start, the status is %+v", status)
	}
	if p.Make(mustMove(t, p, "5i5h")).Verdict != games.Open {
		t.Error("a position from before the null moves counts as repeated")
	}
}

func TestDeclaration(t *testing.T) {
	const tenPieces = "+R+B+P+P+P+P+P+P+P/4K3+P/9/9/9/9/9/9/4k4 b "
	for _, c := range []struct {
		what, sfen string
		sente      bool
		gote       bool
	}{
		{"28 points", tenPieces + "RB 1", true, true},
		{"27 points", tenPieces + "RGSNL 1", false, true},
		{"26 points", tenPieces + "R3P 1", false, false},
		{"nine pieces", "+R+B+P+P+P+P+P+P+P/4K4/9/8+P/9/9/9/9/4k4 b RB4G 1", false, false},
		{"points outside the zone", "+R+B+P+P+P+P+P+P+P/4K3+P/9/8R/9/9/9/9/4k4 b B 1", false, false},
		{"the king outside", "+R+B+P+P+P+P+P+P+P/8+P/9/4K4/9/9/9/9/4k4 b RB 1", false, false},
		{"in check", "+R+B+P+P+P+P+P+P+P/4K3+P/4g4/9/9/9/9/9/4k4 b RB 1", false, false},
	} {
		p := play(t, c.sfen)
		for q, want := range map[*position]bool{p: c.sente, swapSides(t, p): c.gote} {
			if q.CanDeclare() != want || (q.Status().Verdict == games.Won) != want || q.Outcome() != (games.Outcome{}) {
				t.Errorf("%s, for %s: may declare %v, verdict %d, %+v", c.what, sideNames[q.side], q.CanDeclare(),
					q.Status().Verdict, q.Outcome())
			}
		}
	}
	if p := play(t, "+R+B+P+P+P+P+P+P+P/8+P/9/4K4/9/9/9/9/4k4 b RB 1 moves 5d5c 5i5h"); !p.CanDeclare() {
		t.Error("a king that has just entered may not declare")
	}
}

func TestReferenceRulings(t *testing.T) {
	results := map[string]games.Result{
		"black": games.FirstWins, "white": games.SecondWins, "draw": games.Draw, "none": games.Undecided,
	}
	for _, row := range referenceRows(t, "rules/expected.tsv") {
		file, next, want := row[0], row[1], results[row[2]]
		p := play(t, row[4])
		if final := readOne(t, string(referenceFile(t, "rules/"+file))).Final(); final.String() != p.String() {
			t.Errorf("%s ends at %s, want %s", file, final, p)
		}
		got := p.Outcome().Result
		switch {
		case next == "win" && p.CanDeclare():
			got = games.WinFor(p.side)
		case next != "-":
			if _, err := p.ParseMove(next); err != nil {
				got = games.WinFor(p.side.Other())
			}
		case got == games.Undecided && p.ply >= 256: // That server's move limit.
			got = games.Draw
		}
		if got != want {
			t.Errorf("%s (%s): %v, want %v", file, row[3], got, want)
		}
	}
}

func TestLongGameUnwinds(t *testing.T) {
	p := start().(*position)
	for range 500 {
		for _, text := range []string{"5i5h", "5a5b", "5h5i", "5b5a"} {
			p.Make(mustMove(t, p, text))
		}
	}
	for p.ply > 0 {
		p.Unmake()
	}
	if p.String() != startSFEN || p.Make(mustMove(t, p, "5i5h")).Verdict != games.Open {
		t.Errorf("moves that were taken back have left their mark on %s", p)
	}
}
