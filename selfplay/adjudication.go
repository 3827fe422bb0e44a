package selfplay

import (
	"cmp"
	"errors"

	"github.com/sentei/sentei/games"
)

// Adjudication ends games whose result is no longer in doubt. The zero value
// turns every rule on with its default. Plies count from the opening's start.
type Adjudication struct {
	// A game is won once both players' scores have put the same side ahead by
	// ResignScore or more for ResignMoves moves each. The defaults are 4 moves,
	// and a score of 1000 or more that follows from the game's dearest piece.
	// A negative ResignMoves turns the rule off.
	ResignScore, ResignMoves int
	// A game of DrawAfter plies or more is drawn once both players' scores have
	// been nearer to zero than DrawScore for DrawMoves moves each. The defaults
	// are 80 plies, 10 and 8 moves. A negative DrawMoves turns the rule off.
	DrawScore, DrawMoves, DrawAfter int
	// MaxPlies is the length at which any game is drawn. The default is the
	// game's MaxPlies, and a negative value means no limit.
	MaxPlies int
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
