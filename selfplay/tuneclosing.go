package selfplay

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/selfplay/internal/openings"
)

// A quarter of a book is kept for the closing match, up to mostHeldOut openings,
// unless that is fewer than leastHeldOut.
const (
	leastHeldOut = 100
	mostHeldOut  = 5000
)

// holdOutOpenings goes by the book's size alone, so that a longer closing match
// does not change what was tuned on.
func (t *tuner) holdOutOpenings() {
	b := t.match.book
	if b == nil {
		return
	}
	if held := min(len(b.Lines)/4, mostHeldOut); held >= leastHeldOut {
		cut := len(b.Lines) - held
		b.Lines, t.heldOut = b.Lines[:cut], &openings.Book{Game: b.Game, Lines: b.Lines[cut:]}
	} else if !t.SkipMatch {
		t.match.Warn(fmt.Sprintf("the %d openings are too few to keep some fresh, so the closing match generates "+
			"its own", len(b.Lines)))
	}
}

// closingMatch plays on openings that the tuning has not seen.
func (t *tuner) closingMatch(ctx context.Context, tuned, untuned PlayerSpec) (*MatchResult, error) {
	o := t.Match
	o.Players, o.Dir = []PlayerSpec{tuned, untuned}, ""
	o.Openings, o.OpeningPlies, o.OpeningsInOrder, o.OpeningStart = nil, 0, false, 0
	if t.Dir != "" {
		// A run that is extended has other values, and so another match.
		o.Dir = filepath.Join(t.Dir, fmt.Sprint("match-", t.Pairs))
	}
	if t.heldOut != nil {
		scratch, err := os.MkdirTemp("", "sentei-")
		if err == nil {
			defer func() { _ = os.RemoveAll(scratch) }()
			o.Openings = []string{filepath.Join(scratch, "openings."+records.Extension(t.match.game))}
			err = atomicfile.Write(o.Openings[0], t.writeHeldOut)
		}
		if err != nil {
			return nil, fmt.Errorf("set openings aside for the closing match: %w", err)
		}
	}
	result, err := Match(ctx, t.match.game, o)
	if err != nil {
		return nil, fmt.Errorf("the closing match: %w", err)
	}
	return &result, nil
}

func (t *tuner) writeHeldOut(w io.Writer) error {
	for i := range t.heldOut.Lines {
		opening, err := t.heldOut.Opening(i)
		if err == nil {
			err = records.Write(w, t.match.game, opening)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
