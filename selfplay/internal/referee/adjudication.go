package referee

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sentei/sentei/games"
)

// Adjudication is described in package selfplay.
type Adjudication struct {
	ResignScore, ResignMoves        int
	DrawScore, DrawMoves, DrawAfter int
	MaxPlies                        int
	OneSided                        bool
	Like                            string
}

// The runners whose way of counting Adjudication.Like may name.
const (
	Fastchess = "fastchess"
	Cutechess = "cutechess"
)

func (a Adjudication) withDefaults(game *games.Game) (Adjudication, error) {
	if min(a.ResignScore, a.DrawScore, a.DrawAfter) < 0 {
		return a, errors.New("the scores and the first ply of adjudication cannot be negative")
	}
	if a.Like != "" && a.Like != Fastchess && a.Like != Cutechess {
		return a, fmt.Errorf("adjudication can be like %s or %s, not %q", Fastchess, Cutechess, a.Like)
	}
	decisive := 1000
	for _, kind := range game.Kinds {
		// Where captured pieces return, a lead is overturned far more often.
		inHand := max(kind.Capture-kind.Value, 0)
		decisive = max(decisive, kind.Capture+inHand)
	}
	return Adjudication{
		ResignScore: cmp.Or(a.ResignScore, decisive),
		ResignMoves: max(cmp.Or(a.ResignMoves, 4), -1),
		DrawScore:   cmp.Or(a.DrawScore, 10),
		DrawMoves:   max(cmp.Or(a.DrawMoves, 8), -1),
		DrawAfter:   cmp.Or(a.DrawAfter, 80),
		MaxPlies:    max(cmp.Or(a.MaxPlies, game.MaxPlies, -1), -1),
		OneSided:    a.OneSided,
		Like:        a.Like,
	}, nil
}

// adjudicator follows the scores of one game.
type adjudicator struct {
	Adjudication
	// onLosersTurn delays a win until the loser could resign. The records of USI
	// games have no other word for it than that, or a foul.
	onLosersTurn bool
	// Each is a count of plies in a row. A decided one has a large score of either sign.
	ahead          [2]int
	level, decided int
	// behind counts each side's own moves in a row.
	behind [2]int
}

// moveCounter is a position that counts plies as FEN does.
type moveCounter interface {
	MoveCounters() (reversible, plies int)
}

// observe is given the position after the move.
func (a *adjudicator) observe(p games.Position, note games.Note) {
	extend := func(streak *int, holds bool) {
		if *streak++; !holds || !note.Scored {
			*streak = 0
		}
	}
	if counter, ok := p.(moveCounter); ok && a.Like != "" {
		if reversible, _ := counter.MoveCounters(); reversible == 0 {
			a.level = 0
		}
	}
	mover, size := p.Side().Other(), max(note.Score, -note.Score)
	extend(&a.ahead[mover], note.Score >= a.ResignScore)
	extend(&a.ahead[mover.Other()], note.Score <= -a.ResignScore)
	extend(&a.behind[mover], note.Score <= -a.ResignScore)
	extend(&a.decided, size >= a.ResignScore)
	extend(&a.level, size < a.DrawScore)
}

// outcome puts the game's own rules first.
func (a *adjudicator) outcome(p games.Position, plies int) games.Outcome {
	if byRules := p.Outcome(); byRules.Result != games.Undecided {
		return byRules
	}
	atLimit := a.MaxPlies > 0 && plies >= a.MaxPlies
	for side := range games.Side(2) {
		if a.ResignMoves > 0 && a.wins(side, p.Side()) {
			if a.onLosersTurn && side == p.Side() && !atLimit {
				return games.Outcome{}
			}
			return games.Outcome{Result: games.WinFor(side), Ending: games.Adjudication}
		}
	}
	if counter, ok := p.(moveCounter); ok && a.Like == Fastchess {
		_, plies = counter.MoveCounters()
	}
	switch {
	case a.DrawMoves > 0 && a.level/2 >= a.DrawMoves && plies >= a.DrawAfter:
		return games.Outcome{Result: games.Draw, Ending: games.Adjudication}
	case atLimit:
		return games.Outcome{Result: games.Draw, Ending: games.MoveLimit}
	}
	return games.Outcome{}
}

func (a *adjudicator) wins(side, toMove games.Side) bool {
	switch {
	case a.OneSided:
		return a.behind[side.Other()] >= a.ResignMoves
	case a.Like == "" || a.onLosersTurn:
		return a.ahead[side]/2 >= a.ResignMoves
	case a.Like == Fastchess:
		return side == toMove && a.behind[side.Other()] > 0 && a.decided/2 >= a.ResignMoves
	}
	return side == toMove && a.ahead[side]/2 >= a.ResignMoves
}
