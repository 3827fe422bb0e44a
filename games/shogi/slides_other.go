//go:build !amd64 || purego

package shogi

import "github.com/sentei/sentei/games"

func (t *scoreTables) slides(p *position, side games.Side) tally { return t.slidesPortable(p, side) }
