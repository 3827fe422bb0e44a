package shogi

import "github.com/sentei/sentei/games"

// Outcome implements games.Position.
func (p *position) Outcome() games.Outcome {
	loss := games.WinFor(p.side.Other())
	if p.tried() {
		return games.Outcome{Result: loss, Ending: games.Try}
	}
	if !p.hasMove() {
		if p.now.checkers.any() {
			return games.Outcome{Result: loss, Ending: games.Checkmate}
		}
		return games.Outcome{Result: loss, Ending: games.Stalemate}
	}
	since := p.fourfoldSince()
	if since == noPly {
		return games.Outcome{}
	}
	switch p.cycleVerdict(since) {
	case games.Won:
		return games.Outcome{Result: games.WinFor(p.side), Ending: games.PerpetualCheck}
	case games.Lost:
		return games.Outcome{Result: loss, Ending: games.PerpetualCheck}
	}
	return games.Outcome{Result: games.Draw, Ending: games.Repetition}
}

// PlyNumber implements games.Limiter.
func (p *position) PlyNumber() int { return p.firstNumber + p.ply }

// SetLastPly implements games.Limiter.
func (p *position) SetLastPly(number int) { p.lastPly = number }

// judgeSpecialRules gives the verdict of the try rule and of the limit on plies.
func (p *position) judgeSpecialRules() {
	switch {
	case p.tried():
		p.now.verdict = games.Lost
	case p.lastPly > 0 && p.PlyNumber() > p.lastPly && p.Outcome().Result == games.Undecided:
		p.now.verdict, p.now.declares = games.Drawn, false
	}
}
