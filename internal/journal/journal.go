// Package journal keeps the finished units of a long run in a folder, so that
// the run can go on exactly where it stopped.
//
// A journal is a text file. Each line is the CRC-32C of a JSON value as eight
// hexadecimal digits, a space and the value. The first line is the header.
// Lines are only ever appended, so a crash can damage only the last.
//
// A last line that is incomplete or fails its checksum is dropped. Damage before that is an error
// that names the line, and changes nothing. The header has this form, and each command has its own
// kind:
//
//	{"format":"sentei-journal","version":1,"kind":"match","settings":[{"name":"game","value":"chess"}]}
package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/sentei/sentei/internal/file/atomicfile"
)

// FileName is the journal's name in its folder.
const FileName = "journal"

// syncInterval bounds what a power cut can lose. A killed process loses
// nothing, since every record has reached the system when Append returns.
const syncInterval = time.Second

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Journal is open for appending, and holds its folder's lock. It is not safe
// for concurrent use.
type Journal struct {
	path   string
	file   file
	lock   *Lock
	size   int64
	synced time.Time
	line   []byte
	// broken is the failure after which the end of the file is unknown.
	broken error
}

// file is what a Journal needs of an os.File; tests supply a full disk.
type file interface {
	io.WriterAt
	io.Closer
	Truncate(size int64) error
	Sync() error
}

// Open locks the folder and opens its journal, making both if need be. An
// existing journal must have an equal header, or the error is a *MismatchError.
// Its records are passed to replay in order, each valid only during the call,
// and a torn last record is dropped.
func Open(dir string, header Header, replay func(record []byte) error) (*Journal, error) {
	lock, err := LockDir(dir)
	if err != nil {
		return nil, err
	}
	j := &Journal{path: filepath.Join(dir, FileName), lock: lock, synced: time.Now()}
	if err := j.open(dir, header, replay); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return j, nil
}

func (j *Journal) open(dir string, header Header, replay func([]byte) error) error {
	if _, err := os.Stat(j.path); errors.Is(err, fs.ErrNotExist) {
		line, err := appendLine(nil, storedHeader{Format: formatName, Version: version, Header: header})
		if err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(j.path, line); err != nil {
			return err
		}
	}
	f, err := os.OpenFile(j.path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	j.size, err = scan(f, j.path, func(stored Header) error { return stored.Compare(dir, header) }, replay)
	if err == nil {
		err = f.Truncate(j.size)
	}
	if err != nil {
		_ = f.Close() // Nothing was written.
		return err
	}
	j.file = f
	return nil
}

// Append adds the record as JSON. If that fails, as on a full disk, the journal
// is left as it was.
func (j *Journal) Append(record any) error {
	if j.broken != nil {
		return j.broken
	}
	var err error
	if j.line, err = appendLine(j.line[:0], record); err != nil {
		return err
	}
	if _, err := j.file.WriteAt(j.line, j.size); err != nil {
		err = fmt.Errorf("add to the journal: %w", err)
		if j.file.Truncate(j.size) != nil {
			j.broken = err
		}
		return err
	}
	j.size += int64(len(j.line))
	if time.Since(j.synced) >= syncInterval {
		if err := j.file.Sync(); err != nil {
			j.broken = fmt.Errorf("save the journal: %w", err)
		}
		j.synced = time.Now()
	}
	return j.broken
}

// Close saves the journal and unlocks its folder.
func (j *Journal) Close() error {
	if err := errors.Join(j.file.Sync(), j.file.Close(), j.lock.Close()); err != nil {
		return fmt.Errorf("close the journal: %w", err)
	}
	return nil
}

// Discard removes the journal and unlocks its folder, in place of Close. It is
// for a run that fails before its first record, whose settings should not bind
// the next attempt.
func (j *Journal) Discard() error {
	if err := errors.Join(j.file.Close(), os.Remove(j.path), j.lock.Close()); err != nil {
		return fmt.Errorf("remove the journal: %w", err)
	}
	return nil
}

func appendLine(line []byte, value any) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return line, fmt.Errorf("encode a journal record: %w", err)
	}
	if len(data)+len("01234567 \n") > LongestLine {
		return line, fmt.Errorf("add to the journal: %w", ErrTooLong)
	}
	line = fmt.Appendf(line, "%08x ", crc32.Checksum(data, castagnoli))
	return append(append(line, data...), '\n'), nil
}
