package shogi

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/internal/planes"
)

func flag(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// perils is indexed by kind, plus 16 for a drop. A piece attacks its own
// destination, unless it is dropped.
var perils = func() (table [32]planes.Perils) {
	for kind := pawn; kind < kindCount; kind++ {
		cheaper := int(classOfKind[kind]-1) % (kingClass - 1)
		table[kind] = planes.NewPerils(cheaper, planes.Backed)
		table[16+kind] = planes.NewPerils(cheaper, planes.Covered)
	}
	return table
}()

// sketcher is what all the sketches of a position draw on.
type sketcher struct {
	// ground holds each square's planes.
	ground [squareSlots]uint8
	// aims is indexed by kind, and holds the pieces that are worth attacking with it.
	aims [16]bitboard
}

// Sketch implements games.Sketcher. It overlooks discovered checks, and threats
// to pawns.
func (p *position) Sketch(moves []games.Move, sketches []games.Sketch) {
	var s sketcher
	s.survey(p)
	// Most moves attack nothing. Listing the others spares a branch that no processor foresees.
	var aiming batchList
	for len(moves) > 0 {
		batch := moves[:min(len(moves), sketchBatch)]
		s.addThreats(p, batch, sketches, aiming[:s.findPerils(p.side, batch, sketches, &aiming)])
		moves, sketches = moves[len(batch):], sketches[len(batch):]
	}
}

const sketchBatch = 256

// batchList holds indices into a batch of moves.
type batchList [sketchBatch]uint8

func (s *sketcher) survey(p *position) {
	us, them := p.side&1, p.side&1^1
	var own, enemy control
	p.control(us, &own)
	p.control(them, &enemy)
	// A pawn may be backed up from behind.
	backed := own.files.and(p.set(pawnSet)).and(p.pieces(us)).advance(us).or(own.twice)
	attacked, covered, by := enemy.upTo[kingClass], own.upTo[kingClass], &enemy.upTo
	planes.Transpose(s.ground[:64], &[planes.Count]uint64{
		attacked.lo, covered.lo, backed.lo, by[pawnClass].lo, by[lightClass].lo, by[generalClass].lo,
	})
	planes.Transpose(s.ground[lowSquares:][:24], &[planes.Count]uint64{
		attacked.hi, covered.hi, backed.hi, by[pawnClass].hi, by[lightClass].hi, by[generalClass].hi,
	})

	enemyKing := only(p.king(them))
	prey := p.pieces(them).without(p.set(pawnSet)).without(enemyKing)
	var dearer [classSlots]bitboard
	dearer[pawnClass], dearer[lightClass] = prey, prey.without(p.set(lanceSet)).without(p.set(knightSet))
	dearer[generalClass] = p.set(diagonalSet).or(p.set(straightSet)).and(prey)
	always := prey.without(attacked).or(enemyKing)
	for kind := pawn; kind < kindCount; kind++ {
		s.aims[kind] = dearer[classOfKind[kind]%classSlots].or(always)
	}
}

// findPerilsPortable starts the sketches, and lists the moves that may attack something.
func (s *sketcher) findPerilsPortable(
	us games.Side, moves []games.Move, sketches []games.Sketch, aiming *batchList,
) (count uint) {
	reaches := (*[16][squareSlots]bitboard)(reachTable[games.NewPiece(us&1, 0):])
	// These checks spare the loop its own.
	sketches, _, _ = sketches[:len(moves)], aiming[0], s.ground[0]
	for i, m := range moves {
		kind, to := uint(m/pieceUnit&15), uint(m&127)
		aiming[uint8(count)] = uint8(i)
		count += uint(flag(reaches[kind][to].meets(s.aims[kind])))
		peril := &perils[kind|uint(dropMask(m)&16)]
		sketches[i] = peril.Arrival[s.ground[to]] | peril.Departure[s.ground[m/originUnit&127]]
	}
	return count
}

// A hit adds these to the count of what a move attacks, which has room for eight victims.
const (
	victimHit = 1
	dearerHit = 1 << 4
	kingHit   = 1 << 8
)

// hitCounts is indexed by the attacker's kind and by that of a piece in its aims.
var hitCounts = func() (table [16][16]uint16) {
	for attacker := pawn; attacker < kindCount; attacker++ {
		for victim := pawn; victim < kindCount; victim++ {
			table[attacker][victim] = victimHit + dearerHit*uint16(flag(classOfKind[victim] > classOfKind[attacker]))
		}
		table[attacker][king] = kingHit
	}
	return table
}()

func (s *sketcher) addThreats(p *position, moves []games.Move, sketches []games.Sketch, aiming []uint8) {
	for _, i := range aiming {
		hits := s.hits(p, moves[i])
		victims, dearer := hits%dearerHit, flag(hits%kingHit >= dearerHit)
		threat := (flag(victims > 0) + dearer) | 3*flag(victims > 1)
		sketches[i] |= games.NewSketch(0, 0, uint8(hits/kingHit), threat)
	}
}

// hits counts what a move attacks. Few aim at two pieces, so this is quicker than looking up the slides.
func (s *sketcher) hits(p *position, m games.Move) (hits uint) {
	kind := m / pieceUnit & 15
	aimed := reach(games.NewPiece(p.side, games.Kind(kind)), m.To()).and(s.aims[kind])
	occupied, ways, counts := p.occupied().without(only(m.From())), &betweenTable[m&127], &hitCounts[kind]
	for ; aimed.any(); aimed = aimed.rest() {
		target := aimed.first()
		count := uint(counts[p.board[target]&15])
		if ways[target].meets(occupied) {
			count = 0
		}
		hits += count
	}
	return hits
}
