package journal

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
)

const (
	formatName = "sentei-journal"
	version    = 1
)

// Header says which run a journal belongs to.
type Header struct {
	// Kind is the kind of run, such as "match".
	Kind string `json:"kind"`
	// Settings holds all that must stay the same when the run goes on.
	Settings []Setting `json:"settings"`
}

// Setting is a value or a hash, under the name by which the user knows it. An
// empty value equals a missing setting, so new settings can be added later.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// FileSuffix ends the name of a setting that holds the hash of one of an engine's
// files. A journal that lacks it is not another run's: the engine may have written
// that file since, or an earlier release may not have looked at it.
const FileSuffix = " file"

// MeasuredSuffix ends the name of a setting that is only kept for the record, such as
// an engine's speed. It may differ when the run goes on.
const MeasuredSuffix = " (measured)"

type storedHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Header
}

// Add appends a setting, unless its value prints as nothing.
func (h *Header) Add(name string, value any) {
	if text := fmt.Sprint(value); text != "" {
		h.Settings = append(h.Settings, Setting{storable(name), storable(text)})
	}
}

// AddAll adds settings in order of name.
func (h *Header) AddAll(values map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		h.Add(name, values[name])
	}
}

// storable escapes text that JSON would change, such as a Latin-1 file name.
func storable(text string) string {
	if strings.ToValidUTF8(text, "") != text {
		return fmt.Sprintf("%q", text)
	}
	return text
}

// Value returns the value of a setting, or "".
func (h Header) Value(name string) string {
	for _, setting := range h.Settings {
		if setting.Name == name {
			return setting.Value
		}
	}
	return ""
}

// MismatchError says that a folder holds another run than the one asked for.
type MismatchError struct {
	Dir string
	// Changes describes each setting that differs.
	Changes []string
}

// Error names every change.
func (e *MismatchError) Error() string {
	return fmt.Sprintf("%s holds a different run: %s; repeat its settings to go on with it, or choose another folder",
		e.Dir, strings.Join(e.Changes, "; "))
}

// Compare returns a *MismatchError unless the run that h stores in dir is the one wanted.
func (h Header) Compare(dir string, wanted Header) error {
	if h.Kind != wanted.Kind {
		return &MismatchError{dir, []string{fmt.Sprintf("it is a %s, not a %s", h.Kind, wanted.Kind)}}
	}
	var changes []string
	for _, old := range h.Settings {
		if now := wanted.Value(old.Name); now != old.Value && !strings.HasSuffix(old.Name, MeasuredSuffix) {
			changes = append(changes,
				fmt.Sprintf("%s was %s and is now %s%s", old.Name, show(old.Value), show(now), wanted.pathOf(old.Name)))
		}
	}
	for _, now := range wanted.Settings {
		if now.Value != "" && h.Value(now.Name) == "" && !strings.HasSuffix(now.Name, FileSuffix) &&
			!strings.HasSuffix(now.Name, MeasuredSuffix) {
			changes = append(changes, fmt.Sprintf("%s was not set and is now %s", now.Name, show(now.Value)))
		}
	}
	if changes != nil {
		return &MismatchError{dir, changes}
	}
	return nil
}

// pathOf returns, in brackets, the path that goes with the hash of an engine's program or file.
func (h Header) pathOf(name string) string {
	for suffix, setting := range map[string]string{FileSuffix: "", " engine build": " cmd"} {
		if owner, ok := strings.CutSuffix(name, suffix); ok && h.Value(owner+setting) != "" {
			return " (" + h.Value(owner+setting) + ")"
		}
	}
	return ""
}

const hashPrefix = "sha256:"

func show(value string) string {
	switch {
	case value == "":
		return "not set"
	case strings.HasPrefix(value, hashPrefix):
		return value[:min(len(value), len(hashPrefix)+12)]
	}
	return fmt.Sprintf("%q", value)
}

// Hash returns a setting's value that stands for data.
func Hash(data []byte) string { return fmt.Sprintf("%s%x", hashPrefix, sha256.Sum256(data)) }

// HashFile returns the Hash of a file's content.
func HashFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return "", err
	}
	return fmt.Sprintf("%s%x", hashPrefix, sum.Sum(nil)), nil
}

// HashProgram returns the Hash of the running program, even after it has been built again.
func HashProgram() (string, error) { return programHash() }

var programHash = sync.OnceValues(func() (string, error) {
	// Under Wine that file is there too, but is Wine itself.
	if runtime.GOOS == "linux" {
		if hash, err := HashFile("/proc/self/exe"); err == nil {
			return hash, nil
		}
	}
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	return HashFile(program)
})
