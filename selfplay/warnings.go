package selfplay

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/protocol"
	"github.com/sentei/sentei/search"
)

// checkPlayers opens every player once, so that a mistake shows before any game
// is played.
func (m *match) checkPlayers(ctx context.Context, seats []*seat) error {
	for _, s := range seats {
		if err := s.start(ctx); err != nil {
			return err
		}
		switch player := s.player.(type) {
		case *protocol.Engine:
			clock := search.Clock{Remaining: s.limits.Time, Increment: s.limits.Increment, Byoyomi: s.limits.Byoyomi}
			limits := search.Limits{Nodes: s.limits.Nodes, Depth: s.limits.Depth, MoveTime: s.limits.MoveTime, Clocks: [2]search.Clock{clock, clock}}
			if err := player.CheckLimits(limits); err != nil {
				return optionsError{err}
			}
			if m.CPUClock && runtime.GOOS != "linux" {
				m.Warn(fmt.Sprintf("%s is charged wall time: only Linux gives the processor time of an outside engine", s.name))
			}
		case interface{ Warnings() []string }:
			for _, warning := range player.Warnings() {
				m.Warn(s.name + ": " + warning)
			}
		}
	}
	return nil
}

// plannedPairs is Pairs, less the rounds that are certain to be copies.
func (m *match) plannedPairs() int {
	varies := func(p PlayerSpec) bool { return p.outside() || p.threads() > 1 || p.Limits.timed() }
	if m.book == nil || slices.ContainsFunc(m.Players, varies) || m.Pairs > 0 && m.Pairs <= len(m.book.lines) {
		return m.Pairs
	}
	return len(m.book.lines)
}

func (m *match) warnOfPlan() {
	if planned := m.plannedPairs(); planned < m.Pairs {
		m.Warn(fmt.Sprintf("there are fewer openings (%d) than pairs (%d), and these players repeat their games; copies are no evidence, so each opening is played once",
			planned, m.Pairs))
	} else if planned > m.Pairs {
		m.Warn(fmt.Sprintf("these players repeat their games, so the match ends after the last opening at the latest (there are %d)", planned))
	} else if m.book != nil && m.Pairs > len(m.book.lines) {
		m.Warn(fmt.Sprintf("there are fewer openings (%d) than pairs (%d), so openings repeat; pairs that are copies of earlier ones are not counted",
			len(m.book.lines), m.Pairs))
	}
	if m.ledger.next > m.schedule.limit {
		m.Warn(fmt.Sprintf("%s already holds %d pairs, more than were asked for; all of them count", m.Dir, m.ledger.next))
	}
	m.warnOfCores()
}

func (m *match) warnOfCores() {
	if threads, cores := coresPerGame(m.Players), runtime.GOMAXPROCS(0); m.Jobs > cores/threads {
		consequence := "the games will be no faster"
		if !m.CPUClock && slices.ContainsFunc(m.Players, func(p PlayerSpec) bool { return p.Limits.timed() }) {
			consequence = "players may lose on time"
		}
		m.Warn(fmt.Sprintf("jobs (%d) times threads (%d) exceed the cores (%d): %s", m.Jobs, threads, cores, consequence))
	}
}

// faultsShown is how many faults of one kind are shown for each player.
const faultsShown = 3

func (m *match) warnOfFaults(e *entry) {
	round, players := m.ledger.locate(e.Pair)
	for i, g := range e.Games {
		if g.Fault == "" {
			continue
		}
		loser := players[i]
		if g.outcome().Result == games.FirstWins {
			loser = players[1-i]
		}
		name := m.Players[loser].Name
		m.warnAtMost(faultsShown, name+" "+string(g.Ending), fmt.Sprintf("%s lost game %d of round %d (%s): %s", name, i+1, round+1, g.Ending, g.Fault))
	}
}

func (m *match) warnAtMost(times int, subject, message string) {
	if m.told[subject]++; m.told[subject] <= times {
		m.Warn(message)
	}
}
