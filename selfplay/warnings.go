package selfplay

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ledger"
)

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
	if m.ledger.Next > m.schedule.limit {
		m.Warn(fmt.Sprintf("%s already holds %d pairs, more than were asked for; all of them count", m.Dir, m.ledger.Next))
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

func (m *match) warnOfFaults(e *ledger.Entry) {
	round, players := m.ledger.Locate(e.Pair)
	for i, g := range e.Games {
		if g.Fault == "" {
			continue
		}
		loser := players[i]
		if g.Outcome().Result == games.FirstWins {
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
