package learn

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/file/container"
	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

// Joiner gathers either recorded samples or the rows of CSV files. Its zero value works.
type Joiner struct {
	// CSV says how to read the CSV files.
	CSV samplecsv.Options

	recorded *pruning.Samples
	table    *samplecsv.Table
	names    []string
}

// Add reads a file of either sort. The name is for messages and for the samples' origin.
func (j *Joiner) Add(name string, file *bufio.Reader) error {
	j.names = append(j.names, name)
	// A fault here comes again with the first read.
	if start, _ := file.Peek(len(container.Prefix)); string(start) != container.Prefix {
		if j.table == nil {
			j.table = samplecsv.NewTable(j.CSV)
		}
		return cmp.Or(j.table.Read(name, file), j.checkOneKind())
	}
	samples, err := pruning.ReadSamples(file)
	switch {
	case err != nil:
		return err
	case j.recorded == nil:
		j.recorded = samples
		return j.checkOneKind()
	}
	j.recorded.Schema.Origin = joinOrigins(j.recorded.Schema.Origin, samples.Schema.Origin)
	return j.recorded.Merge(samples)
}

func (j *Joiner) checkOneKind() error {
	if j.recorded != nil && j.table != nil {
		return errors.New("a CSV cannot join samples that Sentei recorded")
	}
	return nil
}

// Samples returns all that was added, and what is doubtful about it.
func (j *Joiner) Samples() (samples *pruning.Samples, warnings []string, err error) {
	if j.table == nil {
		return j.recorded, nil, nil
	}
	if samples, warnings, err = j.table.Samples(); err == nil {
		samples.Schema.Origin = map[string]string{"source": strings.Join(j.names, " | ")}
	}
	return samples, warnings, err
}

// SampleFiles replaces each folder by the sample files in it, or else the CSV files.
func SampleFiles(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		byExtension := make(map[string][]string)
		for _, entry := range entries {
			unpacked := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(entry.Name()), ".gz"), ".zst")
			if extension := filepath.Ext(unpacked); !entry.IsDir() {
				byExtension[extension] = append(byExtension[extension], filepath.Join(path, entry.Name()))
			}
		}
		found := byExtension[".samples"]
		if found == nil {
			found = byExtension[".csv"]
		}
		if found == nil {
			return nil, fmt.Errorf("the folder %s has no .samples file and no .csv file", path)
		}
		files = append(files, found...)
	}
	return files, nil
}

// joinOrigins adds what differs in other, so that a model names all its sources.
func joinOrigins(origin, other map[string]string) map[string]string {
	if origin == nil {
		return other
	}
	for key, value := range other {
		switch known, ok := origin[key]; {
		case !ok:
			origin[key] = value
		case !slices.Contains(strings.Split(known, " | "), value):
			origin[key] = known + " | " + value
		}
	}
	return origin
}
