package bench

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// PositionOptions adjusts Positions. The zero value works.
type PositionOptions struct {
	// Count is the number of positions, by default 32.
	Count int
	// Seed chooses the games.
	Seed uint64
	// Progress, unless nil, is told how many positions have been found.
	Progress func(done, total int)
}

const (
	defaultCount = 32
	perGame      = 4
	randomPlies  = 4
	playDepth    = 2
	playNodes    = 2000
	// A search of a position that is as good as won says little about speed.
	decidedScore = 1200
	// maxBarren games in a row without a position to search end the attempt.
	maxBarren = 100
)

// Positions returns positions to search, from the opening to the ending. Each is
// the end of a record. They come from shallow self-play after a few random moves,
// so they are the same on every machine, and need no model and no file.
func Positions(ctx context.Context, game *games.Game, options PositionOptions) ([]games.Record, error) {
	count := cmp.Or(options.Count, defaultCount)
	if count < 0 {
		return nil, fmt.Errorf("cannot make %d positions", count)
	}
	player, err := search.New(game, search.Options{Preset: pruning.None, HashMB: 1})
	if err != nil {
		return nil, fmt.Errorf("make positions: %w", err)
	}
	var positions []games.Record
	for index, barren := uint64(0), 0; len(positions) < count; index++ {
		report(options.Progress, len(positions), count)
		random := rand.New(rand.NewPCG(options.Seed, index))
		moves, open, err := playGame(ctx, game, player, random)
		if err != nil {
			return nil, err
		}
		if barren++; len(open) > 0 {
			barren = 0
		} else if barren == maxBarren {
			return nil, fmt.Errorf("make positions: %d games of %s had no undecided position with a choice of moves",
				barren, game.Name)
		}
		// One position comes from each equal part of the game.
		parts := min(perGame, len(open), count-len(positions))
		for part := range parts {
			from, to := part*len(open)/parts, (part+1)*len(open)/parts
			ply := open[from+random.IntN(to-from)]
			positions = append(positions, games.Record{Start: game.Start(), Moves: moves[:ply:ply]})
		}
	}
	report(options.Progress, count, count)
	return positions, nil
}

// playGame returns a game's moves, and the plies at which it is worth a search.
func playGame(
	ctx context.Context, game *games.Game, player search.Player, random *rand.Rand,
) (moves []games.Move, open []int, err error) {
	if err := player.NewGame(ctx); err != nil {
		return nil, nil, err
	}
	p := game.Start()
	legal := make([]games.Move, 0, games.MaxMoves)
	for ply := 0; ply < cmp.Or(game.MaxPlies, 400) && p.Outcome().Result == games.Undecided; ply++ {
		legal = p.Moves(games.All, legal[:0])
		move := legal[random.IntN(len(legal))]
		if ply >= randomPlies {
			result, err := player.Play(ctx, search.Turn{
				Position: p, Limits: search.Limits{Depth: playDepth, Nodes: playNodes},
			})
			if err != nil {
				return nil, nil, err
			}
			if move = result.Move; move == games.NoMove {
				break
			}
			if len(legal) > 1 && max(result.Score, -result.Score) < decidedScore {
				open = append(open, ply)
			}
		}
		p.Make(move)
		moves = append(moves, move)
	}
	return moves, open, nil
}

// Pick takes a position to search from each record, up to count of them, or all
// if count is 0. It takes the end of an opening line or a lone position, and from
// finished games it takes plies spread over their length. It leaves out a position
// in which the game is over.
func Pick(records iter.Seq2[games.Record, error], count int) ([]games.Record, error) {
	var positions []games.Record
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		moves := record.Moves
		if record.Outcome.Result != games.Undecided || record.Final().Outcome().Result != games.Undecided {
			// Multiples of the golden ratio spread evenly, however many there are.
			_, share := math.Modf(float64(float64(len(positions)+1) * math.Phi))
			moves = moves[:int(share*float64(len(moves)))]
		}
		position := games.Record{Start: record.Start, Moves: moves, Line: record.Line}
		if position.Final().Outcome().Result != games.Undecided {
			continue
		}
		if positions = append(positions, position); len(positions) == count {
			break
		}
	}
	return positions, nil
}
