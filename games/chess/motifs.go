package chess

// Motifs are inputs that say what the pieces do to each other, which a network would need far more
// games to work out from their squares. Each side has a set of them, the mover's first. These are where
// each group starts in a set. Stored networks depend on them.
const (
	// An attacked piece has one for its kind, its least attacker and how often it is attacked and defended.
	siegeMotifs = 0
	// It has another for its kind and square, and for whether it stands to be lost.
	targetMotifs = siegeMotifs + 5*32
	// A passed pawn has one for its square, and for whether its next is barred.
	passerMotifs = targetMotifs + 5*2*64
	// A piece that alone shields the king, or the queen from a lesser slider, has one for its side and kind.
	pinMotifs = passerMotifs + 2*64
	// Each side has one for the attacks near its king, one for the safe checks against it and its flights,
	// one for the forks that it faces, and one for the squares that its pieces reach.
	dangerMotifs   = pinMotifs + 2*2*8
	checkMotifs    = dangerMotifs + 10*4
	forkMotifs     = checkMotifs + 16*5
	mobilityMotifs = forkMotifs + 3*3*2
	// It has one for how many of each kind it stands to lose, and each officer among them one for its escapes.
	threatMotifs = mobilityMotifs + 32
	escapeMotifs = threatMotifs + 3*3*3*2
	// With passers, it has one for the foremost's rank, their company, the foe's officers and whether one outruns.
	raceMotifs = escapeMotifs + 4*4
	// It may have one for its rights to castle, or one for its king's steps to its own pawns and to weak ones.
	castlingMotifs = raceMotifs + 6*3*4*2
	approachMotifs = castlingMotifs + 4
	// It has one for its material.
	armyMotifs = approachMotifs + 5*5
	sideMotifs = armyMotifs + 2*3*3*3*3
)

// The motifs of both sides' material follow the two sets.
const (
	// One is for the mover's lead in each kind, one for the counts of pawns, and one for the files that they span.
	balanceMotifs   = 2 * sideMotifs
	pawnCountMotifs = balanceMotifs + 7*5*3*3*3
	spanMotifs      = pawnCountMotifs + 9*9*3
	// One is for an ending with two officers a side at most, and one for bishops of opposite colours.
	endingMotifs   = spanMotifs + 8*5*3
	oppositeMotifs = endingMotifs + 12*12*5
	allMotifs      = oppositeMotifs + 9*5
)

// mostMotifs leaves room for three on every square, and for those of whole sides.
const mostMotifs = 4 * 64

// front is a side with what it and its foe attack.
type front struct {
	*position
	us           side
	own, foe     *reaches
	ours, theirs bitboard
	// set is the number of its first motif.
	set int
}

func (f *front) motif(number int) uint16 { return uint16(f.set + number) }

// appendMotifs appends the position's motifs.
func (p *position) appendMotifs(list []uint16) []uint16 {
	us := p.turn & 1
	var own, foe reaches
	p.findReaches(us, &own)
	p.findReaches(us^1, &foe)
	f, passed := front{p, us, &own, &foe, p.sides[us], p.sides[us^1], 0}, p.passedPawns()
	list = f.appendAll(p.appendAttacked(list, &own, &foe), passed&f.ours)
	f = front{p, us ^ 1, &foe, &own, f.theirs, f.ours, sideMotifs}
	return p.appendMaterial(f.appendAll(list, passed&f.ours))
}

func (f *front) appendAll(list []uint16, passed bitboard) []uint16 {
	list = f.appendKing(f.appendPins(f.appendThreats(f.appendPressure(list))))
	if passed != 0 {
		return f.appendPassers(list, passed)
	}
	return list
}

// turning returns what turns a square as the mover's view does.
func (p *position) turning() square { return turned(p.turn, p.kingSquare(p.turn), 0) }
