//go:build !amd64 || purego

package shogi

import "github.com/sentei/sentei/games"

func (t *scoreTables) slides(p *position, side games.Side) tally { return t.slidesPortable(p, side) }

func (s *sketcher) findPerils(us games.Side, moves []games.Move, sketches []games.Sketch, aiming *batchList) uint {
	return s.findPerilsPortable(us, moves, sketches, aiming)
}
