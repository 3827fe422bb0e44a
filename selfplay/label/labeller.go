package label

import (
	"context"
	"math/rand/v2"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet/labelled"
	"github.com/sentei/sentei/search"
)

const (
	// A game opens with leastRandom to leastRandom+moreRandom−1 random moves.
	leastRandom, moreRandom = 4, 8
	// lopsided is the score beyond which an opening is thrown away.
	lopsided = 500
	// A game ends when both sides have seen a decisive lead for
	// decisivePlies in a row, or no lead for levelPlies in a row after levelFrom.
	decisivePlies                = 6
	level, levelPlies, levelFrom = 12, 20, 80
	// openingTries bounds the search for a fair opening.
	openingTries = 20
)

// labeller searches the positions of one game at a time.
type labeller struct {
	game     *games.Game
	searcher *search.Searcher
	limits   search.Limits
}

func (w *labeller) score(ctx context.Context, l *labelled.Game, p games.Position) search.Result {
	result := w.searcher.Search(ctx, p, w.limits)
	if result.Move.IsNoisy() || !result.Scored {
		l.Tactical = append(l.Tactical, len(l.Scores))
	}
	l.Scores = append(l.Scores, int16(result.Score))
	return result
}

// review labels the positions of a record.
func (w *labeller) review(ctx context.Context, record games.Record) labelled.Game {
	_ = w.searcher.NewGame(ctx) // A searcher's cannot fail.
	l, p := labelled.Game{Start: record.Start, Moves: record.Moves}, record.Start.Clone()
	// A loss on time says little about the board.
	if record.Outcome.Ending != games.TimeForfeit {
		l.Result = record.Outcome.Result
	}
	if len(record.Moves) == 0 {
		w.score(ctx, &l, p)
	}
	for i, m := range record.Moves {
		if !p.Legal(m) { // A null move in the record ends what can be stored.
			l.Moves, l.Result = record.Moves[:i], games.Undecided
			break
		}
		w.score(ctx, &l, p)
		p.Make(m)
	}
	return l
}

// play plays the game of that number from a random opening.
func (w *labeller) play(ctx context.Context, seed, number uint64) labelled.Game {
	_ = w.searcher.NewGame(ctx) // A searcher's cannot fail.
	l, p := w.open(ctx, rand.New(rand.NewPCG(seed, number)))
	decisive := 0
	for _, kind := range w.game.Kinds {
		decisive = max(decisive, kind.Capture*3/2)
	}
	var leading, even int
	for ctx.Err() == nil {
		if l.Result = p.Outcome().Result; l.Result != games.Undecided {
			break
		}
		result := w.score(ctx, &l, p)
		if result.Move == games.NoMove {
			l.Scores, l.Result = l.Scores[:len(l.Scores)-1], games.WinFor(p.Side())
			break
		}
		lead := result.Score * (1 - 2*int(p.Side()))
		l.Moves = append(l.Moves, result.Move)
		p.Make(result.Move)

		switch {
		case lead >= decisive:
			leading, even = max(leading, 0)+1, 0
		case lead <= -decisive:
			leading, even = min(leading, 0)-1, 0
		case max(lead, -lead) <= level && len(l.Moves) > levelFrom:
			leading, even = 0, even+1
		default:
			leading, even = 0, 0
		}
		switch {
		case leading >= decisivePlies:
			l.Result = games.FirstWins
		case leading <= -decisivePlies:
			l.Result = games.SecondWins
		case even >= levelPlies || len(l.Moves) >= w.game.MaxPlies:
			l.Result = games.Draw
		default:
			continue
		}
		break
	}
	return l
}

// open makes random moves that leave both sides a chance.
func (w *labeller) open(ctx context.Context, random *rand.Rand) (l labelled.Game, p games.Position) {
	for range openingTries {
		l, p = labelled.Game{Start: w.game.Start()}, w.game.Start()
		for n := leastRandom + random.IntN(moreRandom); n > 0 && p.Outcome().Result == games.Undecided; n-- {
			moves := p.Moves(games.All, nil)
			m := moves[random.IntN(len(moves))]
			l.Moves = append(l.Moves, m)
			p.Make(m)
		}
		if score := w.searcher.Search(ctx, p, w.limits).Score; max(score, -score) <= lopsided {
			break
		}
	}
	return l, p
}
