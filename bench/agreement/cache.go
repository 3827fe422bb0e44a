package agreement

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player/searchpool"
)

// entry is a record of the cache. Without a Verdict or a Build it only lists a position.
type entry struct {
	Line    string   `json:"line,omitempty"`
	Verdict *verdict `json:"verdict,omitempty"`
	// Build is the reference's from here on. Stale means that it voids the earlier verdicts.
	Build string `json:"build,omitempty"`
	Stale bool   `json:"stale,omitempty"`
}

// verdict is the reference's search of the end of a line.
type verdict struct {
	// Move is as engines write it, or empty if there is none to make.
	Move  string      `json:"move"`
	Score games.Score `json:"score"`
}

// Cache keeps the positions and the reference's searches in a journal. It is safe
// for concurrent use.
type Cache struct {
	game    *games.Game
	journal *journal.Journal
	// positions are in the order in which they were added.
	positions []string
	// build is the latest that is known to give the verdicts.
	build string

	mutex    sync.Mutex
	verdicts map[string]verdict
}

// Header describes the cache of a reference and a source of positions. It leaves
// out the build of a built-in reference: the positions outlive it, and so do the
// searches while they come out the same.
func Header(game *games.Game, reference searchpool.Player, source string) journal.Header {
	h := journal.Header{Kind: "reference"}
	h.Add("game", game.Name)
	h.AddAll(game.ChosenRules())
	h.Add("positions", source)
	for _, setting := range reference.Identity {
		if setting.Name != buildSetting || builtInBuild(reference) == "" {
			h.Add("reference "+setting.Name, setting.Value)
		}
	}
	return h
}

const buildSetting = "engine build"

// builtInBuild is empty for an outside engine.
func builtInBuild(reference searchpool.Player) (build string) {
	for _, setting := range reference.Identity {
		switch setting.Name {
		case "cmd":
			return ""
		case buildSetting:
			build = setting.Value
		}
	}
	return build
}

// Source names where the positions come from, for Header: files, or else self-play.
func Source(ctx context.Context, game *games.Game, paths []string, seed uint64) (string, error) {
	if len(paths) == 0 {
		return fmt.Sprint("self-play with seed ", seed), nil
	}
	hash, err := records.Hash(ctx, game, paths)
	return "sha256:" + hash, err
}

// DefaultDir returns a folder that is named for the cache which the header describes.
func DefaultDir(game *games.Game, header journal.Header) string {
	digest := sha256.Sum256(fmt.Append(nil, header))
	return filepath.Join("runs", fmt.Sprintf("reference-%s-%x", game.Name, digest[:4]))
}

// OpenCache opens the cache in a folder, and makes it if need be.
func OpenCache(game *games.Game, dir string, header journal.Header) (c *Cache, err error) {
	c = &Cache{game: game, verdicts: map[string]verdict{}}
	c.journal, err = journal.Open(dir, header, func(record []byte) error {
		var e entry
		if err := json.Unmarshal(record, &e); err != nil {
			return err
		}
		switch {
		case e.Build != "":
			c.adopt(e)
		case e.Verdict != nil:
			c.verdicts[e.Line] = *e.Verdict
		default:
			c.positions = append(c.positions, e.Line)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Cache) adopt(e entry) {
	if c.build = e.Build; e.Stale {
		clear(c.verdicts)
	}
}

// Close saves the cache.
func (c *Cache) Close() error { return c.journal.Close() }

// Positions returns up to count distinct positions. Those that the cache holds come
// first, since a new build plays other games; more is called if they are too few.
func (c *Cache) Positions(count int, more func() ([]games.Record, error)) ([]games.Record, error) {
	var lines []games.Record
	seen := map[uint64]bool{}
	for _, text := range c.positions[:min(count, len(c.positions))] {
		line, err := c.game.ParseLine(text)
		if err != nil {
			return nil, fmt.Errorf("a position in the cache: %w", err)
		}
		lines, seen[line.Final().Status().Key] = append(lines, line), true
	}
	if len(lines) == count {
		return lines, nil
	}
	fresh, err := more()
	if err != nil {
		return nil, err
	}
	for _, line := range fresh {
		text, key := c.game.FormatLine(line), line.Final().Status().Key
		// A line with a null move cannot be read back, or told to an engine.
		if _, err := c.game.ParseLine(text); err != nil || seen[key] || len(lines) == count {
			continue
		}
		if err := c.journal.Append(entry{Line: text}); err != nil {
			return nil, err
		}
		lines, c.positions, seen[key] = append(lines, line), append(c.positions, text), true
	}
	return lines, nil
}

func (c *Cache) get(line games.Record) (v verdict, found bool) {
	text := c.game.FormatLine(line)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	v, found = c.verdicts[text]
	return v, found
}

func (c *Cache) put(line games.Record, v verdict) error {
	text := c.game.FormatLine(line)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.verdicts[text] = v
	return c.journal.Append(entry{Line: text, Verdict: &v})
}
