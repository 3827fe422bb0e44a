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
	searcher *search.Searcher
	recorder *pruning.Recorder
	openings *openingMaker
	limits   search.Limits
	seed     uint64
}

func newCollector(game *games.Game, player search.Options, o CollectOptions) (*collector, error) {
	c := &collector{game: game, limits: search.Limits{Depth: o.Depth, Nodes: o.Nodes}, seed: o.Seed}
	var err error
	if c.searcher, err = search.New(game, player); err != nil {
		return nil, optionsError{err}
	}
	if c.recorder, err = c.searcher.Record(o.Recorder); err != nil {
		return nil, optionsError{err}
	}
	c.openings, err = newOpeningMaker(game)
	return c, err
}

// playGame returns the samples of each position of a game of self-play.
func (c *collector) playGame(ctx context.Context, index int) (positions []*pruning.Samples, err error) {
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
func (c *collector) replay(ctx context.Context, stretches []stretch) (positions []*pruning.Samples, err error) {
	for _, s := range stretches {
		p, err := c.game.Parse(s.start)
		if err != nil {
			return nil, fmt.Errorf("%s cannot read its own position %q: %w", c.game.Name, s.start, err)
		}
		if err := c.searcher.NewGame(ctx); err != nil {
			return nil, err
		}
		for ply := 0; ply <= len(s.moves) && ctx.Err() == nil; ply++ {
			if ply > len(s.moves)-s.positions {
				_, samples := c.search(ctx, p, s.game, ply)
				positions = append(positions, samples)
			}
			if ply < len(s.moves) {
				p.Make(s.moves[ply])
			}
		}
	}
	return positions, ctx.Err()
}

func (c *collector) search(ctx context.Context, p games.Position, game uint32, ply int) (search.Result, *pruning.Samples) {
	c.recorder.Begin(game, scramble(scramble(c.seed)+uint64(ply)))
	result := c.searcher.Search(ctx, p, c.limits)
	return result, c.recorder.Take()
}
