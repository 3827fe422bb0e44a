package sentei

import (
	"time"

	"github.com/sentei/sentei/internal/cputime"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

const (
	// The positions follow from the budget, not from the clock, so that a seed
	// gives the same model on any machine. The cap keeps training within 1 GB.
	positionsPerSecond = 50
	leastPositions     = 100
	mostPositions      = 36_000

	// Short moves buy many games, and so a narrow interval.
	fastMove  = 2 * time.Millisecond
	slowMove  = 8 * fastMove
	nodeLimit = 5000
	hashMB    = 4
	// cpuClock keeps equal time fair while the machine does other work.
	cpuClock = cputime.Supported

	// fullBudget is the budget from which every kind of match is played.
	fullBudget = 2 * DefaultBudget
)

// plan is how a run spends its budget.
type plan struct {
	// An ordering is learned from orderPositions, and pruning from positions.
	orderPositions, positions int
	matches                   []plannedMatch
}

type plannedMatch struct {
	// name is the match's folder.
	name     string
	opponent string
	limits   selfplay.Limits
	budget   time.Duration
}

func (m plannedMatch) equal() string {
	if m.limits.Nodes > 0 {
		return "nodes"
	}
	return "time"
}

// planFor gives two thirds of a budget to games, most of them to the question
// that is hardest to settle: whether the model beats the hand-tuned rules.
func planFor(budget time.Duration) plan {
	percent := func(share int) time.Duration { return budget / 100 * time.Duration(share) }
	fast := selfplay.Limits{MoveTime: fastMove}
	p := plan{positions: min(max(int(budget.Seconds()*positionsPerSecond), leastPositions), mostPositions)}
	p.orderPositions = p.positions / 2
	if budget < fullBudget {
		p.matches = []plannedMatch{
			{"none-time", pruning.None, fast, percent(12)},
			{"hand-time", pruning.Hand, fast, percent(53)},
		}
		return p
	}
	p.matches = []plannedMatch{
		{"none-time", pruning.None, fast, percent(8)},
		{"futility-time", pruning.Futility, fast, percent(8)},
		{"hand-time", pruning.Hand, fast, percent(25)},
		{"hand-nodes", pruning.Hand, selfplay.Limits{Nodes: nodeLimit}, percent(9)},
		{"hand-longer", pruning.Hand, selfplay.Limits{MoveTime: slowMove}, percent(15)},
	}
	return p
}
