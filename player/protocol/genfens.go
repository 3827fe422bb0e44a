package protocol

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// Genfens asks an engine for openings, by OpenBench's convention.
type Genfens struct {
	Count int
	Seed  uint64
	// Book, unless empty, is a file for the engine to start its openings from.
	Book string
	// Extra holds further words that the engine knows.
	Extra string
}

// Run returns the positions. The engine has the handshake timeout for each.
func (g Genfens) Run(ctx context.Context, game *games.Game, config Config) ([]games.Position, error) {
	if g.Book != "" {
		g.Book = absolute(g.Book)
	}
	// Options have no other way in, since nothing is sent to the engine's input.
	config.Args = slices.Clone(config.Args)
	for _, option := range config.Options {
		config.Args = append(config.Args, fmt.Sprintf("setoption name %s value %s", option.Name, option.Value))
	}
	request := fmt.Sprintf("genfens %d seed %d book %s %s", g.Count, g.Seed, cmp.Or(g.Book, "None"), g.Extra)
	config.Args = append(config.Args, strings.TrimSpace(request), "quit")
	session, err := OpenSession(config)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	// An engine that does not know the command would otherwise wait for another.
	session.EndInput()
	var positions []games.Position
	for len(positions) < g.Count {
		var text string
		if err := session.Await(ctx, config.timeout(), "opening", func(line string) (found bool) {
			text, found = strings.CutPrefix(line, "info string genfens ")
			return found
		}); err != nil {
			return nil, fmt.Errorf("the engine gave %d of %d openings: %w", len(positions), g.Count, err)
		}
		p, err := game.Parse(strings.TrimPrefix(text, "sfen "))
		if err != nil {
			return nil, fmt.Errorf("opening %d, %q: %w", len(positions)+1, printable(text), err)
		}
		positions = append(positions, p)
	}
	return positions, nil
}
