// Package sampler searches positions, from records or from self-play, and records samples.
package sampler

import (
	"context"
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay/internal/openings"
	"github.com/sentei/sentei/selfplay/internal/referee"
)

// selfPlayPositions ends a game of self-play early, so that long drawn endings
// do not crowd out the rest.
const selfPlayPositions = 160

// Options says how positions are searched, and what is recorded.
type Options struct {
	Depth    int                     `json:"depth"`
	Nodes    uint64                  `json:"nodes"`
	Recorder pruning.RecorderOptions `json:"recorder"`
	Seed     uint64                  `json:"seed"`
}

// Sampler searches positions with a recorder. One job owns it.
type Sampler struct {
	Options
	game      *games.Game
	player    search.Options
	searcher  *search.Searcher
	recorder  search.Recorder
	generator *openings.Generator
}

// New opens nothing until Open, or the first unit.
func New(game *games.Game, player search.Options, o Options) *Sampler {
	return &Sampler{Options: o, game: game, player: player}
}

// Schema returns that of an open sampler's samples.
func (c *Sampler) Schema() pruning.Schema { return c.recorder.Take().Schema }

// Warnings returns those of an open sampler's search.
func (c *Sampler) Warnings() []string { return c.searcher.Warnings() }

// Open builds the search, and so checks the options.
func (c *Sampler) Open() (err error) {
	if c.searcher, err = search.New(c.game, c.player); err != nil {
		return invalid.Options(err)
	}
	if c.recorder, err = c.searcher.Record(c.Recorder); err != nil {
		return invalid.Options(err)
	}
	c.generator, err = openings.NewGenerator(c.game)
	return err
}

// Do searches the positions of a unit.
func (c *Sampler) Do(ctx context.Context, p Unit) (Samples, error) {
	if c.generator == nil {
		if err := c.Open(); err != nil {
			return nil, err
		}
	}
	release, err := referee.Pin(ctx, 1)
	if err != nil {
		return nil, err
	}
	defer release()
	if len(p.Stretches) > 0 {
		return c.replay(ctx, p.Stretches)
	}
	return c.playGame(ctx, p.Index)
}

// Close has nothing to release.
func (c *Sampler) Close() {}

// playGame returns the samples of each position of a game of self-play.
func (c *Sampler) playGame(ctx context.Context, index int) (positions Samples, err error) {
	opening, err := c.generator.Opening(ctx, c.Seed, openings.ForTraining, index)
	if err != nil {
		return nil, err
	}
	if err := c.searcher.NewGame(ctx); err != nil {
		return nil, err
	}
	p := opening.Final()
	for len(positions) < selfPlayPositions {
		result, samples := c.search(ctx, p, uint32(index), len(positions))
		positions = append(positions, samples)
		if _, mate := games.MatePlies(result.Score); mate || result.Move == games.NoMove || ctx.Err() != nil {
			break
		}
		if p.Make(result.Move); p.Outcome().Result != games.Undecided {
			break
		}
	}
	return positions, ctx.Err()
}

// replay returns the samples of each position of some stretches.
func (c *Sampler) replay(ctx context.Context, stretches []Stretch) (positions Samples, err error) {
	for _, s := range stretches {
		p, err := c.game.Parse(s.Start)
		if err != nil {
			return nil, fmt.Errorf("%s cannot read its own position %q: %w", c.game.Name, s.Start, err)
		}
		if err := c.searcher.NewGame(ctx); err != nil {
			return nil, err
		}
		for ply := 0; ply <= len(s.Moves) && ctx.Err() == nil; ply++ {
			if ply > len(s.Moves)-s.Positions {
				_, samples := c.search(ctx, p, s.Game, ply)
				positions = append(positions, samples)
			}
			if ply < len(s.Moves) {
				p.Make(s.Moves[ply])
			}
		}
	}
	return positions, ctx.Err()
}

func (c *Sampler) search(
	ctx context.Context, p games.Position, game uint32, ply int,
) (search.Result, *pruning.Samples) {
	c.recorder.Begin(game, openings.Scramble(openings.Scramble(c.Seed)+uint64(ply)))
	result := c.searcher.Search(ctx, p, search.Limits{Depth: c.Depth, Nodes: c.Nodes})
	return result, c.recorder.Take()
}
