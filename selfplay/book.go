package selfplay

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/journal"
)

// book holds the user's openings, each leading to a position of its own. It is
// read-only, so jobs can share one.
type book struct {
	game *games.Game
	// lines are in the order of play. Text is far smaller than a position.
	lines []string
	// hash stands for the openings, however their files were encoded.
	hash string
}

// readBook reads the options Openings, OpeningPlies, OpeningsInOrder, Seed and
// Warn. It returns nil if there are no Openings.
func readBook(ctx context.Context, game *games.Game, o MatchOptions) (*book, error) {
	if len(o.Openings) == 0 {
		return nil, nil
	}
	b := &book{game: game}
	seen, digest := map[uint64]struct{}{}, sha256.New()
	var finished, copies int
	// runs holds, for each line, the first line from the same opening book, or else its own index.
	var runs []int
	run := -1
	options := records.Options{
		Strict: true, BookPlies: o.OpeningPlies, Seed: scramble(o.Seed),
		OnFile: func(string) { run = -1 }, OnBook: func() { run = len(b.lines) },
	}
	for record, err := range records.Read(ctx, game, o.Openings, options) {
		if err != nil {
			return nil, fmt.Errorf("read the openings as %s: %w", game.Name, err)
		}
		if o.OpeningPlies > 0 {
			record.Moves = record.Moves[:min(len(record.Moves), o.OpeningPlies)]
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
			runs[len(b.lines)] = len(b.lines)
		}
		b.lines = append(b.lines, line)
		fmt.Fprintln(digest, line)
	}
	if len(b.lines) == 0 {
		return nil, errors.New("read the openings: every one of them is a finished game; limit their plies")
	}
	if finished > 0 && o.Warn != nil {
		o.Warn(fmt.Sprintf("left out the openings in which the game is over: %d", finished))
	}
	if copies > 0 && o.Warn != nil {
		o.Warn(fmt.Sprintf("left out the openings that repeat an earlier position: %d", copies))
	}
	b.hash = journal.Hash(digest.Sum(nil))
	if !o.OpeningsInOrder {
		b.shuffle(runs, o.Seed)
	}
	return b, nil
}

// shuffle keeps the order within each run. Walks are drawn with the likelier ones
// first, and a short match would otherwise lose their weights.
func (b *book) shuffle(runs []int, seed uint64) {
	random := rand.New(rand.NewPCG(scramble(seed), 0))
	random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	lines, taken := make([]string, len(runs)), make([]int, len(runs))
	for i, run := range runs {
		lines[i] = b.lines[run+taken[run]]
		taken[run]++
	}
	b.lines = lines
}

// opening starts again from the first after the last.
func (b *book) opening(index int) (games.Record, error) {
	line := b.lines[index%len(b.lines)]
	record, err := b.game.ParseLine(line)
	if err != nil {
		return record, fmt.Errorf("opening %q: %w", line, err)
	}
	return record, nil
}
