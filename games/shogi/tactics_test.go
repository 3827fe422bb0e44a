package shogi

import (
	"slices"
	"testing"

	"github.com/sentei/sentei/games"
)

func mates(p *position, m games.Move) bool {
	p.Make(m)
	defer p.Unmake()
	return p.Outcome().Ending == games.Checkmate
}

// probe returns whether MateInOne finds a mate, and fails if it is a false one.
func probe(t *testing.T, p *position) bool {
	t.Helper()
	m := p.MateInOne()
	if m != games.NoMove && (!p.Legal(m) || !mates(p, m)) {
		t.Fatalf("%s: %s is not a legal mate", p, p.FormatMove(m))
	}
	return m != games.NoMove
}

func TestMateInOneOnReferenceMates(t *testing.T) {
	for file, leastPercent := range map[string]int{"mate-1-ply.sfen.gz": 90, "no-mate-1-ply.sfen.gz": 0} {
		found, tried := 0, 0
		for _, sfen := range referenceLines(t, "mate/"+file) {
			if p := play(t, sfen); !p.Status().InCheck {
				tried++
				found += int(flag(probe(t, p) || probe(t, swapSides(t, p))))
			}
		}
		t.Logf("%s: a mate in %d of the %d positions that are not check", file, found, tried)
		if found*100 < leastPercent*tried || leastPercent == 0 && found > 0 {
			t.Errorf("%s: found %d mates in %d positions", file, found, tried)
		}
	}
}

func TestMateInOneFindsDropsAndInventsNothing(t *testing.T) {
	found := 0
	wander(t, 40, func(p *position, moves []games.Move) {
		switch {
		case p.Status().InCheck:
		case probe(t, p):
			found++
		default:
			target := p.king(p.side.Other())
			for _, m := range moves {
				if m.IsDrop() && !between(target, m.To()).any() && p.GivesCheck(m) && mates(p, m) {
					t.Fatalf("%s: missed %s", p, p.FormatMove(m))
				}
			}
		}
	})
	if found == 0 {
		t.Error("the games held no mate")
	}
}

func TestInspect(t *testing.T) {
	value, capture := boardValue, captureValue
	for _, c := range []struct {
		what, sfen, move string
		want             games.Traits
	}{
		{"a free pawn", "k8/9/9/4p4/9/9/9/4R4/8K b - 1", "5h5d", games.Traits{Exchange: capture[pawn]}},
		{"a guarded pawn", "k8/9/4g4/4p4/9/9/9/4R4/8K b - 1", "5h5d", games.Traits{
			Exchange: capture[pawn] - capture[rook],
		}},
		{"a lance behind", "k8/9/4g4/4p4/4S4/9/9/4L4/8K b - 1", "5e5d", games.Traits{
			Exchange: capture[pawn], Threat: true,
		}},
		{"a promotion", "k8/9/9/4P4/9/9/9/9/8K b - 1", "5d5c+", games.Traits{Exchange: value[tokin] - value[pawn]}},
		{"a drop that the king takes", "4k4/9/9/9/9/9/9/9/8K b G 1", "G*5b", games.Traits{
			Exchange: -capture[gold], Check: true,
		}},
		{"one that it cannot", "4k4/9/4P4/9/9/9/9/9/8K b G 1", "G*5b", games.Traits{Check: true}},
		{"a fork", "k8/3r1g3/9/9/9/9/9/9/8K b N 1", "N*5d", games.Traits{Threat: true}},
		{"a blocked line", "k3r4/9/4p4/9/9/9/9/9/8K b L 1", "L*5g", games.Traits{}},
		{"a discovered check", "4k4/9/9/9/4S4/9/9/4L4/8K b - 1", "5e4d", games.Traits{Check: true}},
	} {
		p := play(t, c.sfen)
		if got := p.Inspect(mustMove(t, p, c.move)); got != c.want {
			t.Errorf("%s: %+v, want %+v", c.what, got, c.want)
		}
	}
}

func TestInspectAgreesWithTheOtherAbilities(t *testing.T) {
	wander(t, 5, func(p *position, moves []games.Move) {
		for _, m := range moves {
			traits := p.Inspect(m)
			if !p.ExchangeAtLeast(m, traits.Exchange) || p.ExchangeAtLeast(m, traits.Exchange+1) {
				t.Fatalf("%s: ExchangeAtLeast(%s) does not turn at %d", p, p.FormatMove(m), traits.Exchange)
			}
			foreseen, checks := p.GivesCheck(m), p.Make(m).InCheck
			p.Unmake()
			if traits.Check != checks || foreseen != checks {
				t.Fatalf("%s: %s checks: %v, but Inspect says %v and GivesCheck %v", p, p.FormatMove(m), checks,
					traits.Check, foreseen)
			}
		}
	})
}

func TestSurveyFindsEveryThreat(t *testing.T) {
	wander(t, 5, func(p *position, _ []games.Move) {
		var want games.SquareSet
		for ours := p.pieces(p.side); ours.any(); ours = ours.rest() {
			s := ours.first()
			attackers := p.attackers(p.side.Other(), s, p.occupied())
			for ; attackers.any(); attackers = attackers.rest() {
				if kind := p.at(attackers.first()).Kind(); kind != king &&
					boardValue[kind] < boardValue[p.at(s).Kind()] {
					want.Add(s)
				}
			}
		}
		if got := p.Survey().Threatened; got != want {
			t.Fatalf("%s: threatened %x, want %x", p, got, want)
		}
	})
}

func TestPhaseSpansRealGames(t *testing.T) {
	if opening, ending := play(t, startSFEN).phase(), play(t, bareKings).phase(); opening != 0 ||
		ending != games.Phases-1 {
		t.Errorf("the phases run from %d to %d", opening, ending)
	}
	var counts [games.Phases]int
	positions := gamePositions(t)
	for _, p := range positions {
		counts[p.phase()]++
	}
	t.Log("positions by phase:", counts)
	if slices.Min(counts[:]) < len(positions)/25 {
		t.Errorf("a phase is hardly used: %v", counts)
	}
}
