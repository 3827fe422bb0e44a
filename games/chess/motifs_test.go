package chess

import (
	"fmt"
	"slices"
	"testing"
)

// motifName spells a motif, with squares as the mover's view has them.
func motifName(motif uint16) string {
	const letters = " PNBRQK"
	owner, n := [2]string{"own", "foe"}[motif/sideMotifs], int(motif%sideMotifs)
	switch {
	case n < targetMotifs:
		return fmt.Sprintf("%s %c by %s, %d against %d", owner, letters[1+n/32],
			[4]string{"other", "rook", "minor", "pawn"}[n>>3&3], 1+n>>2&1, n>>1&1+n&1)
	case n < passerMotifs:
		n -= targetMotifs
		return fmt.Sprintf("%s %c%s losing=%d", owner, letters[1+n/128], squareName(square(n)), n/64%2)
	case n < pinMotifs:
		n -= passerMotifs
		return fmt.Sprintf("%s passer %s barred=%d", owner, squareName(square(n)), n/64)
	case n < dangerMotifs:
		n -= pinMotifs
		return fmt.Sprintf("%s %c behind %s %c", owner, "KQ"[n/16], [2]string{"enemy", "friendly"}[n/8%2], letters[n%8])
	case n < checkMotifs:
		n -= dangerMotifs
		return fmt.Sprintf("%s zone=%d weak=%d", owner, n/4, n%4)
	case n < forkMotifs:
		n -= checkMotifs
		return fmt.Sprintf("%s checks QRBN=%04b flights=%d", owner, n/5, n%5)
	case n < mobilityMotifs:
		n -= forkMotifs
		return fmt.Sprintf("%s faces pawn=%d knight=%d queen=%d", owner, n/6, n/2%3, n%2)
	}
	return fmt.Sprintf("%s mobility=%d", owner, n-mobilityMotifs)
}

func motifNames(p *position) (names []string) {
	for _, motif := range p.appendMotifs(nil) {
		names = append(names, motifName(motif))
	}
	return names
}

func TestMotifsSayWhatIsOnTheBoard(t *testing.T) {
	for fen, want := range map[string][]string{
		"k7/8/8/3p4/4N3/5P2/8/K7 w - - 0 1": {
			"own N by pawn, 1 against 1", "own Ne4 losing=1", "own passer f3 barred=0", "foe passer d5 barred=0",
			"own mobility=4", "foe mobility=0",
		},
		"k7/8/8/3p4/3P4/8/8/K7 b - - 0 1":   {"own zone=0 weak=0", "own checks QRBN=0000 flights=3"},
		"k7/8/3n4/3P4/8/8/8/K7 w - - 0 1":   {"own passer d5 barred=1"},
		"k2r4/7p/8/8/3N4/8/8/3K4 w - - 0 1": {"own K behind friendly N", "own N by rook, 1 against 0"},
		"k2r4/7p/8/3b4/8/8/8/K2Q4 w - - 0 1": {
			"own Q behind enemy B", "foe B by other, 1 against 1", "foe Bd5 losing=0",
		},
		"k6r/7p/8/8/8/8/PPP5/1K6 w - - 0 1":  {"own checks QRBN=0000 flights=2"},
		"k2r4/7p/8/8/8/8/PPP5/1K6 w - - 0 1": {"own checks QRBN=0100 flights=2"},
		"k7/7p/8/8/1q6/3b4/PP6/K7 w - - 0 1": {"own zone=4 weak=2", "own checks QRBN=1000 flights=0"},
		"1k6/7p/8/8/1n6/8/8/R3K3 w - - 0 1":  {"own faces pawn=0 knight=2 queen=0"},
		"k7/4p3/8/8/3N1N2/8/8/K7 w - - 0 1":  {"own faces pawn=2 knight=0 queen=0"},
		"k1r1r3/7p/8/8/8/8/8/K2Q4 w - - 0 1": {"own faces pawn=0 knight=0 queen=1"},
	} {
		got := motifNames(mustParse(t, fen))
		for _, name := range want {
			if !slices.Contains(got, name) {
				t.Errorf("%s lacks %q among %q", fen, name, got)
			}
		}
	}
}

// The reference asks each piece for its attackers.
func TestEveryAttackedPieceHasItsMotifs(t *testing.T) {
	for p := range randomPositions(t, 60) {
		var want []string
		for b := p.occupied() &^ p.kinds[king]; b != 0; b &= b - 1 {
			s, us := first(b), p.board[first(b)].Side()
			all := p.attackers(s, p.occupied())
			enemies, friends := all&p.sides[us^1], all&p.sides[us]
			if enemies == 0 {
				continue
			}
			least := pawn
			for enemies&p.kinds[least] == 0 {
				least++
			}
			class := [8]int{pawn: 0, knight: 1, bishop: 1, rook: 2, queen: 3, king: 3}
			owner, letter, losing := [2]string{"own", "foe"}[us^p.turn], " PNBRQ"[p.kindAt(s)], 0
			if friends == 0 || class[least] < class[p.kindAt(s)] {
				losing = 1
			}
			want = append(want,
				fmt.Sprintf("%s %c by %s, %d against %d", owner, letter,
					[4]string{"pawn", "minor", "rook", "other"}[class[least]],
					min(count(enemies), 2), min(count(friends), 2)),
				fmt.Sprintf("%s %c%s losing=%d", owner, letter, squareName(s^p.turning()), losing))
		}
		got := motifNames(p)
		if !slices.Equal(got[:len(want)], want) || p.appendMotifs(nil)[len(want)]%sideMotifs < passerMotifs {
			t.Fatalf("%s has %q, want %q first", p, got, want)
		}
	}
}

func TestMotifsDoNotDependOnColour(t *testing.T) {
	for p := range randomPositions(t, 60) {
		got, want := slices.Sorted(slices.Values(motifNames(mirrored(p)))), slices.Sorted(slices.Values(motifNames(p)))
		if !slices.Equal(got, want) {
			t.Fatalf("%s has %q, and with the colours swapped %q", p, want, got)
		}
	}
}
