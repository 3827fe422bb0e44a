package selfplay

import (
	"context"
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// selfPlayPositions ends a game of self-play early, so that long drawn endings
// do not crowd out the rest.
const selfPlayPositions = 160

// collector searches positions with a recorder. One job owns it.
type collector struct {
	game     *games.Game
	player   search.Options
	sampling pruning.RecorderOptions
	searcher *search.Searcher
	recorder search.Recorder
	openings *openingMaker
	limits   search.Limits
	seed     uint64
}

// newCollector opens nothing until its first unit.
func newCollector(game *games.Game, player search.Options, o CollectOptions) *collector {
	limits := search.Limits{Depth: o.Depth, Nodes: o.Nodes}
	return &collector{game: game, player: player, sampling: o.Recorder, limits: limits, seed: o.Seed}
}

func (c *collector) open() (err error) {
	if c.searcher, err = search.New(c.game, c.player); err != nil {
		return optionsError{err}
	}
	if c.recorder, err = c.searcher.Record(c.sampling); err != nil {
		return optionsError{err}
	}
	c.openings, err = newOpeningMaker(c.game)
	return err
}

func (c *collector) Do(ctx context.Context, p collectUnit) (unitSamples, error) {
	if c.openings == nil {
		if err := c.open(); err != nil {
			return nil, err
		}
	}
	release, err := pin(ctx, 1)
	if err != nil {
		return nil, err
	}
	defer release()
	if len(p.Stretches) > 0 {
		return c.replay(ctx, p.Stretches)
	}
	return c.playGame(ctx, p.Index)
}

func (c *collector) Close() {}

// playGame returns the samples of each position of a game of self-play.
func (c *collector) playGame(ctx context.Context, index int) (positions unitSamples, err error) {
	opening, err := c.openings.opening(ctx, c.seed, trainingOpenings, index)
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
func (c *collector) replay(ctx context.Context, stretches []stretch) (positions unitSamples, err error) {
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

func (c *collector) search(
	ctx context.Context, p games.Position, game uint32, ply int,
) (search.Result, *pruning.Samples) {
	c.recorder.Begin(game, scramble(scramble(c.seed)+uint64(ply)))
	result := c.searcher.Search(ctx, p, c.limits)
	return result, c.recorder.Take()
}
