package chess

import "github.com/sentei/sentei/games"

// fullScale leaves a score as it is.
const fullScale = 64

// blend turns the total into one score, and corrects it in endings where
// material misleads.
func (e *evaluator) blend(p *position, total pair) games.Score {
	middle, end, phase := total.middle(), total.end(), p.phase()
	if end == 0 {
		return taper(middle, end, phase)
	}
	strong := white
	if end < 0 {
		strong = black
	}
	pawns := count(p.pieces(strong, pawn))
	if pawns == 0 {
		return e.pawnlessScore(p, strong, taper(middle, end, phase))
	}
	scale := e.fewPawnsScale
	if !several(p.officers(white)) && !several(p.officers(black)) {
		if p.wrongCorner(strong) {
			return 0
		}
		if bishops := p.kinds[bishop]; bishops&darkSquares != 0 && bishops&^darkSquares != 0 {
			scale = e.oppositeBishopsScale
		}
	}
	return taper(middle, end*min(scale+e.scalePerPawn*pawns, fullScale)/fullScale, phase)
}

// pawnlessScore corrects the score when the side that is ahead has no pawns.
func (e *evaluator) pawnlessScore(p *position, strong side, score games.Score) games.Score {
	own, weak := p.officers(strong), strong^1
	minors := own&p.orthogonalSliders() == 0
	onlyKnights := own&^p.kinds[knight] == 0
	oneColour := own&^p.kinds[bishop] == 0 && (own&darkSquares == 0 || own&^darkSquares == 0)
	switch {
	case minors && (oneColour || onlyKnights && count(own) <= 2):
		// These cannot force mate.
		return score / fullScale
	case p.officerWorth(strong)-p.officerWorth(weak) <= worth[bishop]:
		return score * e.noPawnsScale / fullScale
	case p.officers(weak) != 0:
		return score + int(sign(strong))*e.matingDrive(p, strong)/2
	}
	return score + int(sign(strong))*(e.wonEnding+e.matingDrive(p, strong))
}

func (p *position) officerWorth(us side) (sum games.Score) {
	for k := knight; k <= queen; k++ {
		sum += worth[k] * count(p.pieces(us, k))
	}
	return sum
}

// matingDrive rewards herding the weak king to where it can be mated.
func (e *evaluator) matingDrive(p *position, strong side) games.Score {
	hunter, prey := p.kingSquare(strong), p.kingSquare(strong^1)
	file, rank := int(prey&7), int(prey>>3)
	apart := abs(file-int(hunter&7)) + abs(rank-int(hunter>>3))
	drive := e.driveTogether * (14 - apart)

	own, bishops := p.officers(strong), p.pieces(strong, bishop)
	if count(own) != 2 || count(bishops) != 1 || own&p.kinds[knight] == 0 {
		return drive + e.driveToEdge*(6-min(file, 7-file)-min(rank, 7-rank))
	}
	// Bishop and knight mate only in a corner of the bishop's colour.
	if bishops&darkSquares == 0 {
		file = 7 - file
	}
	return drive + e.driveToCorner*abs(7-file-rank)
}

// wrongCorner reports whether the defending king holds the corner against pawns
// on one edge file, with no help for them but a bishop of the other colour.
func (p *position) wrongCorner(strong side) bool {
	pawns, own := p.pieces(strong, pawn), p.officers(strong)
	if pawns == 0 || pawns&^fileA != 0 && pawns&^fileH != 0 || own&^p.kinds[bishop] != 0 {
		return false
	}
	corner := relative(strong, 56|first(pawns)&7)
	if own != 0 && (own&darkSquares != 0) == (bit(corner)&darkSquares != 0) {
		return false
	}
	return distance[p.kingSquare(strong^1)][corner] <= 1 && p.pieces(strong^1, pawn) == 0
}
