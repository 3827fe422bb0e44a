package selfplay

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/file/plaintext"
	"github.com/sentei/sentei/internal/stats/spsa"
)

const largestParamFile = 4 << 20

// paramFile is a file that chose parameters. The run's folder gets a copy of it with
// the tuned values, under tunedName.
type paramFile struct {
	*spsa.File
	info      os.FileInfo
	tunedName string
}

func (all tunables) chooseFromFile(path string) (chosen paramFile, err error) {
	file, err := os.Open(path)
	if err != nil {
		return chosen, err
	}
	defer func() { _ = file.Close() }()
	if chosen.info, err = file.Stat(); err != nil {
		return chosen, err
	}
	text, err := io.ReadAll(io.LimitReader(plaintext.NewReader(file, charmap.Windows1252), largestParamFile+1))
	if len(text) > largestParamFile {
		err = errors.New("it is too large for a file of parameters")
	}
	if err == nil {
		chosen.File, err = spsa.Parse(string(text), func(p spsa.Param) error {
			if t := all.find(p.Name); t != nil {
				return t.choose(p, true)
			}
			return fmt.Errorf("the player has no number %q%s", p.Name, suggest.Hint(p.Name, all.names()))
		})
	}
	if err != nil {
		return chosen, fmt.Errorf("%s: %w", path, err)
	}
	return chosen, nil
}

// nameTunedFiles gives the copies names such as tuned.txt, tuned-2.txt and tuned.json.
func (t *tuner) nameTunedFiles() error {
	taken := map[string]int{}
	for i, file := range t.files {
		extension := strings.ToLower(filepath.Ext(file.info.Name()))
		if file.JSON {
			extension = ".json"
		} else if extension != ".csv" && extension != ".tsv" {
			extension = ".txt"
		}
		t.files[i].tunedName = "tuned" + extension
		if taken[extension]++; taken[extension] > 1 {
			t.files[i].tunedName = fmt.Sprint("tuned-", taken[extension], extension)
		}
		path := filepath.Join(t.Dir, t.files[i].tunedName)
		if existing, err := os.Stat(path); err == nil && t.Dir != "" &&
			slices.ContainsFunc(t.files, func(input paramFile) bool { return os.SameFile(input.info, existing) }) {
			return fmt.Errorf("%s is an input, and would be overwritten; choose another folder", path)
		}
	}
	return nil
}

func (t *tuner) writeTunedFiles(result *TuneResult) error {
	values := map[string]float64{}
	for name, value := range result.Params {
		values[strings.ToLower(name)] = value
	}
	for _, file := range t.files {
		path := filepath.Join(t.Dir, file.tunedName)
		text := file.With(func(name string) float64 {
			return values[strings.ToLower(strings.TrimPrefix(name, "option."))]
		})
		if err := atomicfile.WriteBytes(path, []byte(text)); err != nil {
			return err
		}
		result.ParamFiles = append(result.ParamFiles, path)
	}
	return nil
}
