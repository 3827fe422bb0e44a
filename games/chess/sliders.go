package chess

// A bishop's blockers are hashed by one product. A rook's would need 800 KiB that
// way, so its rank and its file are looked up apart, in 8 KiB that stay in the cache.
var (
	bishopMagics [64]magic
	// bishopSlides has a power of two for its length, so that a mask replaces the
	// range check.
	bishopSlides [1 << 13]bitboard

	crossings [64]crossing
	// rankSlides is indexed by the rook's file, and fileSlides by its rank. An entry
	// holds the attacks on all eight parallel lines.
	rankSlides, fileSlides [8][64]bitboard
)

// A magic hashes the blockers that matter to a bishop into a slot of bishopSlides.
type magic struct {
	blockers                  bitboard
	multiplier, offset, shift uint64
}

// A crossing is the rank and the file through a square.
type crossing struct {
	rank, file bitboard
	// fileGather brings the file's six inner squares to the top of a product. The
	// blank keeps a crossing within one cache line.
	fileGather, _ uint64
}

// rankGather does the same for any rank.
const rankGather = fileA << 1

func (m *magic) slot(occupied bitboard) uint64 {
	return (occupied&m.blockers*m.multiplier>>(m.shift&63) + m.offset) % uint64(len(bishopSlides))
}

func bishopAttacks(s square, occupied bitboard) bitboard {
	return bishopSlides[bishopMagics[s&63].slot(occupied)]
}

func rookAttacks(s square, occupied bitboard) bitboard {
	c := &crossings[s&63]
	return rankSlides[s&7][occupied&c.rank*rankGather>>58]&c.rank |
		fileSlides[s>>3&7][occupied&c.file*c.fileGather>>58]&c.file
}

func fillSliders() {
	var offset uint64
	for s := range square(64) {
		m, blockers := &bishopMagics[s], diagonals(s)&^(backRanks|fileA|fileH)
		*m = magic{blockers, bishopMultipliers[s], offset, uint64(64 - count(blockers))}
		offset += 1 << count(blockers)
		eachSubset(blockers, func(occupied bitboard) {
			bishopSlides[m.slot(occupied)] = walkRays(s, diagonals(s), occupied)
		})

		c := &crossings[s]
		c.rank, c.file, c.fileGather = rankOf(s), fileOf(s), 0x0004081020408000>>(s&7)
		eachSubset(c.rank, func(occupied bitboard) {
			rankSlides[s&7][occupied*rankGather>>58] |= walkRays(s, c.rank, occupied)
		})
		eachSubset(c.file, func(occupied bitboard) {
			fileSlides[s>>3][occupied*c.fileGather>>58] |= walkRays(s, c.file, occupied)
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

// bishopMultipliers were found by trying sparse random numbers until one mapped
// every arrangement of blockers to a slot without a harmful collision.
var bishopMultipliers = [64]uint64{
	0xc012a00801244080, 0x0420082200802004, 0x8221010122002020, 0xc010908208140000,
	0x0004050400000920, 0x1001010840200020, 0x0002080e28041080, 0x0202010108020200,
	0x20d8100428008402, 0x0020900431004600, 0x4418104504411000, 0x0b40040420804280,
	0x0082840308018000, 0x1020042220100001, 0x808010491808c000, 0x29a5004444500841,
	0x004288304a880700, 0x0010080484108400, 0x004203300182000c, 0x1108080402408800,
	0x4024108a02022800, 0x0040400208200404, 0x1082018308450c40, 0x8002120082010140,
	0x1004448040080820, 0x0002822010044800, 0x4001010050044609, 0x0a28104208004100,
	0xa001001001004000, 0x0400410006010940, 0x0081050004009801, 0x8000960881820884,
	0x0010021186600410, 0x0021018802200818, 0x2001004104080808, 0x60a0840400080210,
	0x0044004010440100, 0x00a0080240002400, 0x0008880100c89089, 0x0009020490002400,
	0x800208028820410c, 0xc220484848020400, 0x0042104110006040, 0x00c8006018000100,
	0x1200010212004400, 0x4061042102000410, 0x0842080811882720, 0x0201021485110200,
	0x0001080802080102, 0x0000920821040441, 0x001202020c920409, 0x020030b914880001,
	0x5400820420820003, 0x0040081030009082, 0x00c6080848008000, 0xa548280104102208,
	0x1418203402201000, 0xb000003501101000, 0x0440000080580812, 0x0050048011084820,
	0x090000000811240c, 0x0418800410a20201, 0x1080881104080840, 0x0402020802140440,
}
