package sequence

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/player/searchpool"
)

// Judge is a player whose scores tell what a move loses.
type Judge struct {
	searchpool.Player
	// Positions is the number of held-out positions to judge.
	Positions int
}

// Judgement is the average centipawn loss of three movers in the same positions.
type Judgement struct {
	Judge     string `json:"judge"`
	Positions int    `json:"positions"`
	// Model is of the model's likeliest legal move, Played of the move in the
	// game, and Random of any legal move.
	Model  Loss `json:"model"`
	Played Loss `json:"played"`
	Random Loss `json:"random"`
}

// Loss is an average centipawn loss, and half the width of its 95% interval.
type Loss struct {
	ACPL   float64 `json:"acpl"`
	ACPL95 float64 `json:"acpl95"`
}

// question is a position, and the moves of the model, of the game and of chance.
type question struct {
	line  games.Record
	moves [3]games.Move
}

// questions draws held-out positions, the same ones each time.
func (t *trainer) questions(model *Model, most int) (questions []question) {
	var places []place
	for i, l := range t.data.heldOut {
		for ply := 0; ply < len(l.moves); ply += t.data.stride {
			places = append(places, place{line: i, ply: ply})
		}
	}
	random := rand.New(rand.NewPCG(0, 0))
	random.Shuffle(len(places), func(a, b int) { places[a], places[b] = places[b], places[a] })
	for _, at := range places[:min(len(places), most)] {
		moves := t.data.heldOut[at.line].moves
		record := games.Record{Start: t.game.Start(), Moves: moves[:at.ply]}
		p := record.Final()
		legal := p.Moves(games.All, nil)
		choice, _ := model.choose(model.predict(record.Start, record.Moves), p, legal)
		questions = append(questions, question{
			record, [3]games.Move{choice, moves[at.ply], legal[random.IntN(len(legal))]},
		})
	}
	return questions
}

func (t *trainer) judge(ctx context.Context, model *Model) (*Judgement, error) {
	j := t.options.Judge
	questions, judges := t.questions(model, j.Positions), searchpool.New(t.options.Jobs, j.Player)
	defer judges.Close()
	progress := t.options.Progress.Of("judging", "positions")
	losses := make([][3]games.Score, len(questions))
	err := judges.Each(ctx, len(questions), progress,
		func(ctx context.Context, instances []*searchpool.Instance, i int) (err error) {
			losses[i], err = questions[i].losses(ctx, instances[0])
			return err
		})
	if err != nil {
		return nil, fmt.Errorf("--judge: %w", err)
	}
	verdict, own := &Judgement{Judge: j.Name, Positions: len(questions)}, make([]float64, len(questions))
	for mover, loss := range []*Loss{&verdict.Model, &verdict.Played, &verdict.Random} {
		for i := range own {
			own[i] = float64(losses[i][mover])
		}
		loss.ACPL, loss.ACPL95 = stats.MeanInterval(own)
	}
	return verdict, nil
}

// losses returns what each move gives away.
func (q question) losses(ctx context.Context, judge *searchpool.Instance) (losses [3]games.Score, err error) {
	before, err := analysis.Assess(ctx, judge, q.line)
	if err != nil {
		return losses, err
	}
	for i, m := range q.moves {
		if first := slices.Index(q.moves[:], m); first < i {
			losses[i] = losses[first]
			continue
		}
		after, err := analysis.Assess(ctx, judge, analysis.Extend(q.line, m))
		if err != nil {
			return losses, err
		}
		pawn := judge.Pawn()
		losses[i] = analysis.GradeOf(analysis.InChess(before.Score, pawn), -analysis.InChess(after.Score, pawn)).Loss
	}
	return losses, nil
}

// String gives the loss with its interval.
func (l Loss) String() string { return fmt.Sprintf("%.0f ± %.0f", l.ACPL, l.ACPL95) }
