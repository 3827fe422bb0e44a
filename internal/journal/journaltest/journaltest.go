// Package journaltest lets a test go on with a journal that another build wrote.
package journaltest

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/journal"
)

// Adopt copies the journal in one folder to another, or to the same, and returns
// its records. The settings that end in one of the names, which say what program
// wrote it, get the values that they have in now.
func Adopt(t *testing.T, from, to string, now journal.Header, names ...string) (records string) {
	t.Helper()
	stored, err := os.ReadFile(filepath.Join(from, journal.FileName))
	if err != nil {
		t.Fatal(err)
	}
	line, records, _ := strings.Cut(string(stored), "\n")
	_, line, _ = strings.Cut(line, " ")
	var header struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
		journal.Header
	}
	if err := json.Unmarshal([]byte(line), &header); err != nil {
		t.Fatal(err)
	}
	named := func(s journal.Setting) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(" "+s.Name, " "+name) })
	}
	header.Settings = slices.DeleteFunc(header.Settings, named)
	for _, s := range now.Settings {
		if named(s) {
			header.Settings = append(header.Settings, s)
		}
	}
	data, err := json.Marshal(header)
	adopted := fmt.Appendf(nil, "%08x %s\n%s", crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)), data, records)
	if err := errors.Join(err, os.MkdirAll(to, 0o700),
		os.WriteFile(filepath.Join(to, journal.FileName), adopted, 0o600)); err != nil {
		t.Fatal(err)
	}
	return records
}
