package openings

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/journal"
)

// Book holds the user's openings, each leading to a position of its own. It is
// read-only, so jobs can share one.
type Book struct {
	Game *games.Game
	// Lines are in the order of play. Text is far smaller than a position.
	Lines []string
	// Hash stands for the openings, however their files were encoded.
	Hash string
}

// BookOptions says where openings are, and how they are taken.
type BookOptions struct {
	Paths []string
	// Plies, unless zero, cuts games to that length.
	Plies int
	// InOrder keeps Seed from shuffling them.
	InOrder bool
	Seed    uint64
	// Start, unless zero, is the number of the opening to begin with, from 1. In order,
	// it counts those that are left out too.
	Start int
	// Warn may be nil.
	Warn func(message string)
}

// ReadBook returns nil if there are no Paths.
func ReadBook(ctx context.Context, game *games.Game, o BookOptions) (*Book, error) {
	if len(o.Paths) == 0 {
		return nil, nil
	}
	b := &Book{Game: game}
	seen, digest := map[uint64]struct{}{}, sha256.New()
	var finished, copies int
	// places holds the place of each line among all that were read.
	var places []int
	// runs holds, for each line, the first line from the same opening book, or else its own index.
	var runs []int
	run := -1
	options := records.Options{
		Strict: true, BookPlies: o.Plies, Seed: Scramble(o.Seed),
		OnFile: func(string) { run = -1 }, OnBook: func() { run = len(b.Lines) },
	}
	for record, err := range records.Read(ctx, game, o.Paths, options) {
		if err != nil {
			return nil, fmt.Errorf("read the openings as %s: %w", game.Name, err)
		}
		if o.Plies > 0 {
			record.Moves = record.Moves[:min(len(record.Moves), o.Plies)]
		}
		// Most books are long lists of bare positions, which need no copy.
		final, line := record.Start, record.Start.String()
		if len(record.Moves) > 0 {
			final, line = record.Final(), game.FormatLine(record)
		}
		if final.Outcome().Result != games.Undecided {
			finished++
			continue
		}
		if _, copied := seen[final.Status().Key]; copied {
			copies++
			continue
		}
		seen[final.Status().Key] = struct{}{}
		if runs = append(runs, run); run < 0 {
			runs[len(b.Lines)] = len(b.Lines)
		}
		places = append(places, len(b.Lines)+finished+copies)
		b.Lines = append(b.Lines, line)
		fmt.Fprintln(digest, line)
	}
	if len(b.Lines) == 0 {
		return nil, errors.New("read the openings: every one of them is a finished game; limit their plies")
	}
	if finished > 0 && o.Warn != nil {
		o.Warn(fmt.Sprintf("left out the openings in which the game is over: %d", finished))
	}
	if copies > 0 && o.Warn != nil {
		o.Warn(fmt.Sprintf("left out the openings that repeat an earlier position: %d", copies))
	}
	b.Hash = journal.Hash(digest.Sum(nil))
	first := max(o.Start-1, 0)
	if o.InOrder {
		first, _ = slices.BinarySearch(places, first%(len(b.Lines)+finished+copies))
	} else {
		b.shuffle(runs, o.Seed)
	}
	if first %= len(b.Lines); first > 0 {
		b.Lines = slices.Concat(b.Lines[first:], b.Lines[:first])
	}
	return b, nil
}

// shuffle keeps the order within each run. Walks are drawn with the likelier ones
// first, and a short match would otherwise lose their weights.
func (b *Book) shuffle(runs []int, seed uint64) {
	random := rand.New(rand.NewPCG(Scramble(seed), 0))
	random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	lines, taken := make([]string, len(runs)), make([]int, len(runs))
	for i, run := range runs {
		lines[i] = b.Lines[run+taken[run]]
		taken[run]++
	}
	b.Lines = lines
}

// Opening starts again from the first after the last.
func (b *Book) Opening(index int) (games.Record, error) {
	line := b.Lines[index%len(b.Lines)]
	record, err := b.Game.ParseLine(line)
	if err != nil {
		return record, fmt.Errorf("opening %q: %w", line, err)
	}
	return record, nil
}
