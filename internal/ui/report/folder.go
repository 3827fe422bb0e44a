package report

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/ui/watch"
	"github.com/sentei/sentei/selfplay"
)

// ErrNothing says that a folder holds no finished pair to report on.
var ErrNothing = errors.New("no pair has been played")

// retrace reads how the match or tuning in a folder went. It takes no context,
// since a report is written after an interrupt too.
func retrace(dir string) (watch.Snapshot, error) {
	file, err := os.Open(filepath.Join(dir, journal.FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return watch.Snapshot{}, ErrNothing
	}
	if err != nil {
		return watch.Snapshot{}, err
	}
	defer func() { _ = file.Close() }()
	snapshot, err := new(watch.Watcher).Update(context.Background(), file)
	switch {
	case err != nil:
		return snapshot, fmt.Errorf("%s: %w", file.Name(), err)
	case snapshot.Pairs == 0:
		return snapshot, ErrNothing
	}
	return snapshot, nil
}

// ForMatch returns the report of the match in a folder.
func ForMatch(dir string, finished bool) (*Page, error) {
	match, err := retrace(dir)
	if err != nil {
		return nil, err
	}
	if match.Match == nil {
		return nil, ErrNothing
	}
	return matchPage(*match.Match, match.Path).unless(finished), nil
}

// ForTuning returns the report of the tuning run in a folder. The result is what
// selfplay.Tune returned, even with an error.
func ForTuning(dir string, result selfplay.TuneResult, finished bool) (*Page, error) {
	tuning, err := retrace(dir)
	if err != nil {
		return nil, err
	}
	if len(tuning.Params) == 0 {
		return nil, ErrNothing
	}
	if len(result.Changes) == 0 {
		result.Changes, result.Pairs = tuning.Params, tuning.Path[len(tuning.Path)-1].Pairs
		if result.Pairs == 0 {
			return nil, ErrNothing
		}
		return tuningPage(result, tuning.Path, nil).unless(finished), nil
	}
	closing, err := retrace(filepath.Join(dir, fmt.Sprint("match-", result.Pairs)))
	if err != nil && !errors.Is(err, ErrNothing) {
		return nil, err
	}
	result.Match = closing.Match
	return tuningPage(result, tuning.Path, closing.Path).unless(finished), nil
}

// ForRun returns the report of a run that has its model. Calibration is nil if it
// had none.
func ForRun(t Training, calibration *Calibration, matches []RunMatch, finished bool) (*Page, error) {
	p := ForTraining(t)
	p.kind, p.subject = "Run", "run"
	if calibration != nil {
		p.sections = slices.Insert(p.sections, 0, section{Title: "The thresholds", Text: calibration.Text()})
	}
	if matches = played(matches); len(matches) == 0 {
		p.summary = "The model has played no games yet."
		return p.unless(finished), nil
	}
	main := mainMatch(matches)
	match, err := retrace(matches[main].Dir)
	if err != nil {
		return nil, err
	}
	p.describeGames(visible(t.Path), matches, main, match.Path)
	p.tiles = append(p.tiles, t.aucTile())
	return p.unless(finished), nil
}
