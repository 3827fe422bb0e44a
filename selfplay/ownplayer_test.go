package selfplay

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/lab"
	"github.com/sentei/sentei/search"
)

func TestAnOwnPlayerGetsItsSettings(t *testing.T) {
	o := cheapMatch(t, 2, "hand,futility.margin=20", "none")
	want, _ := playMatch(t, chess.Game(), o)
	opened := 0
	o.Players[0].New = func(game *games.Game, options search.Options) (search.Player, error) {
		opened++
		return search.New(game, options)
	}
	if got, _ := playMatch(t, chess.Game(), o); timeless(t, got) != timeless(t, want) || opened != 1 {
		t.Errorf("opened %d times, it gives\n%v\nwant\n%v", opened, got, want)
	}
	o.Workers = &farWorker{t: t, game: chess.Game()}
	_, err := Match(t.Context(), chess.Game(), o)
	wantRefusal(t, err, "only in this process")
}

// dawdler says that every move took an hour.
type dawdler struct{ search.Player }

func (d dawdler) Play(ctx context.Context, turn search.Turn) (search.Result, error) {
	result, err := d.Player.Play(ctx, turn)
	result.Elapsed = time.Hour
	return result, err
}

func TestAnOwnPlayerThatOverrunsItsMoveTimeLoses(t *testing.T) {
	o := cheapMatch(t, 1, "hand", "none")
	o.Limits.MoveTime = time.Minute
	o.Players[0].New = func(game *games.Game, options search.Options) (search.Player, error) {
		searcher, err := search.New(game, options)
		return dawdler{searcher}, err
	}
	result, err := Match(t.Context(), chess.Game(), o)
	if !errors.Is(err, ErrForfeits) || result.Players[0].Forfeits != 2 {
		t.Errorf("error %v, result\n%v", err, result)
	}
}

func TestAHostsPresetPlaysOnlyWithItsHost(t *testing.T) {
	o := cheapMatch(t, 1, "hand", "hand")
	o.Players[0] = PlayerSpec{Preset: "classical"}
	_, err := Match(t.Context(), chess.Game(), o)
	wantRefusal(t, err, "classical")

	o.Players[0].Host = lab.Host()
	want, _ := playMatch(t, chess.Game(), o)
	o.Workers = &farWorker{t: t, game: chess.Game(), host: lab.Host()}
	if got, _ := playMatch(t, chess.Game(), o); timeless(t, got) != timeless(t, want) {
		t.Errorf("a worker gives\n%v\nwant\n%v", got, want)
	}
}
