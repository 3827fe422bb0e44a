package chess

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/internal/planes"
)

// control is what one side attacks.
type control struct {
	// upTo is indexed by kind, and holds the attacks of that kind and all before it.
	upTo  [8]bitboard
	twice bitboard
	// files holds what rooks and queens attack along their files.
	files bitboard
}

func (p *position) control(us side, c *control) {
	ours, occupied := p.sides[us&1], p.occupied()
	ahead := advance(us, ours&p.kinds[pawn])
	all, twice := sideways(ahead), ahead&^fileA>>1&(ahead&^fileH<<1)
	add := func(attacks bitboard) { all, twice = all|attacks, twice|all&attacks }
	straight := func(s square) bitboard {
		attacks := rookAttacks(s, occupied)
		c.files |= attacks & fileOf(s)
		return attacks
	}
	c.upTo[pawn] = all
	for b := ours & p.kinds[knight]; b != 0; b &= b - 1 {
		add(knightAttacks(first(b)))
	}
	for b := ours & p.kinds[bishop]; b != 0; b &= b - 1 {
		add(bishopAttacks(first(b), occupied))
	}
	c.upTo[bishop] = all
	for b := ours & p.kinds[rook]; b != 0; b &= b - 1 {
		add(straight(first(b)))
	}
	c.upTo[rook] = all
	for b := ours & p.kinds[queen]; b != 0; b &= b - 1 {
		add(bishopAttacks(first(b), occupied) | straight(first(b)))
	}
	add(kingAttacks(p.kingSquare(us)))
	c.upTo[king], c.twice = all, twice
}

// perils is indexed by kind. A piece attacks its own destination, unless it is a pawn.
var perils = [8]planes.Perils{
	pawn:   planes.NewPerils(0, planes.Covered),
	knight: planes.NewPerils(1, planes.Backed),
	bishop: planes.NewPerils(1, planes.Backed),
	rook:   planes.NewPerils(2, planes.Backed),
	queen:  planes.NewPerils(3, planes.Backed),
	king:   planes.NewPerils(0, planes.Backed),
}

// sketcher is what all the sketches of a position draw on.
type sketcher struct {
	// ground holds each square's planes.
	ground [64]uint8
	// aims is indexed by kind, and holds the pieces that are worth attacking with it.
	aims, dearer [8]bitboard
}

// Sketch implements games.Sketcher. It overlooks discovered checks.
func (p *position) Sketch(moves []games.Move, sketches []games.Sketch) {
	var s sketcher
	s.survey(p)
	// Most moves attack nothing. Listing the others spares a branch that no processor foresees.
	var aiming [sketchBatch]uint8
	for len(moves) > 0 {
		batch := moves[:min(len(moves), sketchBatch)]
		s.addThreats(p, batch, sketches, aiming[:s.findPerils(p.turn, batch, sketches, &aiming)])
		moves, sketches = moves[len(batch):], sketches[len(batch):]
	}
}

const sketchBatch = 128

func (s *sketcher) survey(p *position) {
	us := p.turn & 1
	var own, enemy control
	p.control(us, &own)
	p.control(us^1, &enemy)
	theirs, empty, attacked := p.sides[us^1], ^p.occupied(), enemy.upTo[king]
	// A rook may back up a pawn from behind.
	backed := advance(us, own.files&p.pieces(us, pawn)) & empty
	covered := own.upTo[king] | backed | advance(us, backed)&empty
	planes.Transpose(s.ground[:], &[planes.Count]uint64{
		attacked, covered, own.twice, enemy.upTo[pawn], enemy.upTo[bishop], enemy.upTo[rook],
	})

	heavy, always := theirs&p.orthogonalSliders(), theirs&(^attacked|p.kinds[king])
	s.dearer[pawn], s.dearer[rook] = p.officers(us^1), heavy&p.kinds[queen]
	s.dearer[knight], s.dearer[bishop] = heavy, heavy
	for k := pawn; k <= king; k++ {
		s.aims[k] = s.dearer[k] | always
	}
}

// findPerils starts the sketches, and lists the moves that may attack something.
func (s *sketcher) findPerils(
	us side, moves []games.Move, sketches []games.Sketch, aiming *[sketchBatch]uint8,
) (count uint) {
	reaches := &reach[us&1]
	// These checks spare the loop its own.
	sketches, _, _ = sketches[:len(moves)], aiming[0], s.ground[0]
	for i, m := range moves {
		k, to := m.Piece()&7, destination(m)&63
		sketches[i] = perils[k].Arrival[s.ground[to]] | perils[k].Departure[s.ground[origin(m)&63]]
		aiming[count%sketchBatch] = uint8(i)
		count += uint(presence(reaches[k][to] & s.aims[k]))
	}
	return count
}

func (s *sketcher) addThreats(p *position, moves []games.Move, sketches []games.Sketch, aiming []uint8) {
	for _, i := range aiming {
		m := moves[i]
		k, to, occupied := m.Piece()&7, destination(m)&63, p.occupied()&^bit(origin(m))
		hit := reach[p.turn&1][k][to] & s.aims[k]
		// Few moves aim at two pieces, so this is quicker than looking up the slides.
		for b := hit; b != 0; b &= b - 1 {
			hit ^= b & -b * bitboard(presence(between[to][first(b)&63]&occupied))
		}
		victims := hit &^ p.kinds[king]
		threat := max(presence(victims)+presence(hit&s.dearer[k]), 3*presence(victims&(victims-1)))
		sketches[i] |= games.NewSketch(0, 0, uint8(presence(hit^victims)), uint8(threat))
	}
}
