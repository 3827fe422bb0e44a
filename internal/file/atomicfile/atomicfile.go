// Package atomicfile replaces files so that a reader, or a crash, sees either
// the old content or all of the new.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes, and makes its folder
// if need be. On any error the old file is left as it was.
func Write(path string, fill func(io.Writer) error) error {
	// An existing file keeps its mode, and a link keeps pointing to it.
	target, mode := path, fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("write %s: it exists and is not a plain file", path)
		}
		mode = info.Mode().Perm()
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return writeError(path, err)
		}
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	temp, err := os.CreateTemp(filepath.Dir(target), "."+filepath.Base(target)+".*.tmp")
	if err != nil {
		return writeError(path, err)
	}
	// Both do nothing once the file is in place.
	defer func() { _, _ = temp.Close(), os.Remove(temp.Name()) }()

	buffered := bufio.NewWriterSize(temp, 1<<16)
	if err := fill(buffered); err != nil {
		var failed *fs.PathError
		if errors.As(err, &failed) && failed.Path == temp.Name() {
			return writeError(path, err)
		}
		return err
	}
	steps := []func() error{
		buffered.Flush,
		func() error { return temp.Chmod(mode) },
		temp.Sync,
		temp.Close,
		func() error { return Rename(temp.Name(), target) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return writeError(path, err)
		}
	}
	return nil
}

// WriteBytes replaces the file at path with data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// writeError names the user's file in place of the temporary one.
func writeError(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("write %s: %w", path, err)
}
