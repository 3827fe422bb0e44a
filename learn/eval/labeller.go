package eval

import (
	"context"
	"math/rand/v2"

	"github.com/sentei/sentei/games"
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

func (w *labeller) score(ctx context.Context, l *labelled, p games.Position) search.Result {
	result := w.searcher.Search(ctx, p, w.limits)
	if result.Move.IsNoisy() || !result.Scored {
		l.tactical = append(l.tactical, len(l.scores))
	}
	l.scores = append(l.scores, int16(result.Score))
	return result
}

// review labels the positions of a record.
func (w *labeller) review(ctx context.Context, record games.Record) labelled {
	_ = w.searcher.NewGame(ctx) // A searcher's cannot fail.
	l, p := labelled{start: record.Start, moves: record.Moves}, record.Start.Clone()
	// A loss on time says little about the board.
	if record.Outcome.Ending != games.TimeForfeit {
		l.result = record.Outcome.Result
	}
	if len(record.Moves) == 0 {
		w.score(ctx, &l, p)
	}
	for i, m := range record.Moves {
		if !p.Legal(m) { // A null move in the record ends what can be stored.
			l.moves, l.result = record.Moves[:i], games.Undecided
			break
		}
		w.score(ctx, &l, p)
		p.Make(m)
	}
	return l
}

// play plays the game of that number from a random opening.
func (w *labeller) play(ctx context.Context, seed, number uint64) labelled {
	_ = w.searcher.NewGame(ctx) // A searcher's cannot fail.
	l, p := w.open(ctx, rand.New(rand.NewPCG(seed, number)))
	decisive := 0
	for _, kind := range w.game.Kinds {
		decisive = max(decisive, kind.Capture*3/2)
	}
	var leading, even int
	for ctx.Err() == nil {
		if l.result = p.Outcome().Result; l.result != games.Undecided {
			break
		}
		result := w.score(ctx, &l, p)
		if result.Move == games.NoMove {
			l.scores, l.result = l.scores[:len(l.scores)-1], games.WinFor(p.Side())
			break
		}
		lead := result.Score * (1 - 2*int(p.Side()))
		l.moves = append(l.moves, result.Move)
		p.Make(result.Move)

		switch {
		case lead >= decisive:
			leading, even = max(leading, 0)+1, 0
		case lead <= -decisive:
			leading, even = min(leading, 0)-1, 0
		case max(lead, -lead) <= level && len(l.moves) > levelFrom:
			leading, even = 0, even+1
		default:
			leading, even = 0, 0
		}
		switch {
		case leading >= decisivePlies:
			l.result = games.FirstWins
		case leading <= -decisivePlies:
			l.result = games.SecondWins
		case even >= levelPlies || len(l.moves) >= w.game.MaxPlies:
			l.result = games.Draw
		default:
			continue
		}
		break
	}
	return l
}

// open makes random moves that leave both sides a chance.
func (w *labeller) open(ctx context.Context, random *rand.Rand) (l labelled, p games.Position) {
	for range openingTries {
		l, p = labelled{start: w.game.Start()}, w.game.Start()
		for n := leastRandom + random.IntN(moreRandom); n > 0 && p.Outcome().Result == games.Undecided; n-- {
			moves := p.Moves(games.All, nil)
			m := moves[random.IntN(len(moves))]
			l.moves = append(l.moves, m)
			p.Make(m)
		}
		if score := w.searcher.Search(ctx, p, w.limits).Score; max(score, -score) <= lopsided {
			break
		}
	}
	return l, p
}
