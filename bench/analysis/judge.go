// Package analysis grades the moves of games by the scores of a judge, which is
// any player that reports scores. The formulas are those that Lichess publishes.
//
// They take the mover's scores before and after a move, each capped at ±1000:
//
//	loss            before − after, and at least 0
//	win percentage  100 / (1 + exp(−0.00368208 × score))
//	drop            the fall in win percentage, and at least 0
//	accuracy        103.1668 × exp(−0.04354 × drop) − 3.1669, from 0 to 100
//
// Those figures are for chess. A game's ScoreScale stretches the curve and the caps.
//
// The judge's own move loses nothing. To miss or allow a forced win is a blunder, but only a
// mistake if the winner leads by over 700 without it, and an inaccuracy from 1000. A side's
// accuracy lies midway between the harmonic mean of its moves' accuracies and their mean weighted
// by how much the win percentage swings around each.
package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/searchpool"
)

// Opinion is a judge's view of a position.
type Opinion struct {
	// Score is for the side to move.
	Score games.Score
	// Line is the best play. It is empty if there is no move to make.
	Line  []games.Move
	Depth int
}

// Assess returns the instance's opinion of the end of the line. The rules score a
// game that is over.
func Assess(ctx context.Context, instance *searchpool.Instance, line games.Record) (Opinion, error) {
	p := line.Final()
	switch p.Outcome().Result {
	case games.Undecided:
		return consult(ctx, instance, line)
	case games.Draw:
		return Opinion{}, nil
	case games.WinFor(p.Side()):
		return Opinion{Score: games.RuleWin}, nil
	}
	return Opinion{Score: -games.Mate}, nil
}

func consult(ctx context.Context, instance *searchpool.Instance, line games.Record) (Opinion, error) {
	result, err := instance.Search(ctx, line)
	if err != nil {
		return Opinion{}, err
	}
	opinion := Opinion{result.Score, result.PV, result.Depth}
	if len(opinion.Line) == 0 && result.Move != games.NoMove {
		opinion.Line = []games.Move{result.Move}
	}
	switch p := line.Final(); {
	case result.Declare && games.Declared(p).Result == games.Draw:
		opinion.Score = 0
	case result.Declare:
		opinion.Score = games.RuleWin
	case result.Scored:
	case result.Move == games.NoMove:
		opinion.Score = -games.RuleWin
	case len(p.Moves(games.All, nil)) == 1:
		// Some engines play a forced move without a search.
		next, err := Assess(ctx, instance, Extend(line, result.Move))
		opinion.Score = -next.Score
		return opinion, err
	default:
		return Opinion{}, fmt.Errorf("%s gave no score for %v; a judge must report scores, and may need a higher limit",
			instance.Name(), p)
	}
	return opinion, nil
}

// Extend returns the line with one more move.
func Extend(line games.Record, m games.Move) games.Record {
	return games.Record{Start: line.Start, Moves: append(slices.Clip(line.Moves), m)}
}

// Options adjusts a Judge. The zero value works.
type Options struct {
	// Jobs is the number of positions searched at once, by default 1.
	Jobs int
	// Pawn, unless zero, is the judge's score that is shown and graded as 100 centipawns
	// of chess. By default a built-in judge's is that of its games.Evaluation. Without either,
	// scores stay as they are, and are graded by the game's ScoreScale.
	Pawn int
}

// Judge grades moves. It does one call at a time.
type Judge struct {
	game *games.Game
	name string
	// pawn converts the scores that are shown, and scale those that are graded.
	pawn  games.Score
	scale scale
	pool  *searchpool.Pool
}

// NewJudge returns a judge, which the caller closes.
func NewJudge(game *games.Game, member searchpool.Player, options Options) *Judge {
	graded := scale(100)
	if options.Pawn == 0 {
		graded = scale(cmp.Or(game.ScoreScale, 100))
	}
	return &Judge{game, member.Name, options.Pawn, graded, searchpool.New(options.Jobs, member)}
}

// Close ends the judge's players.
func (j *Judge) Close() { j.pool.Close() }

// Game grades every move of a record. Progress, unless nil, counts positions.
func (j *Judge) Game(ctx context.Context, record games.Record, progress func(done, total int)) (*Game, error) {
	lines := linesOf(record)
	opinions := make([]Opinion, len(lines))
	judge := func(ctx context.Context, instances []*searchpool.Instance, ply int) error {
		// Players may go on where they could have claimed a draw.
		ask := consult
		if ply == len(record.Moves) {
			ask = Assess
		}
		opinion, err := ask(ctx, instances[0], lines[ply])
		opinion.Score = InChess(opinion.Score, cmp.Or(j.pawn, instances[0].Pawn()))
		opinions[ply] = opinion
		return err
	}
	if err := j.pool.Each(ctx, len(lines), progress, judge); err != nil {
		return nil, err
	}
	return newGame(j.game, j.name, j.scale, record, opinions), nil
}

// linesOf returns the line to each position of a record. It starts afresh after a
// null move, which no engine can be told of.
func linesOf(record games.Record) []games.Record {
	lines := []games.Record{{Start: record.Start}}
	p, start, from := record.Start.Clone(), record.Start, 0
	for ply, m := range record.Moves {
		legal := p.Legal(m)
		if p.Make(m); !legal {
			start, from = p.Clone(), ply+1
		}
		lines = append(lines, games.Record{Start: start, Moves: record.Moves[from : ply+1]})
	}
	return lines
}

func (o Opinion) prefers(m games.Move) bool { return len(o.Line) > 0 && o.Line[0] == m }

// grade charges nothing for the judge's own move: if the score falls after it,
// the judge has only seen further.
func (s scale) grade(before, after Opinion, m games.Move) Grade {
	if before.prefers(m) {
		return Grade{Accuracy: 100}
	}
	g := GradeOf(s.inChess(before.Score), s.inChess(-after.Score))
	g.Loss = max(0, s.capped(before.Score)-s.capped(-after.Score))
	return g
}
