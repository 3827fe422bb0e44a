package selfplay

import (
	"encoding/csv"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats/spsa"
)

const (
	tuneConfigName = "tuned.yaml"
	tuneModelName  = "model.sentei"
	tunePathName   = "path.csv"
	// tunePathRows thins the path of a long run.
	tunePathRows = 2000
)

func (t *tuner) openJournal() error {
	header, err := t.header()
	if err != nil {
		return err
	}
	outputs := []string{tuneConfigName, tunePathName}
	for _, file := range t.chosen.Files {
		outputs = append(outputs, file.TunedName)
	}
	if t.savesModel() {
		outputs = append(outputs, tuneModelName)
	}
	t.journal, err = takeFolder(t.Dir, outputs, header, func(data []byte) error {
		e, err := matchlog.ParseTuneEntry(data)
		if err != nil {
			return err
		}
		if t.finished(e.Pair) {
			return fmt.Errorf("pair %d is there twice", e.Pair)
		}
		t.record(e)
		return nil
	})
	return err
}

func (t *tuner) plan() matchlog.Plan { return matchlog.Plan{Pairs: t.Pairs, Untuned: t.chosen.Untuned} }

// save writes the config, the parameter files and the path, and names them in the result.
func (t *tuner) save(result *TuneResult, untuned PlayerSpec) (err error) {
	if t.Dir == "" {
		return nil
	}
	if err := t.writeConfig(result.Player, untuned); err != nil {
		return err
	}
	result.ConfigFile, result.PathFile = filepath.Join(t.Dir, tuneConfigName), filepath.Join(t.Dir, tunePathName)
	if result.ParamFiles, err = t.chosen.WriteFiles(t.Dir, result.Params); err != nil {
		return err
	}
	return t.writePath()
}

func (t *tuner) writePath() error {
	outcomes := t.settled()
	if t.Dir == "" || len(outcomes) == 0 {
		return nil
	}
	rows := [][]string{{"pairs"}}
	for _, p := range t.chosen.Params {
		name := p.Name
		// A spreadsheet would run an engine's option name as a formula.
		if strings.ContainsAny(name[:1], "=+-@") {
			name = "'" + name
		}
		rows[0] = append(rows[0], name)
	}
	every := (len(outcomes) + tunePathRows - 1) / tunePathRows
	spsa.Estimate(t.chosen.Params, t.schedule, t.match.Seed, outcomes, func(pairs int, theta []float64) {
		if pairs%every != 0 && pairs != len(outcomes) {
			return
		}
		row := []string{strconv.Itoa(pairs)}
		for _, value := range theta {
			row = append(row, strconv.FormatFloat(value, 'g', 7, 64))
		}
		rows = append(rows, row)
	})
	return atomicfile.Write(filepath.Join(t.Dir, tunePathName), func(w io.Writer) error {
		return csv.NewWriter(w).WriteAll(rows)
	})
}
