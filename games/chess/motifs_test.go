package chess

import (
	"fmt"
	"slices"
	"testing"
)

// motifName spells a motif, with squares as the mover's view has them.
func motifName(motif uint16) string {
	const letters = " PNBRQK"
	if motif >= balanceMotifs {
		return materialName(int(motif))
	}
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
	case n < threatMotifs:
		return fmt.Sprintf("%s mobility=%d", owner, n-mobilityMotifs)
	case n < escapeMotifs:
		n -= threatMotifs
		return fmt.Sprintf("%s loses P=%d minor=%d R=%d Q=%d", owner, n/18, n/6%3, n/2%3, n%2)
	case n < raceMotifs:
		n -= escapeMotifs
		return fmt.Sprintf("%s %c escapes=%d", owner, letters[2+n/4], n%4)
	case n < castlingMotifs:
		n -= raceMotifs
		return fmt.Sprintf("%s race rank=%d company=%d enemies=%d outruns=%d", owner, n/24+2, n/8%3, n/2%4, n%2)
	case n < approachMotifs:
		return fmt.Sprintf("%s castles KQ=%02b", owner, n-castlingMotifs)
	case n < armyMotifs:
		n -= approachMotifs
		return fmt.Sprintf("%s steps own=%d weak=%d", owner, n/5+1, n%5+1)
	}
	n -= armyMotifs
	return fmt.Sprintf("%s army Q=%d R=%d B=%d N=%d pawns=%s", owner, n/81, n/27%3, n/9%3, n/3%3,
		[3]string{"0-1", "2-4", "5+"}[n%3])
}

func materialName(n int) string {
	switch {
	case n < pawnCountMotifs:
		n -= balanceMotifs
		return fmt.Sprintf("lead P=%d minor=%d R=%d Q=%d stage=%d", n/135-3, n/27%5-2, n/9%3-1, n/3%3-1, n%3)
	case n < spanMotifs:
		n -= pawnCountMotifs
		return fmt.Sprintf("pawns %d against %d stage=%d", n/27, n/3%9, n%3)
	case n < endingMotifs:
		n -= spanMotifs
		return fmt.Sprintf("files=%d lead=%d stage=%d", n/15+1, n/3%5-2, n%3)
	case n < oppositeMotifs:
		n -= endingMotifs
		remnant := func(n int) string { return "Q"[:n/6] + "R"[:n/3%2] + "mm"[:n%3] }
		return fmt.Sprintf("ending K%s against K%s lead=%d", remnant(n/60), remnant(n/5%12), n%5-2)
	}
	n -= oppositeMotifs
	return fmt.Sprintf("opposite bishops lead=%d stage=%d", n/5-4, n%5)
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
		"k7/8/1p6/2p5/1P6/8/8/K6N w - - 0 1": {"own loses P=1 minor=0 R=0 Q=0", "foe army Q=0 R=0 B=0 N=0 pawns=2-4"},
		"8/Bkp5/1p6/8/8/8/8/K7 w - - 0 1":    {"own loses P=0 minor=1 R=0 Q=0", "own B escapes=0"},
		"k7/8/8/2p5/1Q1R4/8/8/K7 b - - 0 1":  {"foe loses P=0 minor=0 R=1 Q=1", "foe R escapes=3", "foe Q escapes=3"},
		"k7/8/7P/6P1/8/8/p7/K7 w - - 0 1": {
			"own race rank=6 company=2 enemies=0 outruns=1", "foe race rank=7 company=0 enemies=0 outruns=0",
			"own steps own=5 weak=1", "files=8 lead=1 stage=0",
		},
		"r3k3/p7/8/8/8/8/P7/4K2R w Kq - 0 1": {
			"own castles KQ=10", "foe castles KQ=01", "ending KR against KR lead=0", "files=1 lead=0 stage=1",
		},
		"k1b5/8/8/8/8/8/2PPP3/K1B5 b - - 0 1": {"opposite bishops lead=-3 stage=0", "pawns 0 against 3 stage=1"},
		"kq6/pp6/8/8/8/8/P7/KRNN4 w - - 0 1": {
			"lead P=-1 minor=2 R=1 Q=-1 stage=1", "own army Q=0 R=1 B=0 N=2 pawns=0-1",
			"own steps own=1 weak=5",
		},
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

// A number past its group would be read as one of the next.
func TestMotifsOfHugeArmiesStayInTheirGroups(t *testing.T) {
	got := motifNames(mustParse(t, "k7/pp6/8/8/8/8/PQQQRRRN/KNNBBB2 b - - 0 1"))
	for _, name := range []string{"foe army Q=1 R=2 B=2 N=2 pawns=0-1", "lead P=1 minor=-2 R=-1 Q=-1 stage=2"} {
		if !slices.Contains(got, name) {
			t.Errorf("%q is not among %q", name, got)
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
