package builds

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// dataName matches networks, books and settings. It leaves out sources, which a
// program's debugging information names too.
var dataName = regexp.MustCompile(
	`(?i)\.(nnue|nn|net|bin|onnx|pb|pb\.gz|pt|weights)$|(eval|net|weights|model|book|option|param|setting)[^.]*` +
		`\.(txt|dat|db|ini|cfg|json|toml)$`)

// addData adds the data that an engine loads although nothing names it: the files
// around it that it holds open, or whose paths are written in its program.
func (s *survey) addData(pid int) {
	programs := []string{s.program}
	for _, w := range s.found {
		programs = append(programs, w.path)
	}
	programs = slices.DeleteFunc(programs, func(path string) bool {
		return isInstalled(realPath(path)) || !isFile(path) || !isCompiled(path)
	})
	working, _ := filepath.Abs(s.config.Folder())
	held := heldForReading(pid)
	for _, program := range programs {
		var content []byte
		for _, folder := range slices.Compact([]string{realPath(working), filepath.Dir(realPath(program))}) {
			for _, name := range dataIn(folder) {
				if content == nil {
					content, _ = os.ReadFile(program)
				}
				path := filepath.Join(folder, name)
				named := bytes.Contains(content, []byte(name)) ||
					bytes.Contains(content, []byte(filepath.ToSlash(name)))
				if (named || held[path]) && !s.covers(path) {
					s.addUnnamed(path, false)
				}
			}
		}
	}
}

// covers reports whether a file lies in a folder that has been found.
func (s *survey) covers(path string) bool {
	return slices.ContainsFunc(s.found, func(w *watch) bool { return within(realPath(w.path), path) })
}

// dataIn returns the relative paths of the data in a folder, and in its own folders.
func dataIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries[:min(len(entries), mostEntries)] {
		if name := entry.Name(); !entry.IsDir() {
			names = append(names, name)
		} else if !strings.HasPrefix(name, ".") {
			inside, _ := os.ReadDir(filepath.Join(folder, name))
			for _, file := range inside {
				names = append(names, filepath.Join(name, file.Name()))
			}
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return !dataName.MatchString(filepath.Base(name)) || !isFile(filepath.Join(folder, name))
	})
	return names[:min(len(names), mostData)]
}

// mostData bounds the searches through a program.
const mostData = 200
