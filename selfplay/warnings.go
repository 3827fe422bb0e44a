package selfplay

import (
	"fmt"
	"slices"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player"
)

func (m *match) warnOfPlan() {
	units, wanted := "pairs", m.Pairs
	if m.handicap != nil {
		units, wanted = "games", 2*m.Pairs
	}
	if m.Order.Singles {
		units, wanted = "rounds of games", (m.Pairs+m.Order.Repeats-1)/m.Order.Repeats
	}
	if planned := m.plannedPairs(); planned < m.Pairs {
		m.Warn(fmt.Sprintf("there are fewer openings (%d) than %s (%d), and these players repeat their games; copies "+
			"are no evidence, so each opening is played once",
			len(m.book.Lines), units, wanted))
	} else if planned > m.Pairs {
		m.Warn(fmt.Sprintf("these players repeat their games, so the match ends after the last opening at the latest "+
			"(there are %d)", len(m.book.Lines)))
	} else if m.book != nil && !m.NoOpenings && wanted > len(m.book.Lines) {
		m.Warn(fmt.Sprintf("there are fewer openings (%d) than %s (%d), so openings repeat, and count for less when "+
			"they do",
			len(m.book.Lines), units, wanted))
	}
	if m.scoreboard.Next > m.schedule.limit {
		m.Warn(fmt.Sprintf("%s already holds %d pairs, more than were asked for; all of them count",
			m.Dir, m.scoreboard.Next))
	}
	m.warnOfCores()
}

func (m *match) warnOfCores() {
	if threads, cores := player.CoresPerGame(m.Players), cputime.Cores(); m.Jobs > cores/threads {
		consequence := "the games will be no faster"
		if !m.CPUClock && slices.ContainsFunc(m.Players, func(p PlayerSpec) bool { return p.Limits.Timed() }) {
			consequence = "players may lose on time"
		}
		m.Warn(fmt.Sprintf("jobs (%d) times threads (%d) exceed the cores (%d): %s",
			m.Jobs, threads, cores, consequence))
	}
}

// faultsShown is how many faults of one kind are shown for each player.
const faultsShown = 3

func (m *match) warnOfFaults(e *matchlog.Entry) {
	round, players := m.scoreboard.Locate(e.Pair)
	for i, g := range e.Games {
		if g.Fault == "" {
			continue
		}
		// The side at fault is the one whose turn it is.
		_, opener := e.OpeningOf(i)
		name, verb := m.Players[players[e.PlayerOn(i, opener^games.Side(len(g.Nodes)&1))]].Name, "lost"
		if g.Outcome().Result == games.Draw {
			verb = "drew"
		}
		m.warnAtMost(faultsShown, name+" "+string(g.Ending),
			fmt.Sprintf("%s %s game %d of round %d (%s): %s", name, verb, i+1, round+1, g.Ending, g.Fault))
	}
}

// warnOfLimits tells of limits that a pair shows not to do what was meant.
func (m *match) warnOfLimits(e *matchlog.Entry) {
	_, players := m.scoreboard.Locate(e.Pair)
	for i := range e.Games {
		g := &e.Games[i]
		if g.Ending == games.MoveLimit && g.Moves == "" {
			m.warnAtMost(1, "no moves", fmt.Sprintf("a game was drawn before its first move: its opening alone "+
				"reaches the limit of %d plies", m.referee.Adjudication.MaxPlies))
		}
		for firstPly := range 2 {
			_, opener := e.OpeningOf(i)
			if player := m.Players[players[e.PlayerOn(i, opener^games.Side(firstPly))]]; player.Outside() &&
				overruns(g, firstPly, player.Limits) {
				m.warnAtMost(1, player.Command+" overrun",
					fmt.Sprintf("%s takes over twice its limit (%v) on most moves, so it is stronger than the limit "+
						"says; raise that, or use a depth or a clock", player.Name, player.Limits))
			}
		}
	}
}

// overruns looks at every second move. Many engines check their limits only
// every few thousand nodes, and the time margin forgives that on every move.
func overruns(g *matchlog.Game, firstPly int, l Limits) bool {
	const leastMoves, spareTime = 4, 5 * time.Millisecond
	moves, over := 0, 0
	for ply := firstPly; ply < len(g.Nodes); ply += 2 {
		note := g.Note(ply)
		if moves++; l.Nodes > 0 && overrunsNodes(note.Nodes, l.Nodes) ||
			l.MoveTime > 0 && note.Elapsed/2 > l.MoveTime+spareTime {
			over++
		}
	}
	return moves >= leastMoves && 2*over > moves
}

func (m *match) warnAtMost(times int, subject, message string) {
	if m.told[subject]++; m.told[subject] <= times {
		m.Warn(message)
	}
}
