package chess

// army counts a side's pieces by kind.
type army struct{ pawns, knights, bishops, rooks, queens int }

func (p *position) army(us side) army {
	ours, kinds := p.sides[us&1], &p.kinds
	return army{
		count(ours & kinds[pawn]), count(ours & kinds[knight]), count(ours & kinds[bishop]),
		count(ours & kinds[rook]), count(ours & kinds[queen]),
	}
}

func (a *army) minors() int   { return a.knights + a.bishops }
func (a *army) officers() int { return a.minors() + a.rooks + a.queens }

// motif returns its number in a side's set.
func (a *army) motif() int {
	officers := ((min(a.queens, 1)*3+min(a.rooks, 2))*3+min(a.bishops, 2))*3 + min(a.knights, 2)
	return armyMotifs + officers*3 + min((a.pawns+1)/3, 2)
}

// remnant numbers an army of few officers, from 0 to 11.
func (a *army) remnant() int { return (min(a.queens, 1)*2+min(a.rooks, 1))*3 + min(a.minors(), 2) }

// lead numbers a difference from 0 to twice most, so that most means level.
func lead(ours, theirs, most int) int { return max(0, min(ours-theirs+most, 2*most)) }

// appendMaterial appends the motifs that tell a lead which wins from one which does not.
func (p *position) appendMaterial(list []uint16) []uint16 {
	own, foe := p.army(p.turn), p.army(p.turn^1)
	officers, pawnLead := own.officers()+foe.officers(), lead(own.pawns, foe.pawns, 2)
	balance := ((lead(own.pawns, foe.pawns, 3)*5+lead(own.minors(), foe.minors(), 2))*3+
		lead(own.rooks, foe.rooks, 1))*3 + lead(own.queens, foe.queens, 1)
	stage, files := min((officers+1)/3, 2), fillDown(p.kinds[pawn])&rank1
	span := int(last(files)-first(files)) & 7
	list = append(list, uint16(own.motif()), uint16(sideMotifs+foe.motif()),
		uint16(balanceMotifs+balance*3+min(officers/4, 2)),
		uint16(pawnCountMotifs+(min(own.pawns, 8)*9+min(foe.pawns, 8))*3+stage),
		uint16(spanMotifs+(span*5+pawnLead)*3+stage))
	if max(own.officers(), foe.officers()) <= 2 {
		list = append(list, uint16(endingMotifs+(own.remnant()*12+foe.remnant())*5+pawnLead))
	}
	if own.bishops == 1 && foe.bishops == 1 && count(p.kinds[bishop]&darkSquares) == 1 {
		list = append(list, uint16(oppositeMotifs+lead(own.pawns, foe.pawns, 4)*5+min((officers-1)/2, 4)))
	}
	return list
}
