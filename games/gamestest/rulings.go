package gamestest

import (
	"slices"

	"github.com/sentei/sentei/games"
)

func checkOutcome(s *suite) {
	s.each(1, func(n node) {
		outcome := n.Outcome()
		decided := outcome.Result != games.Undecided
		switch {
		case outcome.Result > games.Draw || decided != (outcome.Ending != games.NoEnding):
			failf("the outcome is %+v, want both a result and an ending, or neither", outcome)
		case len(n.moves) == 0 && !decided:
			failf("there is no legal move, but the outcome is undecided")
		case len(n.moves) > 0 && (outcome.Ending == games.Checkmate || outcome.Ending == games.Stalemate):
			failf("the ending is %s, but there are legal moves", outcome.Ending)
		case outcome.Ending == games.Checkmate && outcome.Result != games.WinFor(n.Side().Other()):
			failf("the side to move is mated, but the result is %s", outcome.Result)
		case byRepetition(outcome) && !n.repeated():
			failf("the ending is %s, but the key has not come before", outcome.Ending)
		}
	})
}

func byRepetition(outcome games.Outcome) bool {
	return outcome.Ending == games.Repetition || outcome.Ending == games.PerpetualCheck
}

func checkVerdict(s *suite) {
	repetitionCounts := slices.ContainsFunc(s.playouts, func(line *playout) bool {
		return byRepetition(line.record().Final().Outcome())
	})
	var boards []uint64
	s.each(1, func(n node) {
		boards = append(boards[:s.ply], boardDigest(n.Position)^uint64(n.Side()))
		verdict, outcome := n.Status().Verdict, n.Outcome()
		declarer, ok := n.Position.(games.Declarer)
		switch {
		case verdict > games.Behind:
			failf("verdict %d does not exist", verdict)
		case n.repeated():
			if repetitionCounts && verdict == games.Open {
				failf("the position has come before, but its verdict is Open")
			}
		case verdict == games.Ahead || verdict == games.Behind:
			if !slices.Contains(boards[:s.ply], boards[s.ply]) {
				failf("the verdict is %s, but the board has not come before", verdictName(verdict))
			}
		case verdict == games.Open && len(n.moves) == 0:
		case verdict == games.Won && ok && declarer.CanDeclare():
		case verdict != verdictFor(outcome.Result, n.Side()):
			failf("the verdict is %s, but the result is %s and the position is new", verdictName(verdict),
				outcome.Result)
		}
	})
}

func verdictFor(result games.Result, mover games.Side) games.Verdict {
	switch result {
	case games.Undecided:
		return games.Open
	case games.Draw:
		return games.Drawn
	case games.WinFor(mover):
		return games.Won
	}
	return games.Lost
}

func verdictName(verdict games.Verdict) string {
	return [...]string{"Open", "Drawn", "Won", "Lost", "Ahead", "Behind", "unknown"}[min(verdict, games.Behind+1)]
}
