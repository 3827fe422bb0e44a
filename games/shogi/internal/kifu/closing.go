package kifu

import "github.com/sentei/sentei/games"

// impasse is a draw agreed once both kings have entered the enemy camp.
const impasse games.Ending = "impasse"

// closings holds what each closing word means when Sente is to move. The words
// that start with a sign name the loser, whoever is to move.
var closings = map[string]games.Outcome{
	"TORYO":           {Result: games.SecondWins, Ending: games.Resignation},
	"TSUMI":           {Result: games.SecondWins, Ending: games.Checkmate},
	"TIME_UP":         {Result: games.SecondWins, Ending: games.TimeForfeit},
	"ILLEGAL_MOVE":    {Result: games.SecondWins, Ending: games.IllegalMove},
	"+ILLEGAL_ACTION": {Result: games.SecondWins, Ending: games.IllegalMove},
	"-ILLEGAL_ACTION": {Result: games.FirstWins, Ending: games.IllegalMove},
	"KACHI":           {Result: games.FirstWins, Ending: games.Declaration},
	"OUTE_SENNICHITE": {Result: games.FirstWins, Ending: games.PerpetualCheck},
	"SENNICHITE":      {Result: games.Draw, Ending: games.Repetition},
	"JISHOGI":         {Result: games.Draw, Ending: impasse},
	"HIKIWAKE":        {Result: games.Draw, Ending: games.Declaration},
	"MAX_MOVES":       {Result: games.Draw, Ending: games.MoveLimit},
	"CHUDAN":          {},
	"MATTA":           {},
	"FUZUMI":          {},
	"ERROR":           {},
}

// Outcome returns how the record says that the game ended, with mover to move.
func (g *Game) Outcome(mover games.Side) games.Outcome {
	if g.Ruling != nil {
		return *g.Ruling
	}
	outcome := closings[g.Closing]
	if mover == games.Second && !hasPrefix(g.Closing, "+", "-") {
		switch outcome.Result {
		case games.FirstWins:
			outcome.Result = games.SecondWins
		case games.SecondWins:
			outcome.Result = games.FirstWins
		}
	}
	return outcome
}

// Close ends the record with the nearest word that gives the right result, and
// with a Ruling if that word does not say it all.
func (g *Game) Close(outcome games.Outcome, mover games.Side) {
	g.Closing, g.Ruling = closingWord(outcome, mover), nil
	if g.resignsEarly = isAwarded(outcome, mover) && len(g.Moves) > 0; g.resignsEarly {
		g.Closing = "TORYO"
	}
	if g.Outcome(mover) != outcome {
		g.Ruling = &outcome
	}
}

// isAwarded reports whether the side to move has won, with no claim and no foul.
func isAwarded(outcome games.Outcome, mover games.Side) bool {
	return outcome.Result == games.WinFor(mover) &&
		(outcome.Ending == games.Adjudication || outcome.Ending == games.Resignation ||
			outcome.Ending == games.NoEnding)
}

func closingWord(outcome games.Outcome, mover games.Side) string {
	switch outcome.Result {
	case games.Undecided:
		return "CHUDAN"
	case games.Draw:
		switch outcome.Ending {
		case games.Repetition:
			return "SENNICHITE"
		case games.MoveLimit:
			return "MAX_MOVES"
		case impasse:
			return "JISHOGI"
		}
		return "HIKIWAKE"
	case games.WinFor(mover):
		if outcome.Ending == games.Declaration {
			return "KACHI"
		}
		// No other word lets the side that has just moved lose.
		return string(signs[mover.Other()]) + "ILLEGAL_ACTION"
	}
	switch outcome.Ending {
	case games.Checkmate, games.Stalemate:
		return "TSUMI"
	case games.TimeForfeit, games.Stall:
		return "TIME_UP"
	case games.IllegalMove:
		return "ILLEGAL_MOVE"
	case games.PerpetualCheck, games.Crash, games.Declaration:
		return string(signs[mover]) + "ILLEGAL_ACTION"
	}
	return "TORYO"
}
