package eval

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sentei/sentei/internal/evalnet/learner"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/file/container"
	"github.com/sentei/sentei/internal/journal"
)

const corpusFile, checkpointFile = "packed-games", "checkpoint"

// folder holds the files of a training in progress.
type folder struct {
	dir string
	// temporary means that nobody could go on from a checkpoint there.
	temporary bool
	lock      *journal.Lock
	games     *os.File
	// settings is all that the training follows from.
	settings journal.Header
}

// cursor is how far a network's training has come.
type cursor struct {
	Window int `json:"window"`
	Batch  int `json:"batch"`
	Steps  int `json:"steps"`
}

// checkpoint is the header of a container, whose body is the learner's state.
type checkpoint struct {
	journal.Header
	cursor
}

func openFolder(dir string) (f *folder, err error) {
	if f = (&folder{dir: dir, temporary: dir == ""}); f.temporary {
		if f.dir, err = os.MkdirTemp("", "sentei-eval-"); err != nil {
			return nil, err
		}
	}
	if f.lock, err = journal.LockDir(f.dir); err != nil {
		return nil, err
	}
	if f.games, err = os.Create(filepath.Join(f.dir, corpusFile)); err != nil {
		return nil, errors.Join(err, f.lock.Close())
	}
	return f, nil
}

// close leaves only the checkpoint of a training that has not finished.
func (f *folder) close(finished bool) {
	// What cannot be removed does no harm.
	_, _ = f.games.Close(), os.Remove(f.games.Name())
	if finished {
		_ = os.Remove(filepath.Join(f.dir, checkpointFile))
	}
	_, _ = f.lock.Close(), os.Remove(f.dir)
}

func (f *folder) save(l *learner.Learner, at cursor) error {
	if f.temporary {
		return nil
	}
	body, err := binary.Append(nil, binary.LittleEndian, slices.Concat(l.State()...))
	if err == nil {
		body, err = container.Weights.Pack(checkpoint{f.settings, at}, body)
	}
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(f.dir, checkpointFile), body)
}

// restore sets the learner to the checkpoint, if there is one.
func (f *folder) restore(l *learner.Learner) (cursor, error) {
	path := filepath.Join(f.dir, checkpointFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return cursor{}, nil
	} else if err != nil {
		return cursor{}, err
	}
	var saved checkpoint
	if data, err = container.Weights.Unpack(data, &saved); err == nil {
		if err := saved.Compare(f.dir, f.settings); err != nil {
			return cursor{}, fmt.Errorf("%w; or delete it to start anew", err)
		}
	}
	body := bytes.NewReader(data)
	for _, part := range l.State() {
		if err == nil {
			err = binary.Read(body, binary.LittleEndian, part)
		}
	}
	if err == nil && (body.Len() > 0 || min(saved.Window, saved.Batch, saved.Steps) < 0) {
		err = errors.New("it does not fit the network")
	}
	if err != nil {
		return cursor{}, fmt.Errorf("read %s: %w; delete it to start anew", path, err)
	}
	l.Round()
	return saved.cursor, nil
}
