package selfplay

import (
	"context"

	"github.com/sentei/sentei/games"
)

// job plays one game at a time, with players of its own.
type job struct {
	*match
	seats []*seat
	maker *openingMaker
}

func (m *match) newJob() *job {
	j := &job{match: m}
	for _, player := range m.Players {
		j.seats = append(j.seats, newSeat(m.game, player, m.MatchOptions))
	}
	return j
}

func (j *job) close() {
	for _, s := range j.seats {
		s.close()
	}
}

func (j *job) run(ctx context.Context) error {
	defer j.close()
	defer context.AfterFunc(ctx, j.wake)()
	for {
		pair, ok := j.take(ctx)
		if !ok {
			return ctx.Err()
		}
		e, err := j.playScheduled(ctx, pair)
		if err == nil {
			err = j.commit(e)
		}
		if err != nil {
			return err
		}
	}
}

func (j *job) playScheduled(ctx context.Context, pair int) (*entry, error) {
	round, players := j.ledger.locate(pair)
	opening, err := j.opening(ctx, matchOpenings, round)
	if err != nil {
		return nil, err
	}
	played, err := j.referee.playPair(ctx, opening, j.seats[players[0]], j.seats[players[1]])
	if err != nil {
		return nil, err
	}
	e := newEntry(j.game, pair, opening, played)
	if j.folder != nil {
		return e, j.render(e)
	}
	return e, nil
}

func (j *job) opening(ctx context.Context, stream openingStream, round int) (opening games.Record, err error) {
	if j.book != nil {
		return j.book.opening(round)
	}
	if j.maker == nil {
		if j.maker, err = newOpeningMaker(j.game); err != nil {
			return opening, err
		}
	}
	return j.maker.opening(ctx, j.Seed, stream, round)
}
