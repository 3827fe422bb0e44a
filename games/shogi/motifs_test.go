package shogi

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

var classNames = []string{"pawn", "light", "general", "major", "king"}

// motifName spells a motif. Squares are as the mover's view has them, and castles as their owner's has.
func motifName(motif uint16) string {
	n, end := int(motif)%sideMotifs, func(format string, values ...any) string {
		return [2]string{"own ", "foe "}[int(motif)/sideMotifs] + fmt.Sprintf(format, values...)
	}
	in := func(first, next int) bool {
		if n >= next {
			return false
		}
		n -= first
		return true
	}
	switch {
	case in(siegeMotifs, targetMotifs):
		return end("siege %s by %s, %d against %d", kindNames[n/6/kingClass], classNames[n/6%kingClass], 1+n/3%2, n%3)
	case in(targetMotifs, escapeMotifs):
		s := games.Square(n % squareCount)
		return end("target %s %d%c losing=%d", kindNames[n/squareCount/2], fileOf(s)+1, 'a'+rankOf(s), n/squareCount%2)
	case in(escapeMotifs, threatMotifs):
		return end("%s escapes=%d", kindNames[n/4], n%4)
	case in(threatMotifs, castleMotifs):
		return end("loses major=%d general=%d light=%d", n/9, n/3%3, n%3)
	case in(castleMotifs, guardMotifs):
		return end("castle in=%d ahead=%d, %d against %d, %s", n/18/5-2, 2-n/18%5, 1+n/9%2, n/3%3,
			[3]string{"empty", "friend", "enemy"}[n%3])
	case in(guardMotifs, dropCheckMotifs):
		return end("bare=%d solid=%d", n/5, n%5)
	case in(dropCheckMotifs, moveCheckMotifs):
		return end("drops GRBSNL=%06b flights=%d", n/5, n%5)
	case in(moveCheckMotifs, pinMotifs):
		return end("checks RBNG=%04b flights=%d", n/5, n%5)
	case in(pinMotifs, mobilityMotifs):
		return end("king behind %s %s", [2]string{"enemy", "friendly"}[n/16], kindNames[n%16])
	case in(mobilityMotifs, holeMotifs):
		return end("%s mobility=%d", [2]string{"bishop", "rook"}[n/16], n%16)
	case in(holeMotifs, entryMotifs):
		return end("pairs of holes=%d RB=%02b", n/4, n%4)
	case in(entryMotifs, pawnDropMotifs):
		return end("entries NRBP=%04b", n)
	}
	n -= pawnDropMotifs
	return end("pawn drop blows=%d dangles=%d near=%d", n%4, n/4%2, n/8)
}

// motifNames returns those that have some words, sorted.
func motifNames(p *position, words string) (names []string) {
	for _, motif := range p.appendMotifs(nil) {
		if name := motifName(motif); strings.Contains(name, words) {
			names = append(names, name)
		}
	}
	return slices.Sorted(slices.Values(names))
}

func TestMotifsSayWhatIsOnTheBoard(t *testing.T) {
	for sfen, want := range map[string][]string{
		"k8/9/9/9/4p4/4S4/4G4/9/8K b - 1": {
			"own siege silver by pawn, 1 against 1", "own target silver 5f losing=1", "own silver escapes=3",
			"own loses major=0 general=1 light=0", "foe siege pawn by general, 1 against 0",
			"foe loses major=0 general=0 light=0", "own bare=3 solid=0",
		},
		"k8/9/9/9/9/8p/8N/9/K8 b - 1":      {"own target knight 9g losing=1", "own knight escapes=1"},
		"4k4/9/4P4/9/9/9/9/9/4K4 w GSN 1":  {"own drops GRBSNL=100110 flights=4", "foe drops GRBSNL=000000 flights=4"},
		"4k4/9/9/9/9/9/9/9/4K4 w RBGSL 1":  {"own drops GRBSNL=011001 flights=4", "own pairs of holes=7 RB=11"},
		"8k/9/7GP/9/9/9/9/9/K8 w - 1":      {"own checks RBNG=0001 flights=1", "own entries NRBP=0001"},
		"k8/9/9/9/9/9/9/9/K6R1 w - 1":      {"own checks RBNG=1000 flights=3", "own entries NRBP=0100"},
		"4k4/4s4/9/9/4L4/9/9/9/K8 w - 1":   {"own king behind friendly silver"},
		"4k4/9/4S4/9/4L4/9/9/9/K8 w - 1":   {"own king behind enemy silver"},
		"k8/9/9/9/9/9/9/1G7/KB5R1 b - 1":   {"own bishop mobility=8", "own rook mobility=14"},
		"k8/9/7n1/9/9/9/9/9/K8 w P 1":      {"own pawn drop blows=2 dangles=1 near=1"},
		"k8/9/7n1/9/9/9/7P1/9/K8 w P 1":    {"own pawn drop blows=0 dangles=1 near=1"},
		"k8/9/6gn1/9/9/9/PPP6/9/K8 w P 1":  {"own pawn drop blows=1 dangles=1 near=0"},
		"6gk1/6gs1/9/7R1/9/9/9/9/K8 w - 1": {"own castle in=0 ahead=1, 1 against 2, friend", "own bare=1 solid=2"},
		"1kg6/1sg6/9/1R7/9/9/9/9/K8 w - 1": {"own castle in=0 ahead=2, 1 against 2, empty"},
		"1k7/9/9/2P6/2R6/9/9/9/K8 w - 1":   {"own castle in=1 ahead=2, 1 against 0, empty"},
		"7k1/9/6S2/6P2/9/9/9/9/K8 w - 1":   {"own castle in=1 ahead=2, 1 against 0, enemy"},
	} {
		got := motifNames(play(t, sfen), "")
		for _, name := range want {
			if !slices.Contains(got, name) {
				t.Errorf("%s lacks %q among %q", sfen, name, got)
			}
		}
	}
}

// eachWithKings visits random positions that have both kings.
func eachWithKings(t *testing.T, visit func(p *position)) {
	t.Helper()
	wander(t, 2, func(p *position, _ []games.Move) {
		if p.king(sente) != games.NoSquare && p.king(gote) != games.NoSquare {
			visit(p)
		}
	})
}

// The reference asks each square for its attackers.
func TestEveryAttackedPieceAndCastleSquareHasItsMotif(t *testing.T) {
	eachWithKings(t, func(p *position) {
		var sieges, castles []string
		for us := range games.Side(2) {
			owner, k := [2]string{"own", "foe"}[us^p.side], p.king(us)
			for s := range games.Square(squareCount) {
				enemies, friends := p.attackers(us.Other(), s, p.occupied()), p.attackers(us, s, p.occupied())
				if s == k || !enemies.any() {
					continue
				}
				occupant, attackers := "empty", min(enemies.count(), 2)
				if p.pieces(us.Other()).has(s) {
					occupant = "enemy"
				} else if p.pieces(us).has(s) {
					least := uint8(kingClass)
					for b := enemies; b.any(); b = b.rest() {
						least = min(least, classOfKind[p.at(b.first()).Kind()])
					}
					occupant, sieges = "friend", append(sieges, fmt.Sprintf("%s siege %s by %s, %d against %d", owner,
						kindNames[p.at(s).Kind()], classNames[least-1], attackers, min(friends.count(), 2)))
				}
				home := seenBy(us, k)
				from, to := games.Square(cell(home, home, true)), games.Square(cell(home, seenBy(us, s), true))
				if in, ahead := fileOf(to)-fileOf(from), rankOf(from)-rankOf(to); max(in, -in, ahead, -ahead) <= 2 {
					castles = append(castles, fmt.Sprintf("%s castle in=%d ahead=%d, %d against %d, %s",
						owner, in, ahead, attackers, min(friends.without(only(k)).count(), 2), occupant))
				}
			}
		}
		for words, want := range map[string][]string{"siege": sieges, "castle": castles} {
			if slices.Sort(want); !slices.Equal(motifNames(p, words), want) {
				t.Fatalf("%s has %q, want %q", p, motifNames(p, words), want)
			}
		}
	})
}

func TestMotifsDoNotDependOnColour(t *testing.T) {
	eachWithKings(t, func(p *position) {
		if got, want := motifNames(swapSides(t, p), ""), motifNames(p, ""); !slices.Equal(got, want) {
			t.Fatalf("%s has %q, and with the colours swapped %q", p, want, got)
		}
	})
}
