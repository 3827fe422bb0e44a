package shogi

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/internal/planes"
)

// Outline implements games.Outliner, by the pawns, each side's generals with its king, and the hands.
func (p *position) Outline() uint64 {
	pawns, generals := p.set(pawnSet), p.set(silverSet).or(p.set(goldSet))
	castle := func(side games.Side) uint64 {
		own := generals.and(p.pieces(side))
		return planes.Hash(own.lo, own.hi|uint64(p.king(side))<<32)
	}
	return planes.Hash(pawns.lo, pawns.hi) | castle(sente)<<16 | castle(gote)<<32 | p.now.handKey>>48<<48
}
