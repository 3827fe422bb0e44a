package web

import (
	"fmt"
	"strings"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
)

// gameView is a game as the page draws it. Squares are cells: they count from
// the top left as First sees the board, and -1 is none.
type gameView struct {
	Game string `json:"game"`
	// Start is the first position, as a line begins.
	Start string `json:"start"`
	// FirstNumber is the number of the first move.
	FirstNumber int        `json:"firstNumber"`
	Players     [2]string  `json:"players"`
	Tags        []pair     `json:"tags"`
	Plies       []plyView  `json:"plies"`
	Frames      []frame    `json:"frames"`
	Legal       []moveView `json:"legal"`
	// Verdict is a sentence, once the game is over.
	Result         string `json:"result"`
	Verdict        string `json:"verdict"`
	CanDeclare     bool   `json:"canDeclare"`
	CanDeclareDraw bool   `json:"canDeclareDraw"`
	// Spoken is the last move, for a synthesiser.
	Spoken string `json:"spoken"`
}

type pair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// frame is the board before a ply, or at the end.
type frame struct {
	Position string `json:"position"`
	// Cells holds games.Piece values. It is empty if the game shows no board.
	Cells []int `json:"cells"`
	// Hands counts by side and kind. It is null if the game has none.
	Hands [][]int    `json:"hands"`
	Side  games.Side `json:"side"`
	// Check is the cell of a king in check.
	Check int `json:"check"`
}

type moveView struct {
	// Code is the move for the server, and Text for people.
	Code     string     `json:"code"`
	Text     string     `json:"text"`
	From     int        `json:"from"`
	To       int        `json:"to"`
	Kind     games.Kind `json:"kind"`
	Promoted games.Kind `json:"promoted"`
	// Onto is the rook's cell in a castling, which may be chosen in place of To.
	Onto int `json:"onto"`
}

type plyView struct {
	moveView
	Book bool `json:"book"`
	// Score is from First's side.
	Score *scoreView `json:"score"`
	Depth int        `json:"depth"`
}

type scoreView struct {
	Value games.Score `json:"value"`
	Text  string      `json:"text"`
}

func viewGame(game *games.Game, record games.Record) gameView {
	v := gameView{
		Game: game.Name, Start: game.FormatLine(games.Record{Start: record.Start}), Players: record.Players,
		FirstNumber: analysis.FirstNumber(game, record.Start), Tags: []pair{}, Plies: []plyView{}, Legal: []moveView{},
	}
	for _, tag := range record.Tags {
		v.Tags = append(v.Tags, pair(tag))
	}
	p := record.Start.Clone()
	for i, m := range record.Moves {
		ply := plyView{moveView: viewMove(game, p, m)}
		if i < len(record.Notes) {
			note := record.Notes[i]
			if ply.Book, ply.Depth = note.Book, note.Depth; note.Scored {
				ply.Score = viewScore(note.Score, p.Side())
			}
		}
		v.Frames, v.Plies = append(v.Frames, viewFrame(game, p)), append(v.Plies, ply)
		p.Make(m)
	}
	v.Frames = append(v.Frames, viewFrame(game, p))
	v.Result, v.Verdict = record.Outcome.Result.String(), verdict(game, record.Outcome)
	if record.Outcome.Result == games.Undecided {
		for _, m := range p.Moves(games.All, nil) {
			v.Legal = append(v.Legal, viewMove(game, p, m))
		}
		declared := games.Declared(p).Result
		v.CanDeclare, v.CanDeclareDraw = declared == games.WinFor(p.Side()), declared == games.Draw
	}
	return v
}

func viewFrame(game *games.Game, p games.Position) frame {
	f := frame{Position: p.String(), Cells: []int{}, Side: p.Side(), Check: -1}
	if mailbox, ok := p.(games.Mailbox); ok {
		f.Cells = make([]int, game.Squares())
		for square, piece := range mailbox.Board()[:game.Squares()] {
			at := cell(game, games.Square(square))
			f.Cells[at] = int(piece)
			if piece != 0 && p.Status().InCheck && piece.Side() == f.Side && game.Kinds[piece.Kind()].Value == 0 {
				f.Check = at
			}
		}
	}
	if holder, ok := p.(games.Holder); ok {
		f.Hands = [][]int{make([]int, len(game.Kinds)), make([]int, len(game.Kinds))}
		for side, hand := range f.Hands {
			for kind := 1; kind < len(hand); kind++ {
				hand[kind] = holder.InHand(games.Side(side), games.Kind(kind))
			}
		}
	}
	return f
}

func cell(game *games.Game, square games.Square) int {
	if square == games.NoSquare {
		return -1
	}
	file, rank := game.Locate(square, games.First)
	return (game.Ranks-1-rank)*game.Files + file
}

func viewMove(game *games.Game, p games.Position, m games.Move) moveView {
	v := moveView{Code: p.FormatMove(m), Text: analysis.Notate(p, m), From: -1, To: -1, Onto: -1}
	if m != games.Pass {
		v.From, v.To, v.Kind, v.Promoted = cell(game, m.From()), cell(game, m.To()), m.Piece(), m.Promoted()
	}
	if strings.HasPrefix(v.Text, "O-O") {
		v.Onto = castlingRook(game, p, m, v)
	}
	return v
}

// castlingRook asks the game which other square, as the king's destination, names the same move.
func castlingRook(game *games.Game, p games.Position, m games.Move, v moveView) int {
	name := func(file, rank int) string {
		return labelAt(game.Display.Files, file, "") + labelAt(game.Display.Ranks, rank, "")
	}
	from, rank := game.Locate(m.From(), games.First)
	for file := range game.Files {
		if named, err := p.ParseMove(name(from, rank) + name(file, rank)); err == nil && named == m {
			if onto := v.From - from + file; onto != v.To {
				return onto
			}
		}
	}
	return -1
}

// viewScore turns the mover's score into First's.
func viewScore(score games.Score, mover games.Side) *scoreView {
	if mover == games.Second {
		score = -score
	}
	sign := "+"
	if score < 0 {
		sign = "−"
	}
	size := max(score, -score)
	if plies, mate := games.MatePlies(size); mate {
		return &scoreView{score, fmt.Sprintf("%sM%d", sign, (plies+1)/2)}
	}
	if size > games.MaxEval {
		return &scoreView{score, sign + "win"}
	}
	return &scoreView{score, fmt.Sprintf("%s%.2f", sign, float64(size)/100)}
}

func verdict(game *games.Game, outcome games.Outcome) string {
	text := "Draw"
	switch outcome.Result {
	case games.Undecided:
		return ""
	case games.FirstWins, games.SecondWins:
		text = sideNames(game)[outcome.Result-games.FirstWins] + " wins"
	}
	switch outcome.Ending {
	case games.NoEnding:
		return text
	case games.TimeForfeit:
		return text + " on time"
	case games.MoveLimit:
		return text + " at the move limit"
	}
	return text + " by " + strings.ReplaceAll(string(outcome.Ending), "-", " ")
}
