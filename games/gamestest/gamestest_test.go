package gamestest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

func rarePositions() []string {
	return []string{
		"4k3/1P4P1/8/8/8/8/1p4p1/4K3 w - - 0 1",
		"startpos moves f2f3 e7e5 g2g4 d8h4",
		"startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8",
	}
}

// Without this, a case below might fail for the wrapper's fault, not its own.
func TestASoundGamePasses(t *testing.T) { Run(t, flaw{}.build(), rarePositions()...) }

func TestEveryCheckFindsItsFlaws(t *testing.T) {
	cases := slices.Concat(ruleCases(), abilityCases(), evaluatorCases(), recordCases())
	for _, c := range checks() {
		tried := 0
		for _, broken := range cases {
			if broken.check != c.name {
				continue
			}
			tried++
			s, err := newSuite(broken.flaw.build(), rarePositions(), 2000)
			if err == nil {
				err = s.run(c)
			}
			if err == nil || !strings.Contains(err.Error(), broken.complaint) {
				t.Errorf("%s: got %v, want a complaint with %q", c.name, err, broken.complaint)
			}
		}
		if tried == 0 {
			t.Errorf("no broken game shows that %s can fail", c.name)
		}
	}
}

func TestABadDescriptionIsRefused(t *testing.T) {
	for complaint, spoil := range map[string]func(*games.Game){
		"Name is":           func(g *games.Game) { g.Name = "two words" },
		"Protocol is":       func(g *games.Game) { g.Protocol = "xboard" },
		"the board is":      func(g *games.Game) { g.Files = 16 },
		"MaxPlies is":       func(g *games.Game) { g.MaxPlies = 0 },
		"must all be set":   func(g *games.Game) { g.Parse = nil },
		"needs ReadRecords": func(g *games.Game) { g.ReadRecords = nil },
		"without the dot":   func(g *games.Game) { g.Extensions = []string{".pgn"} },
		"a format is named": func(g *games.Game) { g.Formats[0].Name = "PGN" },
		"is in Extensions":  func(g *games.Game) { g.Formats[0].Extension = "other" },
		"Kinds has":         func(g *games.Game) { g.Kinds = nil },
		"lower-case":        func(g *games.Game) { g.Kinds[1].Name = "Pawn" },
		"Value ≤ Capture":   func(g *games.Game) { g.Kinds[1].Capture = 0 },
		"is empty":          func(g *games.Game) { g.Evaluators = nil },
		"needs Fingerprint": func(g *games.Game) { g.Evaluators[0].Fingerprint = "" },
	} {
		if err := firstFaults(flaw{game: spoil}.build()); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want a complaint with %q", err, complaint)
		}
	}
}

func TestAFaultNamesALineThatShowsIt(t *testing.T) {
	game := flaw{legal: func(p sound, m games.Move) bool { return !m.IsNoisy() && p.Legal(m) }}.build()
	s, err := newSuite(game, nil, 100)
	if err != nil {
		t.Fatal(err)
	}
	if err = s.run(check{body: checkLegal}); err == nil {
		t.Fatal("the flaw was not found")
	}
	_, line, _ := strings.Cut(err.Error(), "\nat: ")
	record, err := game.ParseLine(line)
	if err != nil {
		t.Fatal(err)
	}
	if len(record.Final().Moves(games.Noisy, nil)) == 0 {
		t.Errorf("there is no capture to refuse after %s", line)
	}
}

func TestKeysFromARandomSeedAreFound(t *testing.T) {
	salt := rand.Uint64()
	game := flaw{status: func(_ *mutant, status *games.Status) { status.Key ^= salt }}.build()
	if inSecondProcess() {
		Run(t, game)
		return
	}
	s, err := newSuite(game, nil, sampleSize())
	if err != nil {
		t.Fatal(err)
	}
	if err := s.compareWithSecondProcess(t.Context(), t.Name()); err == nil ||
		!strings.Contains(err.Error(), "differ between processes") {
		t.Errorf("got %v, want a complaint about the keys", err)
	}
}

// firstFaults returns the first fault in each part of the contracts, or nil.
func firstFaults(game *games.Game, positions ...string) error {
	s, err := newSuite(game, positions, sampleSize())
	if err != nil {
		return err
	}
	var faults []error
	for _, c := range checks() {
		if err := s.run(c); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", c.name, err))
		}
	}
	return errors.Join(faults...)
}
