package selfplay

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
)

// gameFile is a match's file of games. When a match goes on, all of its games
// are added again from the journal: they are compared with what the file holds,
// and only from the first difference on is anything written.
type gameFile struct {
	path string
	file *os.File
	size int64
	// writing means that nothing from an earlier run is left beyond size.
	writing bool
	old     []byte
	// failed keeps later games from being written where an earlier one is missing.
	failed error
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
	if err := f.startWriting(); err != nil {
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

// startWriting drops whatever the file holds beyond the games added so far.
func (f *gameFile) startWriting() error {
	if f.writing {
		return nil
	}
	err := f.open()
	if err == nil {
		err = f.file.Truncate(f.size)
	}
	if err != nil {
		return fmt.Errorf("save the games: %w", err)
	}
	f.writing = true
	return nil
}

func (f *gameFile) close() error {
	if f.file == nil {
		return nil
	}
	if err := errors.Join(f.file.Sync(), f.file.Close()); err != nil {
		return fmt.Errorf("save the games: %w", err)
	}
	return nil
}
