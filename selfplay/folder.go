package selfplay

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
)

// folder is where a match keeps its journal and its games.
type folder struct {
	journal *journal.Journal
	games   *gameFile
}

// openFolder brings the scoreboard and the game file up to the journal.
func (m *match) openFolder() error {
	header, err := m.header()
	if err != nil {
		return err
	}
	m.keepFirstTest(header)
	file := &gameFile{path: filepath.Join(m.Dir, "games."+records.Extension(m.game)), warn: m.Warn}
	m.scoreboard.OnCount = func(e *matchlog.Entry) error { return file.add(e.Text) }
	opened, err := takeFolder(m.Dir, []string{filepath.Base(file.path)}, header, func(data []byte) error {
		e, err := matchlog.ParseEntry(data)
		if err == nil && e.SPRT == nil {
			err = m.render(e)
		}
		if err != nil {
			return err
		}
		return m.scoreboard.Add(e)
	})
	if err != nil {
		return errors.Join(err, file.close())
	}
	if err := file.startWriting(nil); err != nil {
		return errors.Join(err, file.close(), opened.Close())
	}
	file.settle()
	if err := m.retest(opened); err != nil {
		return errors.Join(err, file.close(), opened.Close())
	}
	m.folder = &folder{opened, file}
	return nil
}

// takeFolder opens the journal of a run that will write the files in outputs. It
// refuses a folder that holds another run, or files of those names and no run.
func takeFolder(
	dir string, outputs []string, header journal.Header, replay func([]byte) error,
) (*journal.Journal, error) {
	if _, err := os.Stat(filepath.Join(dir, journal.FileName)); errors.Is(err, fs.ErrNotExist) {
		for _, name := range outputs {
			path := filepath.Join(dir, name)
			if info, err := os.Stat(path); err == nil && info.Size() > 0 {
				return nil, invalid.Options(fmt.Errorf("%s has no journal beside it and would be overwritten; move "+
					"it, or choose another folder", path))
			}
		}
	}
	opened, err := journal.Open(dir, header, replay)
	if changed := new(journal.MismatchError); errors.As(err, &changed) {
		return nil, invalid.Options(err)
	}
	return opened, err
}

func (m *match) plan() matchlog.Plan {
	return matchlog.Plan{Pairs: m.plannedPairs() * len(m.scoreboard.Meetings)}
}

// closeFolder is given the error that the match ends with.
func (m *match) closeFolder(ending error) error {
	err, empty := m.folder.games.close(), m.scoreboard.Reach == 0
	if empty {
		_ = os.Remove(m.folder.games.path) // It may never have been made.
	}
	return errors.Join(err, leaveFolder(m.Dir, m.folder.journal, m.plan(), empty, ending))
}

// leaveFolder notes whether a run has come to its end. It leaves no trace of one that
// has no pairs, so that its settings can be corrected.
func leaveFolder(dir string, j *journal.Journal, plan matchlog.Plan, empty bool, ending error) error {
	if empty {
		_ = os.Remove(filepath.Join(dir, matchlog.PlanName)) // It may never have been made.
		return j.Discard()
	}
	plan.Finished = ending == nil || errors.Is(ending, ErrForfeits)
	return errors.Join(plan.Write(dir), j.Close())
}
