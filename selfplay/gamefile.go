package selfplay

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/file/atomicfile"
)

// gameFile is a match's file of games. When a match goes on, all of its games
// are added again from the journal: they are compared with what the file holds,
// and only from the first difference on is anything written. A file that differs
// may have been edited, and is copied first.
type gameFile struct {
	path string
	file *os.File
	size int64
	// writing means that nothing from an earlier run is left beyond size.
	writing bool
	old     []byte
	// failed keeps later games from being written where an earlier one is missing.
	failed error
	// backup is the path of the copy, until settle has judged it.
	backup string
	warn   func(string)
}

// open waits for the first use, since the folder must be locked before it.
func (f *gameFile) open() (err error) {
	if f.file == nil {
		f.file, err = os.OpenFile(f.path, os.O_RDWR|os.O_CREATE, 0o644)
	}
	return err
}

func (f *gameFile) add(text []byte) error {
	if f.failed == nil {
		f.failed = f.write(text)
	}
	return f.failed
}

func (f *gameFile) write(text []byte) error {
	if err := f.open(); err != nil {
		return fmt.Errorf("save the games: %w", err)
	}
	if !f.writing && f.holds(text) {
		f.size += int64(len(text))
		return nil
	}
	if err := f.startWriting(text); err != nil {
		return err
	}
	if _, err := f.file.WriteAt(text, f.size); err != nil {
		// Half a game would trouble other programs until the match goes on.
		return errors.Join(fmt.Errorf("save the games: %w", err), f.file.Truncate(f.size))
	}
	f.size += int64(len(text))
	return nil
}

func (f *gameFile) holds(text []byte) bool {
	f.old = slices.Grow(f.old[:0], len(text))[:len(text)]
	n, _ := f.file.ReadAt(f.old, f.size) // What cannot be read is written again.
	return bytes.Equal(f.old[:n], text)
}

// startWriting drops whatever the file holds beyond the games added so far. Next is
// the text that belongs there, of which a crash may have left a part.
func (f *gameFile) startWriting(next []byte) error {
	if f.writing {
		return nil
	}
	err := f.open()
	if err == nil {
		err = f.keepEdits(next)
	}
	if err == nil {
		err = f.file.Truncate(f.size)
	}
	if err != nil {
		return fmt.Errorf("save the games: %w", err)
	}
	f.writing = true
	return nil
}

func (f *gameFile) keepEdits(next []byte) error {
	rest := make([]byte, len(next)+1)
	n, _ := f.file.ReadAt(rest, f.size) // It is meant to reach the end.
	if bytes.HasPrefix(next, rest[:n]) {
		return nil
	}
	for number := 1; ; number++ {
		path := fmt.Sprintf("%s.%d.bak", f.path, number)
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		err := atomicfile.Write(path, func(w io.Writer) error {
			_, err := io.Copy(w, io.NewSectionReader(f.file, 0, math.MaxInt64))
			return err
		})
		if err == nil {
			f.backup = path
		}
		return err
	}
}

// settle follows the last of the journal's games. The copy goes if it holds no edit.
func (f *gameFile) settle() {
	if f.backup == "" {
		return
	}
	old, err := os.Open(f.backup)
	unedited := err == nil && lacksOnlyTags(old, io.NewSectionReader(f.file, 0, f.size))
	_ = old.Close() // It was only read.
	if !unedited || os.Remove(f.backup) != nil {
		f.warn(fmt.Sprintf("%s differs from the journal and is written anew; it is kept as %s", f.path, f.backup))
	}
	f.backup = ""
}

// headLine matches a tag of PGN or CSA, and the lines on CSA's version.
var headLine = regexp.MustCompile(`^(\[|'\$|'CSA |V\d)`)

// lacksOnlyTags reports whether old is the start of now, as an earlier release would have written it.
func lacksOnlyTags(old, now io.Reader) bool {
	before, after := bufio.NewReader(old), bufio.NewReader(now)
	for {
		line, err := before.ReadString('\n')
		for found := line == "V2.2\n"; !found; {
			other, _ := after.ReadString('\n') // The end is no tag.
			if found = strings.HasPrefix(other, line); !found && !headLine.MatchString(other) {
				return false
			}
		}
		if err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

func (f *gameFile) close() error {
	if f.file == nil {
		return nil
	}
	f.settle()
	if err := errors.Join(f.file.Sync(), f.file.Close()); err != nil {
		return fmt.Errorf("save the games: %w", err)
	}
	return nil
}
