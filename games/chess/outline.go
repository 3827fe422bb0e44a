package chess

import "github.com/sentei/sentei/games/internal/planes"

// Outline implements games.Outliner, by the pawns, each side's other pieces, and the minor pieces with the kings.
func (p *position) Outline() uint64 {
	pawns, minors := p.kinds[pawn], p.kinds[knight]|p.kinds[bishop]
	whites, blacks := p.sides[white], p.sides[black]
	return planes.Hash(pawns, pawns&whites) | planes.Hash(whites&^pawns, whites&minors)<<16 |
		planes.Hash(blacks&^pawns, blacks&minors)<<32 | planes.Hash(minors|p.kinds[king], p.kinds[knight])<<48
}
