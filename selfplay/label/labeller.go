package label

import (
	"cmp"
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

// hardNodes is how many times its nodes a search may take to finish an iteration.
const hardNodes = 10

// labeller searches the positions of one game at a time.
type labeller struct {
	game    *games.Game
	options search.Options
	limits  search.Limits
	seed    uint64
	// searcher is nil until start.
	searcher *search.Searcher
}

func (s Settings) labeller(game *games.Game, options search.Options) *labeller {
	options.HashMB = cmp.Or(options.HashMB, 1)
	limits := search.Limits{SoftNodes: s.Nodes, Nodes: hardNodes * s.Nodes}
	return &labeller{game: game, options: options, limits: limits, seed: s.Seed}
}

func (w *labeller) start() (err error) {
	if w.searcher == nil {
		w.searcher, err = search.New(w.game, w.options)
	}
	return err
}

// Do implements work.Job.
func (w *labeller) Do(ctx context.Context, u unit) (entries []labelled.Entry, err error) {
	if err := w.start(); err != nil {
		return nil, err
	}
	for i := 0; i < u.games() && ctx.Err() == nil; i++ {
		var l labelled.Game
		_ = w.searcher.NewGame(ctx) // A searcher's cannot fail.
		if u.Records == nil {
			l = w.play(ctx, uint64(u.First+i))
		} else if l, err = u.Records[i].Game(w.game); err != nil {
			return nil, err
		} else {
			w.review(ctx, &l)
		}
		entries = append(entries, l.Entry(w.game))
	}
	// The end of ctx may have cut a search short.
	return entries, ctx.Err()
}

// Close implements work.Job.
func (*labeller) Close() {}

func (w *labeller) score(ctx context.Context, l *labelled.Game, p games.Position) search.Result {
	result := w.searcher.Search(ctx, p, w.limits)
	if result.Move.IsNoisy() || !result.Scored {
		l.Tactical = append(l.Tactical, len(l.Scores))
	}
	l.Scores = append(l.Scores, int16(result.Score))
	return result
}

// review scores the positions of a record.
func (w *labeller) review(ctx context.Context, l *labelled.Game) {
	p := l.Start.Clone()
	if len(l.Moves) == 0 {
		w.score(ctx, l, p)
	}
	for _, m := range l.Moves {
		w.score(ctx, l, p)
		p.Make(m)
	}
}

// play plays the game of that number from a random opening.
func (w *labeller) play(ctx context.Context, number uint64) labelled.Game {
	l, p := w.open(ctx, rand.New(rand.NewPCG(w.seed, number)))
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
