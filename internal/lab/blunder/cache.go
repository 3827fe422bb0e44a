package blunder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/lab/training"
)

// searched is all that searches have found out about one game.
type searched struct {
	Game training.ID
	// Judge and Scout stand for the players, whose results hold only while they stay the same.
	Judge, Scout string
	// Evals, for White, and Drops are the judge's, if it was needed.
	Evals, Drops []float64 `json:",omitempty"`
	// Readings goes by ply.
	Readings map[int]reading
}

// cache is a journal of searched games, in which a later record replaces an
// earlier. Only their offsets are in memory. The zero value keeps nothing.
type cache struct {
	journal *journal.Journal
	file    *os.File
	offsets map[training.ID]int64
	// unused marks a cache without a record, which leaves no trace.
	unused bool
}

func openCache(dir string, game *games.Game) (*cache, error) {
	c := &cache{offsets: map[training.ID]int64{}}
	if dir == "" {
		return c, nil
	}
	header := journal.Header{Kind: "human-error searches"}
	header.Add("game", game.Name)
	header.Add("version", version)
	var err error
	if c.journal, err = journal.Open(dir, header, func([]byte) error { return nil }); err != nil {
		return nil, fmt.Errorf("the cache: %w", err)
	}
	if c.file, err = os.Open(filepath.Join(dir, journal.FileName)); err == nil {
		err = new(journal.Tail).Read(c.file, func(journal.Header) error { return nil },
			func(record []byte, offset int64) error {
				var key struct{ Game training.ID }
				err := json.Unmarshal(record, &key)
				c.offsets[key.Game] = offset
				return err
			})
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the cache %s: %w", dir, err), c.close())
	}
	c.unused = len(c.offsets) == 0
	return c, nil
}

// get returns what these players found. Threads may call it at once.
func (c *cache) get(id training.ID, judge, scout string) (searched, error) {
	var s searched
	if offset, found := c.offsets[id]; found {
		record, err := journal.RecordAt(c.file, offset)
		if err == nil {
			err = json.Unmarshal(record, &s)
		}
		if err != nil {
			return s, fmt.Errorf("the cache %s: %w", c.file.Name(), err)
		}
	}
	if s.Judge != judge {
		s.Evals, s.Drops = nil, nil
	}
	if s.Scout != scout || s.Readings == nil {
		s.Readings = map[int]reading{}
	}
	s.Game, s.Judge, s.Scout = id, judge, scout
	return s, nil
}

func (c *cache) put(s searched) error {
	if c.journal == nil {
		return nil
	}
	c.unused = false
	return c.journal.Append(s)
}

func (c *cache) close() error {
	if c.journal == nil {
		return nil
	}
	_ = c.file.Close() // It was only read.
	if c.unused {
		err := c.journal.Discard()
		_ = os.Remove(filepath.Dir(c.file.Name())) // It stays if it holds the user's files.
		return err
	}
	return c.journal.Close()
}

// fingerprint changes with almost any change to the scout's search or evaluator.
func (s *scout) fingerprint(ctx context.Context, game *games.Game) (string, error) {
	r, err := s.read(ctx, games.Record{Start: game.Start()})
	return journal.Hash(fmt.Append(nil, r)), err
}
