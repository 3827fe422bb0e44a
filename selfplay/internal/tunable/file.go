package tunable

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/stats/spsa"
)

// File is a file that chose parameters. The run's folder gets a copy of it with
// the tuned values, under TunedName.
type File struct {
	*spsa.File
	info      os.FileInfo
	TunedName string
}

func (all tunables) chooseFromFile(path string) (chosen File, err error) {
	if chosen.info, err = os.Stat(path); err != nil {
		return chosen, err
	}
	chosen.File, err = spsa.ReadFile(path, func(p spsa.Param) error {
		if t := all.find(p.Name); t != nil {
			return t.choose(p, true)
		}
		return fmt.Errorf("the player has no number %q%s", p.Name, suggest.Hint(p.Name, all.names()))
	})
	return chosen, err
}

// NameFiles gives the copies names such as tuned.txt, tuned-2.txt and tuned.json.
func (s Selection) NameFiles(dir string) error {
	taken := map[string]int{}
	for i, file := range s.Files {
		extension := strings.ToLower(filepath.Ext(file.info.Name()))
		if file.JSON {
			extension = ".json"
		} else if extension != ".csv" && extension != ".tsv" {
			extension = ".txt"
		}
		s.Files[i].TunedName = "tuned" + extension
		if taken[extension]++; taken[extension] > 1 {
			s.Files[i].TunedName = fmt.Sprint("tuned-", taken[extension], extension)
		}
		path := filepath.Join(dir, s.Files[i].TunedName)
		if existing, err := os.Stat(path); err == nil && dir != "" &&
			slices.ContainsFunc(s.Files, func(input File) bool { return os.SameFile(input.info, existing) }) {
			return fmt.Errorf("%s is an input, and would be overwritten; choose another folder", path)
		}
	}
	return nil
}

// WriteFiles writes the copies, and returns their paths.
func (s Selection) WriteFiles(dir string, tuned map[string]float64) (paths []string, err error) {
	values := map[string]float64{}
	for name, value := range tuned {
		values[strings.ToLower(name)] = value
	}
	for _, file := range s.Files {
		path := filepath.Join(dir, file.TunedName)
		text := file.With(func(name string) float64 {
			return values[strings.ToLower(strings.TrimPrefix(name, "option."))]
		})
		if err := atomicfile.WriteBytes(path, []byte(text)); err != nil {
			return paths, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}
