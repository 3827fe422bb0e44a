package analysis

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sentei/sentei/games"
)

// Game is an analysed game.
type Game struct {
	// File is for the caller to fill in.
	File   string `json:"file,omitempty"`
	Line   int    `json:"line"`
	Judge  string `json:"judge"`
	Start  string `json:"start"`
	Result string `json:"result"`
	// Sides is indexed by games.Side.
	Sides [2]Side `json:"sides"`
	Moves []Move  `json:"moves"`
	// Riskiest lists the plies with the greatest Risk, from the greatest.
	Riskiest []int `json:"riskiest,omitempty"`

	Record games.Record `json:"-"`
	// Opinions has one entry for the start, and one after each move.
	Opinions []Opinion `json:"-"`
	scale    scale
}

// Side sums up one player's moves. Without a move, its means are zero.
type Side struct {
	// Side is the side's name in the game, such as White.
	Side   string `json:"side"`
	Player string `json:"player"`
	Moves  int    `json:"moves"`
	// ACPL is the mean Loss, and Drop the mean Drop.
	ACPL         float64 `json:"acpl"`
	Drop         float64 `json:"drop"`
	Accuracy     float64 `json:"accuracy"`
	Inaccuracies int     `json:"inaccuracies"`
	Mistakes     int     `json:"mistakes"`
	Blunders     int     `json:"blunders"`
}

// Name returns the player's name, or else the side's.
func (s Side) Name() string { return cmp.Or(s.Player, s.Side) }

// Move is a graded move.
type Move struct {
	// Ply counts from 1.
	Ply  int        `json:"ply"`
	Side games.Side `json:"side"`
	// Move and Best, the judge's choice, are as engines write them. Text and
	// BestText are as people do.
	Move     string `json:"move"`
	Text     string `json:"text"`
	Best     string `json:"best"`
	BestText string `json:"best_text"`
	// Score, Mate and Win are for the first side, after the move. Mate is the
	// number of plies to a mate, negative if the second side gives it.
	Score games.Score `json:"score"`
	Mate  int         `json:"mate,omitempty"`
	Win   float64     `json:"win"`
	Grade
	// Risk is nil without a model of human error.
	Risk *Risk `json:"risk,omitempty"`
	// Number is the move's number as people write it, such as "12...".
	Number string `json:"-"`
	// Remark is a sentence for annotated records. A caller may add to it.
	Remark string `json:"-"`
}

// Label returns the move with its number and its mark.
func (m Move) Label() string { return m.Number + " " + m.Text + m.Mark.Glyph() }

func newGame(game *games.Game, judge string, scale scale, record games.Record, opinions []Opinion) *Game {
	g := &Game{
		Line: record.Line, Judge: judge, Start: record.Start.String(), Result: record.Outcome.Result.String(),
		Moves: make([]Move, len(record.Moves)), Record: record, Opinions: opinions, scale: scale,
	}
	p := record.Start.Clone()
	for i, played := range record.Moves {
		m := Move{
			Ply: i + 1, Side: p.Side(), Move: p.FormatMove(played), Text: Notate(p, played),
			Grade: scale.grade(opinions[i], opinions[i+1], played), Number: moveNumber(game, record.Start, i),
		}
		if line := opinions[i].Line; len(line) > 0 {
			m.Best, m.BestText = p.FormatMove(line[0]), Notate(p, line[0])
		}
		p.Make(played)
		m.Score = forFirst(p.Side(), opinions[i+1].Score)
		m.Mate, _ = games.MatePlies(m.Score)
		m.Win, m.Remark = WinPercent(scale.inChess(m.Score)), remark(m)
		g.Moves[i] = m
	}
	weights := volatilities(g.Wins())
	for side, name := range [2]string{"First", "Second"} {
		g.Sides[side] = sumUp(g.Moves, weights, games.Side(side))
		g.Sides[side].Side, g.Sides[side].Player = cmp.Or(game.Display.Sides[side], name), record.Players[side]
	}
	return g
}

// Wins returns the first side's win percentage at the start and after each move.
func (g *Game) Wins() []float64 {
	wins := []float64{WinPercent(g.scale.inChess(forFirst(g.Record.Start.Side(), g.Opinions[0].Score)))}
	for _, m := range g.Moves {
		wins = append(wins, m.Win)
	}
	return wins
}

func sumUp(moves []Move, weights []float64, side games.Side) (s Side) {
	var accuracies, ownWeights []float64
	marks := map[Mark]int{}
	for i, m := range moves {
		if m.Side == side {
			s.ACPL, s.Drop = s.ACPL+float64(m.Loss), s.Drop+m.Drop
			accuracies, ownWeights = append(accuracies, m.Accuracy), append(ownWeights, weights[i])
			marks[m.Mark]++
		}
	}
	if s.Moves = len(accuracies); s.Moves > 0 {
		s.ACPL, s.Drop = s.ACPL/float64(s.Moves), s.Drop/float64(s.Moves)
		s.Accuracy = gameAccuracy(accuracies, ownWeights)
	}
	s.Inaccuracies, s.Mistakes, s.Blunders = marks[Inaccuracy], marks[Mistake], marks[Blunder]
	return s
}

func forFirst(mover games.Side, score games.Score) games.Score { return score * (1 - 2*int(mover)) }

func remark(m Move) string {
	if m.Mark == "" {
		return ""
	}
	text := fmt.Sprintf("%s%s, losing %d centipawns.", strings.ToUpper(string(m.Mark[:1])), m.Mark[1:], m.Loss)
	if m.Loss == 0 {
		text = "Inaccuracy, about a forced win."
	}
	if m.BestText != "" {
		text += " " + m.BestText + " was best."
	}
	return text
}
