package watch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats/spsa"
	"github.com/sentei/sentei/selfplay"
)

// watchedTuning retraces a tuning run's values from its results.
type watchedTuning struct {
	params    []spsa.Param
	schedule  spsa.Schedule
	seed      uint64
	optimizer *spsa.Optimizer
	planned   int
	// outcomes holds the pairs that the optimizer has seen, and early the finished ones after a gap.
	outcomes []spsa.Outcome
	early    map[int]matchlog.TuneEntry
	path     thinPath
	// tuned holds the values after tunedOn pairs.
	tuned   []float64
	tunedOn int
}

func watchTuning(h journal.Header) (*watchedTuning, error) {
	params, err := matchlog.Params(h)
	if err != nil {
		return nil, err
	}
	t := &watchedTuning{params: params, schedule: spsa.Schedule(h.Value("schedule")),
		early: map[int]matchlog.TuneEntry{}}
	if t.seed, err = strconv.ParseUint(h.Value("seed"), 10, 64); err != nil {
		return nil, fmt.Errorf("its seed: %w", err)
	}
	t.optimizer = spsa.New(t.params, t.schedule, t.seed)
	t.path.add(t.point())
	return t, nil
}

func (t *watchedTuning) add(data []byte) error {
	e, err := matchlog.ParseTuneEntry(data)
	if err != nil {
		return err
	}
	if _, waiting := t.early[e.Pair]; waiting || e.Pair < len(t.outcomes) {
		return fmt.Errorf("pair %d is there twice", e.Pair)
	}
	t.early[e.Pair], t.planned = e, e.Budget
	for due, ok := t.early[len(t.outcomes)]; ok; due, ok = t.early[len(t.outcomes)] {
		delete(t.early, due.Pair)
		t.optimizer.Learn(due.Pair, due.Budget, due.Outcome().Result)
		if t.outcomes = append(t.outcomes, due.Outcome()); t.path.wants(len(t.outcomes)) {
			t.path.add(t.point())
		}
	}
	return nil
}

func (t *watchedTuning) point() Point {
	return Point{Pairs: len(t.outcomes), Values: slices.Clone(t.optimizer.Theta())}
}

func (t *watchedTuning) describe(s *Snapshot, plan matchlog.Plan) {
	s.Planned = cmp.Or(plan.Pairs, t.planned)
	// A command may ask for fewer pairs than the folder holds.
	s.Pairs, s.Path = min(len(t.outcomes)+len(t.early), s.Planned), t.path.through(t.point())
	s.Unfinished = s.Unfinished || s.Pairs < s.Planned
	if counted := min(len(t.outcomes), s.Planned); t.tuned == nil || counted != t.tunedOn {
		t.tuned, t.tunedOn = spsa.Estimate(t.params, t.schedule, t.seed, t.outcomes[:counted], nil), counted
	}
	for i, p := range t.params {
		change := selfplay.TuneChange{Name: p.Name, Untuned: p.Start, Tuned: t.tuned[i], Min: p.Min, Max: p.Max}
		if len(plan.Untuned) == len(t.params) {
			change.Untuned = plan.Untuned[i]
		}
		s.Params = append(s.Params, change)
	}
}
