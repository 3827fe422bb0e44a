package queue

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
)

// status is what the serving process last said.
type status struct {
	// Test is the ID of the one in play, or zero.
	Test     int                 `json:"test"`
	Standing Standing            `json:"standing"`
	Workers  []work.WorkerStatus `json:"workers"`
	// Blocked has the reason for each test that no worker can play.
	Blocked map[int]string `json:"blocked"`
}

// Listing is a queue as its users see it.
type Listing struct {
	// Serving means that a process plays the tests.
	Serving bool `json:"serving"`
	// Tests has those that have ended, the latest last, then the one in play, and the rest in their order.
	Tests   []Test              `json:"tests"`
	Workers []work.WorkerStatus `json:"workers"`
}

// List reads no journal, so a long history costs little. Its errors call the folder by name.
func List(folder *os.Root, name string) (Listing, error) {
	var s status
	if data, err := readFile(folder.FS(), statusFile); err == nil {
		_ = json.Unmarshal(data, &s) // It is no record, and is soon written again.
	}
	q, err := read(folder.FS(), name)
	if err != nil {
		return Listing{}, err
	}
	l := Listing{Serving: journal.InUse(folder), Tests: []Test{}, Workers: []work.WorkerStatus{}}
	if l.Serving {
		l.Workers = append(l.Workers, s.Workers...)
	}
	for _, t := range q.Tests {
		if t.ID == s.Test && s.Standing.Games > t.Games {
			t.Standing = s.Standing
		}
		switch {
		case !l.Serving || t.State != Waiting:
		case s.Blocked[t.ID] != "":
			t.State, t.Problem = Blocked, s.Blocked[t.ID]
		case t.ID == s.Test:
			t.State = Running
		}
		l.Tests = append(l.Tests, t)
	}
	slices.SortFunc(l.Tests, func(a, b Test) int {
		return cmp.Or(cmp.Compare(a.State.rank(), b.State.rank()), a.Ended.Compare(b.Ended), byTurn(a, b))
	})
	return l, nil
}

func (s State) rank() int {
	switch {
	case s.Ended():
		return 0
	case s == Running:
		return 1
	}
	return 2
}
