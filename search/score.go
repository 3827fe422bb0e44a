package search

import "github.com/sentei/sentei/games"

// noEval stands in the table for an evaluation that was not made.
const noEval = -games.Infinity

func isWin(s games.Score) bool  { return s > games.MaxEval }
func isLoss(s games.Score) bool { return s < -games.MaxEval }

// isDecided reports whether a score is a win or a loss.
func isDecided(s games.Score) bool { return uint(s+games.MaxEval) > uint(2*games.MaxEval) }

// ruling returns the score of a position that the rules settle, if they do.
func (t *thread) ruling(verdict games.Verdict, ply int) (score games.Score, settled bool) {
	switch verdict {
	case games.Drawn:
		return 0, true
	case games.Won:
		return games.RuleWin - ply, true
	case games.Lost:
		return ply - games.RuleWin, true
	case games.Ahead:
		return games.RuleWin - ply, t.params.Superiority
	case games.Behind:
		return ply - games.RuleWin, t.params.Superiority
	}
	return 0, false
}

// finalScore scores a position without a legal move.
func finalScore(p games.Position, ply int) games.Score {
	switch p.Outcome().Result {
	case games.WinFor(p.Side()):
		return games.Mate - ply
	case games.WinFor(p.Side().Other()):
		return ply - games.Mate
	}
	return 0
}

// fromNode counts a win's distance from the node at that ply, where the search
// counts it from the root. The table holds such scores; a negative ply undoes it.
func fromNode(s games.Score, ply int) games.Score {
	switch {
	case !isDecided(s):
		return s
	case s > 0:
		return s + ply
	}
	return s - ply
}
