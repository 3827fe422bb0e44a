package referee

import (
	"cmp"
	"errors"

	"github.com/sentei/sentei/games"
)

// Adjudication is described in package selfplay.
type Adjudication struct {
	ResignScore, ResignMoves        int
	DrawScore, DrawMoves, DrawAfter int
	MaxPlies                        int
}

func (a Adjudication) withDefaults(game *games.Game) (Adjudication, error) {
	if min(a.ResignScore, a.DrawScore, a.DrawAfter) < 0 {
		return a, errors.New("the scores and the first ply of adjudication cannot be negative")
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
	}, nil
}

// adjudicator follows the scores of one game.
type adjudicator struct {
	Adjudication
	// onLosersTurn delays a win until the loser could resign. The records of USI
	// games have no other word for it than that, or a foul.
	onLosersTurn bool
	// Each is a count of plies in a row.
	ahead [2]int
	level int
}

func (a *adjudicator) observe(mover games.Side, note games.Note) {
	extend := func(streak *int, holds bool) {
		if *streak++; !holds || !note.Scored {
			*streak = 0
		}
	}
	extend(&a.ahead[mover], note.Score >= a.ResignScore)
	extend(&a.ahead[mover.Other()], note.Score <= -a.ResignScore)
	extend(&a.level, max(note.Score, -note.Score) < a.DrawScore)
}

// outcome puts the game's own rules first.
func (a *adjudicator) outcome(p games.Position, plies int) games.Outcome {
	if byRules := p.Outcome(); byRules.Result != games.Undecided {
		return byRules
	}
	return a.ruling(p.Side(), plies)
}

func (a *adjudicator) ruling(mover games.Side, plies int) games.Outcome {
	for side, streak := range a.ahead {
		if a.ResignMoves > 0 && streak/2 >= a.ResignMoves {
			if a.onLosersTurn && games.Side(side) == mover && (a.MaxPlies <= 0 || plies < a.MaxPlies) {
				return games.Outcome{}
			}
			return games.Outcome{Result: games.WinFor(games.Side(side)), Ending: games.Adjudication}
		}
	}
	switch {
	case a.DrawMoves > 0 && a.level/2 >= a.DrawMoves && plies >= a.DrawAfter:
		return games.Outcome{Result: games.Draw, Ending: games.Adjudication}
	case a.MaxPlies > 0 && plies >= a.MaxPlies:
		return games.Outcome{Result: games.Draw, Ending: games.MoveLimit}
	}
	return games.Outcome{}
}
