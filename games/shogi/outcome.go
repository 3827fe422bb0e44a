package shogi

import "github.com/sentei/sentei/games"

// Outcome implements games.Position.
func (p *position) Outcome() games.Outcome {
	loss := games.WinFor(p.side.Other())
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

// CanDeclare implements games.Declarer.
func (p *position) CanDeclare() bool { return p.now.declares }

// What the 27-point rule asks of the side that declares.
const (
	declarationPieces = 10
	sentePoints       = 28
	gotePoints        = 27
	// majorBonus is what a bishop or a rook counts above any other piece.
	majorBonus = 4
)

// judgeDeclaration notes whether the mover, whose king is in the zone, may declare.
func (p *position) judgeDeclaration() {
	us := p.side
	entered := p.pieces(us).and(zone(us)).without(only(p.king(us)))
	points := entered.count()
	if points < declarationPieces || p.now.checkers.any() {
		return
	}
	held := p.now.hands[us&1]
	for kind := pawn; kind <= gold; kind++ {
		points += held.count(kind)
	}
	majors := entered.and(p.set(diagonalSet).or(p.set(straightSet))).count() + held.count(bishop) + held.count(rook)
	points += majorBonus * majors
	if points >= [2]int{sentePoints, gotePoints}[us&1] && p.Outcome().Result == games.Undecided {
		p.now.verdict, p.now.declares = games.Won, true
	}
}
