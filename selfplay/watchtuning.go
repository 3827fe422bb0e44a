package selfplay

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/spsa"
)

// watchedTuning retraces a tuning run's values from its results.
type watchedTuning struct {
	params    []spsa.Param
	optimizer *spsa.Optimizer
	// learned counts the pairs that the optimizer has seen, and early holds the
	// finished ones after a gap.
	learned, planned int
	early            map[int]tuneEntry
	path             thinPath
}

func watchTuning(h journal.Header) (*watchedTuning, error) {
	t := &watchedTuning{early: map[int]tuneEntry{}}
	for _, setting := range h.Settings {
		name, ok := strings.CutPrefix(setting.Name, "params ")
		if !ok {
			continue
		}
		p := spsa.Param{Name: name, Real: strings.Contains(setting.Value, ", float")}
		_, err := fmt.Sscanf(setting.Value, "%g in %g:%g", &p.Start, &p.Min, &p.Max)
		if _, ends, given := strings.Cut(setting.Value, ", c_end "); given && err == nil {
			_, err = fmt.Sscanf(ends, "%g, r_end %g", &p.CEnd, &p.REnd)
		}
		if err != nil {
			return nil, fmt.Errorf("its parameter %s: %w", name, err)
		}
		t.params = append(t.params, p)
	}
	seed, err := strconv.ParseUint(h.Value("seed"), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("its seed: %w", err)
	}
	t.optimizer = spsa.New(t.params, spsa.Schedule(h.Value("schedule")), seed)
	t.path.add(t.point())
	return t, nil
}

func (t *watchedTuning) add(data []byte) error {
	var e tuneEntry
	if json.Unmarshal(data, &e) != nil || e.Pair < t.learned || e.Pair >= e.Budget || e.Points < 0 || e.Points > 4 {
		return errors.New("it is not a new tuning pair")
	}
	t.early[e.Pair], t.planned = e, e.Budget
	for due, ok := t.early[t.learned]; ok; due, ok = t.early[t.learned] {
		delete(t.early, t.learned)
		t.optimizer.Learn(due.Pair, due.Budget, due.Points-2)
		if t.learned++; t.path.wants(t.learned) {
			t.path.add(t.point())
		}
	}
	return nil
}

func (t *watchedTuning) point() PathPoint {
	return PathPoint{t.learned, slices.Clone(t.optimizer.Theta())}
}

func (t *watchedTuning) describe(s *Snapshot) {
	now := t.point()
	s.Pairs, s.Planned, s.Path = t.learned+len(t.early), t.planned, t.path.through(now)
	for i, p := range t.params {
		s.Params = append(s.Params, TuneChange{p.Name, p.Start, now.Values[i], p.Min, p.Max})
	}
}
