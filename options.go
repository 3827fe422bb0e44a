package sentei

import (
	"cmp"
	"time"

	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

// DefaultBudget is the budget of a run that is given none.
const DefaultBudget = 4 * time.Minute

// DefaultEngineBudget takes its place for an outside engine.
const DefaultEngineBudget = time.Hour

func defaultEngineLimits() selfplay.Limits {
	return selfplay.Limits{Time: time.Second, Increment: 10 * time.Millisecond}
}

// Options describes a run. The zero value works.
type Options struct {
	// Preset is the model to learn: pruning.Learned, the default, or pruning.Paper
	// for the protocol of that paper.
	Preset string
	// Records names files or folders of games or positions to learn from. If it
	// is empty, the positions come from self-play.
	Records []string
	// Strict makes a bad game among them an error, in place of a warning.
	Strict bool
	// Evaluator names one of the game's evaluators, by default the first, or is the
	// path of a trained one.
	Evaluator string
	// Engine, if it has a Command, is an outside engine with the kit, which learns in place of the built-in search.
	Engine selfplay.PlayerSpec
	// Games says how that engine's games are played: their limits, by default 1+0.01, their adjudication and
	// so on. Its openings serve only the final match, and so do its Pairs, for which the budget sets time aside;
	// zero means as many as there is time for. Its players, budget, seed, jobs and folder are not read.
	Games selfplay.MatchOptions
	// TuneLimits, unless zero, replaces those limits in the games that collect and tune.
	TuneLimits selfplay.Limits
	// Budget is the time that the run takes on this machine, over all its sittings. A larger one buys more
	// samples and more games, and from twice the default more kinds of match. For an outside engine the
	// default is DefaultEngineBudget.
	Budget time.Duration
	// Dir is the run's folder. By default it is in "runs", and named for the game
	// and for a hash of the options and the program.
	Dir string
	// Seed selects positions, audits and openings.
	Seed uint64
	// Jobs is the number of cores to use. Zero, or more than there are, means all.
	Jobs int
	// Workers, unless nil, spread the work over other machines.
	Workers selfplay.Workers
	// Progress and Warn may be nil, and are never called at the same time.
	Progress func(Progress)
	Warn     func(message string)

	// now is the clock by which the budget is kept.
	now func() time.Time
}

// Progress says how far a stage of a run has come.
type Progress struct {
	// Stage describes the work, and Unit is what Done and Total count.
	Stage, Unit string
	// Total may be an estimate, and is zero while it is unknown.
	Done, Total int
	// Status is the result so far, or empty.
	Status string
	// Dir is the run's folder.
	Dir string
}

func (o Options) outside() bool { return o.Engine.Command != "" }

func (o Options) withDefaults() Options {
	if o.outside() {
		o.Budget = cmp.Or(o.Budget, DefaultEngineBudget)
		o.Games.Players, o.Games.Budget, o.Games.SPRT, o.Games.Dir, o.Games.Standing = nil, 0, nil, "", nil
	}
	o.Preset, o.Budget = cmp.Or(o.Preset, pruning.Learned), cmp.Or(o.Budget, DefaultBudget)
	// More jobs would only take memory, and share the budget's time.
	o.Jobs = min(o.Jobs, cputime.Cores())
	if o.now == nil {
		o.now = time.Now
	}
	if o.Progress == nil {
		o.Progress = func(Progress) {}
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	return o
}
