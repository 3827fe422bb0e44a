package watch

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/ledger"
	"github.com/sentei/sentei/internal/spsa"
	"github.com/sentei/sentei/selfplay"
)

// watchedTuning retraces a tuning run's values from its results.
type watchedTuning struct {
	params    []spsa.Param
	optimizer *spsa.Optimizer
	// learned counts the pairs that the optimizer has seen, and early holds the
	// finished ones after a gap.
	learned, planned int
	early            map[int]ledger.TuneEntry
	path             thinPath
}

func watchTuning(h journal.Header) (*watchedTuning, error) {
	params, err := ledger.Params(h)
	if err != nil {
		return nil, err
	}
	t := &watchedTuning{params: params, early: map[int]ledger.TuneEntry{}}
	seed, err := strconv.ParseUint(h.Value("seed"), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("its seed: %w", err)
	}
	t.optimizer = spsa.New(t.params, spsa.Schedule(h.Value("schedule")), seed)
	t.path.add(t.point())
	return t, nil
}

func (t *watchedTuning) add(data []byte) error {
	e, err := ledger.ParseTuneEntry(data)
	if err != nil {
		return err
	}
	if _, waiting := t.early[e.Pair]; waiting || e.Pair < t.learned {
		return fmt.Errorf("pair %d is there twice", e.Pair)
	}
	t.early[e.Pair], t.planned = e, e.Budget
	for due, ok := t.early[t.learned]; ok; due, ok = t.early[t.learned] {
		delete(t.early, t.learned)
		t.optimizer.Learn(due.Pair, due.Budget, due.Outcome().Result)
		if t.learned++; t.path.wants(t.learned) {
			t.path.add(t.point())
		}
	}
	return nil
}

func (t *watchedTuning) point() Point {
	return Point{t.learned, slices.Clone(t.optimizer.Theta())}
}

func (t *watchedTuning) describe(s *Snapshot) {
	now := t.point()
	s.Pairs, s.Planned, s.Path = t.learned+len(t.early), t.planned, t.path.through(now)
	for i, p := range t.params {
		s.Params = append(s.Params, selfplay.TuneChange{Name: p.Name, Untuned: p.Start, Tuned: now.Values[i], Min: p.Min, Max: p.Max})
	}
}
