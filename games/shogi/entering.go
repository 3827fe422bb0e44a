package shogi

import "github.com/sentei/sentei/games"

// enteringForm is a rule for a king that has entered the enemy camp.
type enteringForm uint8

// The forms, in the order of enteringRule. The fixed ones ignore a handicap.
const (
	rule27 enteringForm = iota
	rule24
	tryRule
	noEntering
	fixed27
	fixed24
)

const (
	// declarationPieces must stand in the zone beside the king.
	declarationPieces = 10
	// The points that win under the 27-point rule, where a tie goes to Gote.
	sentePoints, gotePoints = 28, 27
	// The points that win and that draw under the 24-point rule.
	winningPoints, drawingPoints = 31, 24
	// majorBonus is what a bishop or a rook counts above any other piece.
	majorBonus = 4
)

// trySquares are 5a and 5i: where each side's enemy king starts.
var trySquares = [2]games.Square{sente: 4 * boardSide, gote: 5*boardSide - 1}

func enteringRule() games.Rule {
	forms := []games.Form{
		rule27:     {Name: "27", Value: "CSARule27H"},
		rule24:     {Name: "24", Value: "CSARule24H"},
		tryRule:    {Name: "try", Value: "TryRule"},
		noEntering: {Name: "none", Value: "NoEnteringKing"},
		fixed27:    {Name: "27-fixed", Value: "CSARule27"},
		fixed24:    {Name: "24-fixed", Value: "CSARule24"},
	}
	return games.Rule{
		Name:   "entering-king",
		Usage:  "shogi's `rule` for a king that has entered: 27 or 24 points, try, or none",
		Option: "EnteringKingRule",
		Forms:  forms,
		Apply:  func(start games.Position, form int) { start.(*position).setEntering(enteringForm(form)) },
		Values: func(start games.Position) []string {
			p := start.(*position)
			own := forms[p.entering].Value
			if p.entering != rule27 && p.entering != rule24 {
				return []string{own}
			}
			// Not every engine has the form for handicaps, and an even game needs none.
			fixed := forms[p.entering-rule27+fixed27].Value
			if p.handicap == 0 {
				return []string{fixed, own}
			}
			return []string{own, fixed}
		},
	}
}

// setEntering sets the rule of a position that has no history.
func (p *position) setEntering(form enteringForm) {
	p.entering, p.handicap = form, 0
	if form == rule27 || form == rule24 {
		p.handicap = p.handicapPoints()
	}
	p.now.verdict, p.now.declares = games.Open, false
	if p.tried() {
		p.now.verdict = games.Lost
	} else if zone(p.side).has(p.king(p.side)) {
		p.judgeDeclaration()
	}
}

// handicapPoints returns the worth of the pieces that are out of play, if Gote
// could have given them. No move changes it.
func (p *position) handicapPoints() (points int) {
	if p.kings[sente] == games.NoSquare || p.kings[gote] == games.NoSquare {
		return 0
	}
	var counts [king + 1]int
	for _, piece := range p.Board() {
		counts[demote(piece.Kind())]++
	}
	for kind := pawn; kind <= gold; kind++ {
		missing := fullSet[kind] - counts[kind] - p.now.hands[sente].count(kind) - p.now.hands[gote].count(kind)
		if missing < 0 || missing > fullSet[kind]/2 {
			return 0
		}
		if points += missing; kind == bishop || kind == rook {
			points += majorBonus * missing
		}
	}
	return points
}

// tried reports whether the side that has just moved has won by the try rule.
func (p *position) tried() bool {
	return p.entering == tryRule && p.king(p.side.Other()) == trySquares[p.side&1^1]
}

// tryMove returns the legal move of the mover's king to its try square, or NoMove.
func (p *position) tryMove() games.Move {
	from, to := p.king(p.side), trySquares[p.side&1]
	if !ring(to).has(from) {
		return games.NoMove
	}
	if m := games.NewMove(from, to, king, p.at(to).Kind(), 0); p.Legal(m) {
		return m
	}
	return games.NoMove
}

// CanDeclare implements games.Declarer.
func (p *position) CanDeclare() bool { return p.now.declares }

// CanDeclareDraw implements games.DrawDeclarer.
func (p *position) CanDeclareDraw() bool {
	return (p.entering == rule24 || p.entering == fixed24) && !p.now.declares &&
		zone(p.side).has(p.king(p.side)) && p.reaches(drawingPoints)
}

// judgeDeclaration notes whether the mover, whose king is in the zone, may declare a win.
func (p *position) judgeDeclaration() {
	needed := winningPoints
	switch p.entering {
	case tryRule, noEntering:
		return
	case rule27, fixed27:
		needed = [2]int{sentePoints, gotePoints}[p.side&1]
	}
	if p.reaches(needed) {
		p.now.verdict, p.now.declares = games.Won, true
	}
}

// reaches reports whether the mover, whose king is in the zone, may declare with so many points.
func (p *position) reaches(needed int) bool {
	us := p.side
	entered := p.pieces(us).and(zone(us)).without(only(p.king(us)))
	points := entered.count()
	if points < declarationPieces || p.now.checkers.any() {
		return false
	}
	held := p.now.hands[us&1]
	for kind := pawn; kind <= gold; kind++ {
		points += held.count(kind)
	}
	majors := entered.and(p.set(diagonalSet).or(p.set(straightSet))).count() + held.count(bishop) + held.count(rook)
	if points += majorBonus * majors; us == gote {
		points += p.handicap
	}
	return points >= needed && p.Outcome().Result == games.Undecided
}
