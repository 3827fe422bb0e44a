package chess

// Tables that are built once, at start-up.
var (
	// reach holds what each piece attacks on an empty board.
	reach [2][8][64]bitboard
	// between holds the squares strictly between two aligned squares.
	between [64][64]bitboard
	// beam holds the ray that starts beside one square and runs through
	// another to the edge. It is empty if the two are not aligned.
	beam [64][64]bitboard
	// distance counts king steps, and passerDistance as many of them as matter to a passed pawn.
	distance, passerDistance [64][64]uint8
	// kingZones holds the squares around a side's king, and those in front of them.
	kingZones [2][64]bitboard
	// vicinities holds the squares within one to four king steps.
	vicinities [64][4]bitboard
)

func pawnAttacks(us side, s square) bitboard { return reach[us&1][pawn][s&63] }
func knightAttacks(s square) bitboard        { return reach[white][knight][s&63] }
func kingAttacks(s square) bitboard          { return reach[white][king][s&63] }
func diagonals(s square) bitboard            { return reach[white][bishop][s&63] }
func orthogonals(s square) bitboard          { return reach[white][rook][s&63] }

func init() {
	for from := range square(64) {
		for to := range square(64) {
			relate(from, to)
		}
		for us := range side(2) {
			kingZones[us][from] = kingAttacks(from) | advance(us, kingAttacks(from)&^homeRank(us^1))
		}
	}
	fillSliders()
}

// relate enters one pair of squares in the tables of geometry.
func relate(from, to square) {
	files, ranks := int(to&7)-int(from&7), int(to>>3)-int(from>>3)
	steps := max(abs(files), abs(ranks))
	if steps == 0 {
		return
	}
	distance[from][to], passerDistance[from][to] = uint8(steps), uint8(min(steps, 5))
	for i := steps - 1; i < len(vicinities[from]); i++ {
		vicinities[from][i] |= bit(to)
	}
	diagonal, orthogonal := abs(files) == abs(ranks), files*ranks == 0
	for us, forward := range [2]int{1, -1} {
		for k, attacks := range [...]bool{
			pawn:   abs(files) == 1 && ranks == forward,
			knight: abs(files*ranks) == 2,
			bishop: diagonal,
			rook:   orthogonal,
			queen:  diagonal || orthogonal,
			king:   steps == 1,
		} {
			if attacks {
				reach[us][k][from] |= bit(to)
			}
		}
	}
	if !diagonal && !orthogonal {
		return
	}
	for i := 1; ; i++ {
		file, rank := int(from&7)+i*files/steps, int(from>>3)+i*ranks/steps
		if uint(file) > 7 || uint(rank) > 7 {
			return
		}
		beam[from][to] |= 1 << (8*rank + file)
		if i < steps {
			between[from][to] |= 1 << (8*rank + file)
		}
	}
}

func abs(n int) int { return max(n, -n) }
