package sequence

import (
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/training"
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
	m.Loss = training.Ratio(m.Loss, m.Moves)
	m.Accuracy, m.LegalAccuracy = training.Ratio(right, m.Moves), training.Ratio(rightIfLegal, m.Moves)
	m.IllegalRate, m.RareRate = training.Ratio(m.Illegal, m.Moves), training.Ratio(rareMoves, m.Moves)
	return m
}
