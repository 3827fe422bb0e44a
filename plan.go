package sentei

import (
	"time"

	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

const (
	// The work on a model follows from the budget, not from the clock, so that a seed
	// gives the same model on any machine that is fast enough. The caps keep training within 1 GB.
	positionsPerSecond = 50
	leastPositions     = 100
	mostPositions      = 36_000

	orderingPerSecond = 125
	mostOrdering      = 45_000

	// Calibration plays a pair for each second, if that makes enough to learn from.
	leastCalibration = 100
	mostCalibration  = 20_000
	// A node limit keeps the model the same on every machine. This one is about a fastMove.
	calibrationNodes = 3000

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

// A machine that is too slow for that work ends each stage once so many percent of the budget have gone.
const (
	orderingUntil    = 36
	pruningUntil     = 56
	calibrationUntil = 72
	// The calibration's check has checkShare percent after that.
	checkShare = 8
	// neverCut positions are searched whatever the time, since fewer give no model.
	neverCut = 250
)

// The paper's protocol. Its moves took 10 s.
const (
	paperPositions          = 25_000
	paperPositionsPerSecond = 105
	paperDepth              = 5
	paperAudit              = 0.1
	paperMove               = 10 * time.Millisecond
	paperNodes              = 10_000
)

// plan is how a run spends its budget.
type plan struct {
	// ordering has no positions if no ordering is learned.
	ordering, pruning selfplay.CollectOptions
	// searcher is the preset that searches the positions.
	searcher    string
	calibration plannedCalibration
	matches     []plannedMatch
}

// plannedCalibration is the games on which the thresholds are tuned and checked.
type plannedCalibration struct {
	pairs int
	nodes uint64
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

// shareOf returns match i's part of the time that it and those after it have.
func (p plan) shareOf(i int, left time.Duration) time.Duration {
	var planned time.Duration
	for _, m := range p.matches[i:] {
		planned += m.budget
	}
	return max(time.Duration(float64(left)*float64(p.matches[i].budget)/float64(planned)), time.Millisecond)
}

// planFor gives most of the time for matches to the question
// that is hardest to settle: whether the model beats the hand-tuned rules.
func planFor(preset string, budget time.Duration) plan {
	percent := func(share int) time.Duration { return budget / 100 * time.Duration(share) }
	positions := func(perSecond, most int) int {
		return min(max(int(budget.Seconds()*float64(perSecond)), leastPositions), most)
	}
	if preset == pruning.Paper {
		timed := selfplay.Limits{MoveTime: paperMove}
		return plan{
			searcher: pruning.None,
			pruning: selfplay.CollectOptions{
				Positions: positions(paperPositionsPerSecond, paperPositions), Depth: paperDepth,
				Recorder: pruning.RecorderOptions{Kind: pruning.PaperKind, Audit: paperAudit},
			},
			matches: []plannedMatch{
				{"none-time", pruning.None, timed, percent(22)},
				{"futility-time", pruning.Futility, timed, percent(22)},
				{"futility-nodes", pruning.Futility, selfplay.Limits{Nodes: paperNodes}, percent(16)},
			},
		}
	}

	p, fast := plan{searcher: pruning.Hand}, selfplay.Limits{MoveTime: fastMove}
	p.pruning.Positions = positions(positionsPerSecond, mostPositions)
	p.ordering.Positions, p.ordering.Recorder.Kind = positions(orderingPerSecond, mostOrdering), pruning.OrderingKind
	if pairs := min(int(budget.Seconds()), mostCalibration); pairs >= leastCalibration {
		p.calibration = plannedCalibration{pairs, calibrationNodes}
	}
	p.matches = []plannedMatch{
		{"none-time", pruning.None, fast, percent(6)},
		{"hand-time", pruning.Hand, fast, percent(36)},
	}
	if budget >= fullBudget {
		p.matches = []plannedMatch{
			{"none-time", pruning.None, fast, percent(6)},
			{"futility-time", pruning.Futility, fast, percent(6)},
			{"hand-time", pruning.Hand, fast, percent(25)},
			{"hand-nodes", pruning.Hand, selfplay.Limits{Nodes: nodeLimit}, percent(8)},
			{"hand-longer", pruning.Hand, selfplay.Limits{MoveTime: slowMove}, percent(15)},
		}
	}
	return p
}
