package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/selfplay"
)

// genfensFlags holds --genfens and its companions.
type genfensFlags struct {
	engine  string
	request protocol.Genfens
}

func addGenfensFlags(cmd *cobra.Command) *genfensFlags {
	f, flags := new(genfensFlags), cmd.Flags()
	flags.StringVar(&f.engine, "genfens", "",
		"take openings from the genfens command of this `engine`, such as cmd=./new, with --openings as its book")
	flags.IntVar(&f.request.Count, "genfens-count", 1000, "the `number` of openings to ask for")
	flags.StringVar(&f.request.Extra, "genfens-words", "", "further `words` for the engine's genfens")
	return f
}

// generateOpenings replaces the options' Openings by a file that lasts until the command ends.
func (a *app) generateOpenings(ctx context.Context, f *genfensFlags, game *games.Game, o *selfplay.MatchOptions) error {
	if f.engine == "" {
		return nil
	}
	engine, err := a.player(f.engine)
	const most = 10_000_000
	switch request := &f.request; {
	case err != nil:
		return err
	case request.Count < 1 || request.Count > most || len(o.Openings) > 1:
		return usagef("--genfens needs a --genfens-count from 1 to %d, and at most one --openings", most)
	default:
		request.Seed, request.Book = o.Seed, strings.Join(o.Openings, "")
	}
	a.notef("asking %s for %d openings", engine.Label(), f.request.Count)
	positions, err := engine.Genfens(ctx, game, f.request,
		player.OpenOptions{Log: o.Log, HandshakeTimeout: o.HandshakeTimeout})
	if err != nil {
		return fmt.Errorf("--genfens: %w", err)
	}
	var text []byte
	for _, p := range positions {
		text = fmt.Appendln(text, p)
	}
	folder, err := os.MkdirTemp("", "sentei-")
	if err != nil {
		return err
	}
	a.cleanups = append(a.cleanups, func() { _ = os.RemoveAll(folder) })
	o.Openings = []string{filepath.Join(folder, "genfens")}
	return os.WriteFile(o.Openings[0], text, 0o600)
}
