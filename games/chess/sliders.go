package chess

// The blockers on each line through a square are hashed by one product, and looked up apart. That takes
// 12 KiB, which stay in the cache, where a table for all of a slider's lines would not.
var (
	crossings [64]crossing
	// acrossSlides serves ranks and diagonals, and is indexed by the slider's file. An entry holds all of
	// each file that is reached. That of fileSlides, which is indexed by its rank, holds whole ranks.
	acrossSlides, fileSlides [8][64]bitboard
)

// A crossing holds the lines through a square.
type crossing struct {
	rank, file, rising, falling bitboard
	// fileGather brings the file's six inner squares to the top of a product.
	fileGather uint64
	// across and along are the square's rows of the two tables.
	across, along *[64]bitboard
	_             uint64
}

// acrossGather does the same for a line with at most one square on each file.
const acrossGather = fileA << 1

func bishopAttacks(s square, occupied bitboard) bitboard {
	c := &crossings[s&63]
	return c.across[occupied&c.rising*acrossGather>>58]&c.rising |
		c.across[occupied&c.falling*acrossGather>>58]&c.falling
}

func rookAttacks(s square, occupied bitboard) bitboard {
	c := &crossings[s&63]
	return c.across[occupied&c.rank*acrossGather>>58]&c.rank | c.along[occupied&c.file*c.fileGather>>58]&c.file
}

func fillSliders() {
	for s := range square(64) {
		c := &crossings[s]
		*c = crossing{
			rank: rankOf(s), file: fileOf(s), fileGather: 0x0004081020408000 >> (s & 7),
			across: &acrossSlides[s&7], along: &fileSlides[s>>3],
		}
		for b := diagonals(s); b != 0; b &= b - 1 {
			if to := first(b); to > s == (to&7 > s&7) {
				c.rising |= bit(to)
			} else {
				c.falling |= bit(to)
			}
		}
		eachSubset(c.rank, func(occupied bitboard) {
			c.across[occupied*acrossGather>>58] |= walkRays(s, c.rank, occupied)
		})
		eachSubset(c.file, func(occupied bitboard) {
			c.along[occupied*c.fileGather>>58] |= walkRays(s, c.file, occupied)
		})
	}
}

func eachSubset(set bitboard, visit func(subset bitboard)) {
	for subset := set; subset != 0; subset = (subset - 1) & set {
		visit(subset)
	}
	visit(0)
}

// walkRays returns what a slider on s attacks along some of its lines.
func walkRays(s square, lines, occupied bitboard) (attacks bitboard) {
	for b := lines & kingAttacks(s); b != 0; b &= b - 1 {
		ray := beam[s][first(b)]
		if hit := ray & occupied; first(b) > s {
			attacks |= ray & (hit ^ (hit - 1))
		} else {
			attacks |= ray & -bit(last(hit|1))
		}
	}
	return attacks
}
