package journal

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

func testHeader() Header {
	h := Header{Kind: "match"}
	h.Add("seed", 1)
	h.Add("book", Hash([]byte("e2e4")))
	h.Add("path", "caf\xe9")
	return h
}

// extend opens the journal, adds records, and returns those that were there.
func extend(dir string, records ...any) (replayed []string, err error) {
	j, err := Open(dir, testHeader(), func(record []byte) error {
		replayed = append(replayed, string(record))
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		err = errors.Join(err, j.Append(record))
	}
	return replayed, errors.Join(err, j.Close())
}

func mustExtend(t testing.TB, dir string, records ...any) []string {
	t.Helper()
	replayed, err := extend(dir, records...)
	if err != nil {
		t.Fatal(err)
	}
	return replayed
}

func content(t testing.TB, dir string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, FileName))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func replace(t testing.TB, dir string, data []byte) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, FileName), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestRecordsComeBackInOrder(t *testing.T) {
	dir, long := filepath.Join(t.TempDir(), "new", "run"), strings.Repeat("x", 200_000)
	mustExtend(t, dir, 1, "two\nlines")
	mustExtend(t, dir, long)
	if got, want := mustExtend(t, dir), []string{"1", `"two\nlines"`, `"` + long + `"`}; !slices.Equal(got, want) {
		t.Errorf("replayed %.40q, want %.40q", got, want)
	}
}

func TestTheLineFormatIsStable(t *testing.T) {
	// 0xe3069283 is the published check value of CRC-32C for these nine digits.
	if line, err := appendLine(nil, 123456789); string(line) != "e3069283 123456789\n" {
		t.Errorf("line %q, error %v", line, err)
	}
}

func TestATornLastRecordIsDropped(t *testing.T) {
	dir := t.TempDir()
	mustExtend(t, dir, 1)
	sound := len(content(t, dir))
	mustExtend(t, dir, "the last")
	whole := content(t, dir)
	for cut := sound; cut < len(whole); cut++ {
		// A power cut can leave zeros where the rest should be.
		for _, rest := range []string{"", "\x00\x00\x00\x00"} {
			replace(t, dir, append(slices.Clone(whole[:cut]), rest...))
			mustExtend(t, dir, 3)
			if got := mustExtend(t, dir); !slices.Equal(got, []string{"1", "3"}) {
				t.Fatalf("cut at %d: replayed %q", cut, got)
			}
		}
	}
}

func TestDamageBeforeTheEndIsRefusedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	mustExtend(t, dir, "one")
	end := len(content(t, dir))
	mustExtend(t, dir, 2, 3)
	whole := content(t, dir)
	for at := range end {
		damaged := slices.Clone(whole)
		damaged[at] ^= 1
		replace(t, dir, damaged)
		if _, err := extend(dir, 4); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Fatalf("byte %d: error %v", at, err)
		}
		if !bytes.Equal(content(t, dir), damaged) {
			t.Fatalf("byte %d: the file was changed", at)
		}
	}
}

func TestChangesAreRefusedByName(t *testing.T) {
	dir := t.TempDir()
	mustExtend(t, dir, 1)
	changed := Header{Kind: "match"}
	changed.Add("seed", 2)
	changed.Add("nodes", 100)
	changed.Add("path", "caf\xe9")
	_, err := Open(dir, changed, nil)
	var mismatch *MismatchError
	want := []string{`seed was "1" and is now "2"`, "book was " + Hash([]byte("e2e4"))[:19] + " and is now not set",
		`nodes was not set and is now "100"`}
	if !errors.As(err, &mismatch) || !slices.Equal(mismatch.Changes, want) {
		t.Errorf("error %v, want the changes %q", err, want)
	}
	if _, err := Open(dir, Header{Kind: "tune"}, nil); err == nil ||
		!strings.Contains(err.Error(), "a match, not a tune") {
		t.Errorf("another kind: error %v", err)
	}
	if got := mustExtend(t, dir); len(got) != 1 {
		t.Errorf("after the refusals: replayed %q", got)
	}
}

func TestANewerVersionIsRefused(t *testing.T) {
	dir := t.TempDir()
	line, _ := appendLine(nil, map[string]any{
		"format": formatName, "version": version + 1, "settings": "of another shape",
	})
	replace(t, dir, line)
	if _, err := extend(dir); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("error %v", err)
	}
}

func TestOneRunAtATimeButAnyoneMayRead(t *testing.T) {
	dir := t.TempDir()
	if err := Read(dir, nil, nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading an empty folder: error %v", err)
	}
	j, err := Open(dir, testHeader(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := extend(dir); !errors.Is(err, ErrLocked) {
		t.Errorf("a second run: error %v", err)
	}
	var seen []string
	err = errors.Join(j.Append(7), Read(dir,
		func(h Header) error { seen = append(seen, h.Value("seed")); return nil },
		func(record []byte) error { seen = append(seen, string(record)); return nil }))
	if err != nil || !slices.Equal(seen, []string{"1", "7"}) {
		t.Errorf("read %q, error %v", seen, err)
	}
	if err := j.Discard(); err != nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(dir); len(left) > 0 || err != nil {
		t.Errorf("Discard left %v, error %v", left, err)
	}
}

func TestRunsThatRaceForAFolderNeverShareIt(t *testing.T) {
	dir := t.TempDir()
	var holders atomic.Int32
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			for range 500 {
				if lock, err := lockOnce(dir); err == nil {
					if holders.Add(1) > 1 {
						t.Error("two runs hold the lock")
					}
					time.Sleep(time.Microsecond)
					holders.Add(-1)
					lock.Close()
				}
			}
		})
	}
	runs.Wait()
}

// fullDisk takes half of a write while it is full.
type fullDisk struct {
	file
	full bool
}

func (d *fullDisk) WriteAt(data []byte, at int64) (int, error) {
	if !d.full {
		return d.file.WriteAt(data, at)
	}
	n, _ := d.file.WriteAt(data[:len(data)/2], at)
	return n, syscall.ENOSPC
}

func TestAFullDiskLeavesTheJournalAsItWas(t *testing.T) {
	dir := t.TempDir()
	mustExtend(t, dir, 1)
	before := content(t, dir)
	j, err := Open(dir, testHeader(), nil)
	if err != nil {
		t.Fatal(err)
	}
	disk := &fullDisk{file: j.file, full: true}
	j.file = disk
	if err := j.Append("a record that does not fit"); !errors.Is(err, syscall.ENOSPC) ||
		!bytes.Equal(content(t, dir), before) {
		t.Errorf("error %v, content %q", err, content(t, dir))
	}
	disk.full = false
	if err := errors.Join(j.Append(2), j.Close()); err != nil {
		t.Fatal(err)
	}
	if got := mustExtend(t, dir); !slices.Equal(got, []string{"1", "2"}) {
		t.Errorf("replayed %q", got)
	}
}

func FuzzScan(f *testing.F) {
	dir := f.TempDir()
	mustExtend(f, dir, 1, "two")
	f.Add(content(f, dir))
	f.Fuzz(func(t *testing.T, data []byte) {
		size, err := scan(bytes.NewReader(data), "journal", nil, nil)
		if err != nil {
			return
		}
		if again, err := scan(bytes.NewReader(data[:size]), "journal", nil, nil); err != nil || again != size {
			t.Errorf("the sound part of %d bytes reads as %d, error %v", size, again, err)
		}
	})
}

func TestARecordThatCouldNotBeReadBackIsRefused(t *testing.T) {
	dir := t.TempDir()
	if _, err := extend(dir, 1, make([]byte, LongestLine/4*3), 2); !errors.Is(err, ErrTooLong) {
		t.Errorf("error %v", err)
	}
	if got := mustExtend(t, dir); !slices.Equal(got, []string{"1", "2"}) {
		t.Errorf("the journal holds %.20q", got)
	}
}
