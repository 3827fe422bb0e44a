package blunder

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/lab/training"
	"github.com/sentei/sentei/internal/work"
)

// labeller turns games into samples. One thread owns it.
type labeller struct {
	Options
	features []feature
	cache    *cache
	scout    *scout
	judge    *analysis.Judge
	// judgeID and scoutID tell the cache who searches.
	judgeID, scoutID string
}

func newLabeller(ctx context.Context, game *games.Game, player Scout, c *cache, o Options) (l *labeller, err error) {
	l = &labeller{Options: o, features: features(), cache: c}
	if l.scout, err = player.open(game); err != nil {
		return nil, err
	}
	if l.scoutID, err = l.scout.fingerprint(ctx, game); err == nil && o.Judge != nil {
		l.judge = analysis.NewJudge(game, *o.Judge, analysis.Options{Pawn: o.Pawn})
		l.judgeID = journal.Hash(fmt.Append(nil, o.Judge.Identity))
		if o.Pawn != 0 {
			l.judgeID += fmt.Sprint(" pawn ", o.Pawn)
		}
	}
	return l, err
}

// labelled is a game's samples, with counts of all its moves.
type labelled struct {
	samples       []*sample
	moves, errors int
	searched      searched
	// fresh means that searched has more than the cache.
	fresh bool
}

// scores returns White's score in each position, and what each move lost.
func (l *labeller) scores(ctx context.Context, g chosen, result *labelled) (evals, drops []float64, err error) {
	if g.evals != nil {
		for ply := range g.Moves {
			before, after := training.Sign(g.mover(ply))*g.evals[ply], training.Sign(g.mover(ply))*g.evals[ply+1]
			if drops = append(drops, unknown()); !math.IsNaN(before + after) {
				drops[ply] = analysis.GradeOf(int(before), int(after)).Drop
			}
		}
		return g.evals, drops, nil
	}
	s := &result.searched
	if len(s.Drops) != len(g.Moves) || len(s.Evals) != len(g.Moves)+1 {
		analysed, err := l.judge.Game(ctx, g.Record, nil)
		if err != nil {
			return nil, nil, fmt.Errorf("the game at line %d: %w", g.Line, err)
		}
		s.Evals, s.Drops, result.fresh = nil, nil, true
		for ply, opinion := range analysed.Opinions {
			s.Evals = append(s.Evals, training.Sign(g.mover(ply))*float64(analysis.Capped(opinion.Score)))
		}
		for _, m := range analysed.Moves {
			s.Drops = append(s.Drops, m.Drop)
		}
	}
	return s.Evals, s.Drops, nil
}

func (l *labeller) label(ctx context.Context, g chosen) (result labelled, err error) {
	if result.searched, err = l.cache.get(g.id, l.judgeID, l.scoutID); err != nil {
		return result, err
	}
	evals, drops, err := l.scores(ctx, g, &result)
	if err != nil {
		return result, err
	}
	random := rand.New(rand.NewPCG(l.Seed, uint64(g.id)))
	for ply, played := range training.Played(g.Record) {
		side, luck := g.mover(ply), random.Float64()
		if !g.sides[side] || math.IsNaN(drops[ply]) {
			continue
		}
		s := &sample{
			band: g.ratings[side] / BandWidth * BandWidth, weight: 1, isError: drops[ply] >= l.Drop,
			judged: g.evals == nil,
		}
		if result.moves++; s.isError {
			result.errors++
		} else if s.weight = 1 / l.KeepSound; luck >= l.KeepSound {
			continue
		}
		m := g.moment(ply, evals, g.ratings)
		r, cached := result.searched.Readings[ply]
		if !cached {
			if r, err = l.scout.read(ctx, m.line); err != nil {
				return result, err
			}
			result.searched.Readings[ply], result.fresh = r, true
		}
		v := newView(m, r)
		s.row, s.menu, s.played = v.row(l.features), v.menu(), slices.Index(v.moves, played)
		result.samples = append(result.samples, s)
	}
	return result, nil
}

// collect streams the games through the jobs, and keeps only their samples, in the
// order of the games.
func collect(
	ctx context.Context, game *games.Game, source training.Source, player Scout, o Options,
) (d *data, err error) {
	cache, err := openCache(o.Cache, game)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, cache.close()) }()
	labellers := make([]*labeller, o.Jobs)
	for i := range labellers {
		if labellers[i], err = newLabeller(ctx, game, player, cache, o); err != nil {
			return nil, err
		}
		if judge := labellers[i].judge; judge != nil {
			defer judge.Close()
		}
	}
	d = &data{}
	selector, progress := newSelector(o), o.Progress.Of("labelling", "games")
	label := func(ctx context.Context, l *labeller, g chosen) (labelled, error) { return l.label(ctx, g) }
	err = work.InOrder(ctx, labellers, selector.filter(source), label, func(g chosen, l labelled) error {
		d.take(g, l, o.Validation)
		progress(d.census.Training+d.census.HeldOut, o.Games)
		if !l.fresh {
			return nil
		}
		return cache.put(l.searched)
	})
	c, read := &d.census, selector.census
	c.Read, c.Filtered, c.Duplicates = read.Read, read.Filtered, read.Duplicates
	c.Speed, c.Rating, c.Unscored, c.Capped = read.Speed, read.Rating, read.Unscored, read.Capped
	return d, err
}

func (d *data) take(g chosen, result labelled, heldOut float64) {
	d.add(g.id, result.samples, heldOut)
	c := &d.census
	c.Moves, c.Errors = c.Moves+result.moves, c.Errors+result.errors
	c.Judged, c.Cached = c.Judged+int(oneIf(g.evals == nil)), c.Cached+int(oneIf(!result.fresh))
}
