package gamestest

import (
	"runtime"

	"github.com/sentei/sentei/games"
)

// probe calls methods that the search uses, in a position where next is legal.
type probe struct {
	name string
	// prepare may allocate, and returns the calls that may not.
	prepare func(p games.Position) func(next games.Move)
}

// ability makes a probe of a position's method, if the position has it.
func ability[Ability any](name string, call func(Ability, games.Move)) probe {
	return probe{name, func(p games.Position) func(games.Move) {
		able, ok := p.(Ability)
		return func(next games.Move) {
			if ok && !p.Status().InCheck {
				call(able, next)
			}
		}
	}}
}

func (s *suite) probes() []probe {
	buffer := make([]games.Move, 0, games.MaxMoves)
	probes := []probe{
		{"Make, Unmake, Side or Status", func(p games.Position) func(games.Move) {
			return func(games.Move) { _, _ = p.Side(), p.Status() }
		}},
		{"Moves or Legal", func(p games.Position) func(games.Move) {
			return func(next games.Move) {
				for stages := range games.All + 1 {
					p.Moves(stages, buffer)
				}
				p.Legal(next)
			}
		}},
		ability("MakeNull", func(p games.NullMover, _ games.Move) {
			if _, ok := p.MakeNull(); ok {
				p.UnmakeNull()
			}
		}),
		ability("GivesCheck", func(p games.Checker, m games.Move) { p.GivesCheck(m) }),
		ability("ExchangeAtLeast", func(p games.Exchanger, m games.Move) { p.ExchangeAtLeast(m, 0) }),
		ability("MateInOne", func(p games.MateFinder, _ games.Move) { p.MateInOne() }),
		ability("CanDeclare", func(p games.Declarer, _ games.Move) { p.CanDeclare() }),
		ability("Outline", func(p games.Outliner, _ games.Move) { p.Outline() }),
		ability("Board", func(p games.Mailbox, _ games.Move) { p.Board() }),
		ability("Survey or Inspect", func(p games.Inspector, m games.Move) { _, _ = p.Survey(), p.Inspect(m) }),
	}
	for _, e := range s.game.Evaluators {
		probes = append(probes, probe{"evaluator " + e.Name, func(p games.Position) func(games.Move) {
			evaluator := e.New()
			estimator, _ := evaluator.(games.Estimator)
			return func(next games.Move) {
				evaluator.Evaluate(p)
				if estimator != nil {
					estimator.Gain(p, next)
				}
			}
		}})
	}
	return probes
}

func checkAllocation(s *suite) {
	// The count of allocations is the whole process's, so keep others out.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	probes, roots := s.probes(), 0
	s.each(500, func(n node) {
		if roots++; roots > 24 {
			return
		}
		line := s.wander(n.Clone(), games.MaxPly)
		for _, probe := range probes {
			if allocates(n.Position, line, probe) {
				failf("%s allocates within %d plies of a Clone", probe.name, len(line))
			}
		}
	})
}

// allocates has no warm-up, unlike testing.AllocsPerRun, which would hide a
// history that grows. It tries again in case another goroutine was counted.
func allocates(root games.Position, line []games.Move, probe probe) bool {
	var before, after runtime.MemStats
	for range 10 {
		p := root.Clone()
		call := probe.prepare(p)
		runtime.ReadMemStats(&before)
		for _, m := range line {
			call(m)
			p.Make(m)
		}
		unmake(p, len(line))
		runtime.ReadMemStats(&after)
		if after.Mallocs == before.Mallocs {
			return false
		}
	}
	return true
}
