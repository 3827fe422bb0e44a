package sequence

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/analysis"
	"github.com/sentei/sentei/internal/lab/training"
	"github.com/sentei/sentei/internal/nn"
	"github.com/sentei/sentei/search"
)

// Metrics is how well a model predicts the moves of held-out games.
type Metrics struct {
	Moves int     `json:"moves"`
	Loss  float64 `json:"loss"`
	// Accuracy is the share of first choices that were played, and LegalAccuracy
	// that of the likeliest legal moves.
	Accuracy      float64 `json:"accuracy"`
	LegalAccuracy float64 `json:"legal_accuracy"`
	// Illegal counts the first choices that are no legal move as they are spelt.
	Illegal     int     `json:"illegal"`
	IllegalRate float64 `json:"illegal_rate"`
	// RareRate is the share of moves whose words are not in the dictionary.
	RareRate float64 `json:"rare_rate"`
}

const measuringGames = 24

// measure replays the games to see what is legal, unless game is nil.
func (b *batch) measure(game *games.Game, lines []line, pass nn.Pass) (m Metrics) {
	var right, rightIfLegal, rareMoves int
	var legal []games.Move
	for chunk := range slices.Chunk(lines, measuringGames) {
		logits := b.forward(chunk, pass)
		positions := make([]games.Position, len(chunk))
		for i, at := range b.places {
			switch b.targets[i] {
			case b.model.firstChoice(logits.Row(i)):
				right++
			case rare:
				rareMoves++
			}
			if game == nil {
				continue
			}
			if at.ply == 0 {
				positions[at.line] = game.Start()
			}
			p, moves := positions[at.line], b.lines[at.line].moves
			legal = p.Moves(games.All, legal[:0])
			choice, firstIsLegal := b.model.choose(logits.Row(i), p, legal)
			if !firstIsLegal {
				m.Illegal++
			}
			if choice == moves[at.ply] {
				rightIfLegal++
			}
			for _, move := range moves[at.ply:min(at.ply+b.stride, len(moves))] {
				p.Make(move)
			}
		}
		m.Moves += len(b.places)
		m.Loss += b.loss(logits)
	}
	m.Loss, m.Accuracy, m.LegalAccuracy = training.Ratio(m.Loss, m.Moves), training.Ratio(right, m.Moves), training.Ratio(rightIfLegal, m.Moves)
	m.IllegalRate, m.RareRate = training.Ratio(m.Illegal, m.Moves), training.Ratio(rareMoves, m.Moves)
	return m
}

// Judge is a player whose scores tell what a move loses.
type Judge struct {
	Player search.Player
	Limits search.Limits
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

func (t *trainer) judge(ctx context.Context, model *Model) (*Judgement, error) {
	j, random := t.options.Judge, rand.New(rand.NewPCG(0, 0))
	var places []place
	for i, l := range t.data.heldOut {
		for ply := 0; ply < len(l.moves); ply += t.data.stride {
			places = append(places, place{line: i, ply: ply})
		}
	}
	random.Shuffle(len(places), func(a, b int) { places[a], places[b] = places[b], places[a] })
	places = places[:min(len(places), j.Positions)]
	var losses [3][]float64
	for i, at := range places {
		moves := t.data.heldOut[at.line].moves
		record := games.Record{Start: t.game.Start(), Moves: moves[:at.ply]}
		p := record.Final()
		legal := p.Moves(games.All, nil)
		choice, _ := model.choose(model.predict(record.Start, record.Moves), p, legal)
		lost, err := j.losses(ctx, record, choice, moves[at.ply], legal[random.IntN(len(legal))])
		if err != nil {
			return nil, fmt.Errorf("judge %s: %w", j.Player.Name(), err)
		}
		for mover, loss := range lost {
			losses[mover] = append(losses[mover], float64(loss))
		}
		if t.options.Progress != nil {
			t.options.Progress("judging", i+1, len(places))
		}
	}
	verdict := &Judgement{Judge: j.Player.Name(), Positions: len(places)}
	for mover, loss := range []*Loss{&verdict.Model, &verdict.Played, &verdict.Random} {
		loss.ACPL, loss.ACPL95 = training.Estimate(losses[mover])
	}
	return verdict, nil
}

// losses returns what each move gives away at the end of a record.
func (j *Judge) losses(ctx context.Context, record games.Record, moves ...games.Move) ([]games.Score, error) {
	before, err := j.score(ctx, record)
	if err != nil {
		return nil, err
	}
	losses := make([]games.Score, len(moves))
	for i, m := range moves {
		if first := slices.Index(moves, m); first < i {
			losses[i] = losses[first]
			continue
		}
		after, err := j.score(ctx, games.Record{Start: record.Start, Moves: append(slices.Clip(record.Moves), m)})
		if err != nil {
			return nil, err
		}
		losses[i] = max(before+after, 0)
	}
	return losses, nil
}

// score is for the side to move at the end of a record.
func (j *Judge) score(ctx context.Context, record games.Record) (games.Score, error) {
	p := record.Final()
	switch p.Outcome().Result {
	case games.Draw:
		return 0, nil
	case games.WinFor(p.Side()):
		return analysis.Ceiling, nil
	case games.WinFor(p.Side().Other()):
		return -analysis.Ceiling, nil
	}
	result, err := j.Player.Play(ctx, search.Turn{Position: p, Start: record.Start, Moves: record.Moves, Limits: j.Limits})
	if err == nil && !result.Scored {
		err = errors.New("it gives no score")
	}
	return analysis.Capped(result.Score), err
}

// String gives the loss with its interval.
func (l Loss) String() string { return fmt.Sprintf("%.0f ± %.0f", l.ACPL, l.ACPL95) }
