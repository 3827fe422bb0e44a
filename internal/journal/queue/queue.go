// Package queue keeps matches and tuning runs in a folder, and has them played one at a time.
//
// The file queue.json lists the tests. Any process may edit it, under a lock, and replaces it whole.
// A test's games are in the run folder tests/ID, whose journal is what it goes on from after a crash.
// The one process that serves the queue holds the folder's lock, and tells in status.json what it and
// its workers are doing. The files that the tests read have their copies in .inputs.
package queue

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/journal"
)

// The names in a queue's folder.
const (
	FileName    = "queue.json"
	TestsFolder = "tests"
	statusFile  = "status.json"
)

const (
	version = 1
	// editPatience is how long an edit waits for others.
	editPatience = time.Minute
)

// State is how a test stands.
type State string

// A test is stored as Waiting until it has ended. Only a Listing has Running and Blocked.
const (
	Waiting State = "waiting"
	Running State = "running"
	// Blocked means that no worker can play it.
	Blocked State = "blocked"
	Stopped State = "stopped"
	// Passed, Failed and Undecided end an SPRT, and Finished any other test.
	Passed    State = "passed"
	Failed    State = "failed"
	Undecided State = "undecided"
	Finished  State = "finished"
	// Skipped means that the test before it did not pass.
	Skipped State = "skipped"
	Broken  State = "error"
)

var storedStates = []State{Waiting, Stopped, Passed, Failed, Undecided, Finished, Skipped, Broken}

// Ended reports whether a test belongs to the history.
func (s State) Ended() bool { return s != Waiting && s != Running && s != Blocked }

func (s State) passes() bool { return s == Passed || s == Finished }

// Test is a match or a tuning run.
type Test struct {
	// ID counts from 1.
	ID    int    `json:"id"`
	Name  string `json:"name"`
	State State  `json:"state"`
	// The highest Priority plays first, and among equals the lowest ID.
	Priority int `json:"priority"`
	// After, unless zero, is the test that must pass first.
	After int `json:"after,omitempty"`
	// Conditions sums up its limits and bounds, and Commits has those of its players from git.
	Conditions string    `json:"conditions"`
	Commits    []string  `json:"commits,omitempty"`
	Added      time.Time `json:"added"`
	Ended      time.Time `json:"ended,omitzero"`
	Problem    string    `json:"problem,omitempty"`
	Standing
	// Command is for whoever runs it.
	Command json.RawMessage `json:"-"`
}

// Standing is a test's result so far.
type Standing struct {
	Games int `json:"games"`
	// Result has the lead and the LLR, or what else tells how far it has come.
	Result string `json:"result,omitempty"`
	// Verdict is that of an SPRT.
	Verdict string `json:"verdict,omitempty"`
}

// Folder returns the run folder of a test, from the queue's.
func Folder(id int) string { return path.Join(TestsFolder, strconv.Itoa(id)) }

// Queue is the content of a queue's file.
type Queue struct{ Tests []Test }

type storedQueue struct {
	Version int          `json:"version"`
	Tests   []storedTest `json:"tests"`
}

type storedTest struct {
	Test
	Command json.RawMessage `json:"command"`
}

func parse(data []byte) (q Queue, err error) {
	var stored storedQueue
	switch err = json.Unmarshal(data, &stored); {
	case stored.Version > version:
		return q, fmt.Errorf("it has format version %d, and this program reads up to %d", stored.Version, version)
	case err != nil:
		return q, withLine(data, err)
	case stored.Version < 1:
		return q, errors.New("it is no list of tests")
	}
	for i, t := range stored.Tests {
		if t.ID != i+1 || t.After < 0 || t.After >= t.ID {
			return q, fmt.Errorf("test %d is out of order", i+1)
		}
		if !slices.Contains(storedStates, t.State) {
			return q, fmt.Errorf("test %d has the unknown state %q", t.ID, t.State)
		}
		t.Test.Command = t.Command
		q.Tests = append(q.Tests, t.Test)
	}
	return q, nil
}

// withLine says where in the data a fault of its JSON lies.
func withLine(data []byte, err error) error {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = kind.Offset
	} else {
		return err
	}
	return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:max(offset-1, 0)], []byte("\n")), err)
}

// readFile refuses a pipe, which would block.
func readFile(folder fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(folder, name); err != nil || !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	return fs.ReadFile(folder, name)
}

// ErrNoQueue means that a folder holds none.
var ErrNoQueue = errors.New(`it holds no queue; "queue add" makes one`)

// Read returns the queue in a folder.
func Read(dir string) (Queue, error) { return read(os.DirFS(dir), dir) }

func read(folder fs.FS, name string) (q Queue, err error) {
	data, err := readFile(folder, FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return q, fmt.Errorf("%s: %w", name, ErrNoQueue)
	} else if err == nil {
		q, err = parse(data)
	}
	if err != nil {
		return q, fmt.Errorf("%s: %w", filepath.Join(name, FileName), err)
	}
	return q, nil
}

// Create makes an empty queue, unless the folder has one.
func Create(dir string) error {
	return locked(dir, func() error {
		if _, err := Read(dir); !errors.Is(err, ErrNoQueue) {
			return err
		}
		for _, name := range []string{FileName, TestsFolder, statusFile, journal.FileName} {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return fmt.Errorf("%s holds %q and no queue; choose another folder", dir, name)
			}
		}
		return Queue{}.write(dir)
	})
}

// Edit changes a queue, unless change fails.
func Edit(dir string, change func(*Queue) error) error {
	if _, err := os.Stat(filepath.Join(dir, FileName)); err != nil {
		return fmt.Errorf("%s: %w", dir, ErrNoQueue)
	}
	return locked(dir, func() error {
		q, err := Read(dir)
		if err == nil {
			err = change(&q)
		}
		if err != nil {
			return err
		}
		q.skipFollowers()
		return q.write(dir)
	})
}

func (q Queue) write(dir string) error {
	stored := storedQueue{Version: version}
	for _, t := range q.Tests {
		stored.Tests = append(stored.Tests, storedTest{t, t.Command})
	}
	data, err := json.MarshalIndent(stored, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(dir, FileName), append(data, '\n'))
}

func locked(dir string, do func() error) error {
	for began := time.Now(); ; {
		lock, err := journal.LockDir(filepath.Join(dir, ".edit"))
		if err == nil {
			return errors.Join(do(), lock.Close())
		}
		if !errors.Is(err, journal.ErrLocked) || time.Since(began) > editPatience {
			return err
		}
	}
}
