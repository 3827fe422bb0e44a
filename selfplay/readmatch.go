package selfplay

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
)

// ReadMatch returns the result of the match in a folder. It changes nothing,
// and works while the match is running. If the folder has no journal, the error
// is fs.ErrNotExist.
func ReadMatch(dir string) (MatchResult, error) { return ReadMatchContext(context.Background(), dir) }

// ReadMatchContext is ReadMatch, but gives up when ctx ends.
func ReadMatchContext(ctx context.Context, dir string) (MatchResult, error) {
	var l *matchlog.Scoreboard
	err := journal.Read(dir, func(h journal.Header) (err error) {
		if l, err = matchlog.FromHeader(h); err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		return nil
	}, func(data []byte) error {
		e, err := matchlog.ParseEntry(data)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		return l.Add(e)
	})
	if err != nil {
		return MatchResult{}, cmp.Or(ctx.Err(), err)
	}
	return resultOf(ctx, &l.Standings)
}
