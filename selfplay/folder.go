package selfplay

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/records"
	"github.com/sentei/sentei/internal/stats"
)

const matchKind = "match"

// folder is where a match keeps its journal and its games.
type folder struct {
	journal *journal.Journal
	games   *gameFile
}

// openFolder brings the ledger and the game file up to the journal.
func (m *match) openFolder() error {
	header, err := m.header()
	if err != nil {
		return err
	}
	file := &gameFile{path: filepath.Join(m.Dir, "games."+records.Extension(m.game))}
	m.ledger.onCount = func(e *entry) error { return file.add(e.text) }
	opened, err := takeFolder(m.Dir, []string{filepath.Base(file.path)}, header, func(data []byte) error {
		e, err := parseEntry(data)
		if err == nil {
			err = m.render(e)
		}
		if err != nil {
			return err
		}
		return m.ledger.add(e)
	})
	if err != nil {
		return errors.Join(err, file.close())
	}
	if err := file.startWriting(); err != nil {
		return errors.Join(err, file.close(), opened.Close())
	}
	m.folder = &folder{opened, file}
	return nil
}

// takeFolder opens the journal of a run that will write the files in outputs. It
// refuses a folder that holds another run, or files of those names and no run.
func takeFolder(dir string, outputs []string, header journal.Header, replay func([]byte) error) (*journal.Journal, error) {
	if _, err := os.Stat(filepath.Join(dir, journal.FileName)); errors.Is(err, fs.ErrNotExist) {
		for _, name := range outputs {
			path := filepath.Join(dir, name)
			if info, err := os.Stat(path); err == nil && info.Size() > 0 {
				return nil, optionsError{fmt.Errorf("%s has no journal beside it and would be overwritten; move it, or choose another folder", path)}
			}
		}
	}
	opened, err := journal.Open(dir, header, replay)
	if changed := new(journal.MismatchError); errors.As(err, &changed) {
		return nil, optionsError{err}
	}
	return opened, err
}

func (m *match) render(e *entry) error {
	round, players := m.ledger.locate(e.Pair)
	if err := e.render(m.game, round, [2]PlayerSpec{m.Players[players[0]], m.Players[players[1]]}); err != nil {
		return fmt.Errorf("write pair %d: %w", e.Pair, err)
	}
	return nil
}

// close leaves no trace of a match that has no pairs, so that its settings can
// be corrected.
func (f *folder) close(empty bool) error {
	if empty {
		err := f.games.close()
		_ = os.Remove(f.games.path) // It may never have been made.
		return errors.Join(err, f.journal.Discard())
	}
	return errors.Join(f.games.close(), f.journal.Close())
}

// header names the settings as the command line does.
func (m *match) header() (journal.Header, error) {
	h := journal.Header{Kind: matchKind}
	h.Add("game", m.game.Name)
	h.Add("seed", m.Seed)
	h.Add("gauntlet", unlessZero(m.Gauntlet))
	if t := m.SPRT; t != nil {
		h.Add("sprt", fmt.Sprintf("%g,%g", t.Elo0, t.Elo1))
		h.Add("sprt-model", t.Model)
		h.Add("sprt-alpha", t.Alpha)
		h.Add("sprt-beta", t.Beta)
	}
	if m.book != nil {
		h.Add("openings", m.book.hash)
		h.Add("number of openings", len(m.book.lines))
		h.Add("opening-plies", unlessZero(m.OpeningPlies))
		h.Add("openings-in-order", unlessZero(m.OpeningsInOrder))
	}
	m.referee.describe(&h)
	hashes := fileHashes{}
	for i, player := range m.Players {
		label := playerLabel(i)
		h.Add(label, player.Name)
		h.Add(label+" limits", player.Limits)
		if err := hashes.describe(&h, label, m.game, player); err != nil {
			return h, err
		}
	}
	return h, nil
}

func playerLabel(index int) string { return fmt.Sprint("player ", index+1) }

// ReadMatch returns the result of the match in a folder. It changes nothing,
// and works while the match is running. If the folder has no journal, the error
// is fs.ErrNotExist.
func ReadMatch(dir string) (MatchResult, error) {
	var l *ledger
	err := journal.Read(dir, func(h journal.Header) (err error) {
		if l, err = ledgerOf(h); err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		return nil
	}, func(data []byte) error {
		e, err := parseEntry(data)
		if err != nil {
			return err
		}
		return l.add(e)
	})
	if err != nil {
		return MatchResult{}, err
	}
	return l.result()
}

func ledgerOf(h journal.Header) (*ledger, error) {
	if h.Kind != matchKind {
		return nil, fmt.Errorf("it holds a %s, not a match", h.Kind)
	}
	var players []PlayerResult
	for label := playerLabel(0); h.Value(label) != ""; label = playerLabel(len(players)) {
		players = append(players, PlayerResult{Name: h.Value(label), Limits: h.Value(label + " limits")})
	}
	if len(players) < 2 {
		return nil, errors.New("its journal names no two players")
	}
	var sprt *SPRT
	if hypotheses := h.Value("sprt"); hypotheses != "" {
		sprt = &SPRT{Model: h.Value("sprt-model")}
		var errs [3]error
		sprt.Elo0, sprt.Elo1, errs[0] = stats.ParseHypotheses(hypotheses)
		sprt.Alpha, errs[1] = strconv.ParseFloat(h.Value("sprt-alpha"), 64)
		sprt.Beta, errs[2] = strconv.ParseFloat(h.Value("sprt-beta"), 64)
		if err := errors.Join(errs[:]...); err != nil {
			return nil, fmt.Errorf("its SPRT: %w", err)
		}
	}
	openings, _ := strconv.Atoi(h.Value("number of openings")) // It is missing without a book.
	return newLedger(players, h.Value("gauntlet") != "", sprt, openings), nil
}
