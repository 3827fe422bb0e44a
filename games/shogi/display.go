package shogi

import (
	"strings"

	"github.com/sentei/sentei/games"
)

func display() games.Display {
	return games.Display{
		Style:        games.Wedges,
		Sides:        [2]string{"Sente", "Gote"},
		Files:        strings.Split("987654321", ""),
		Ranks:        strings.Split("九八七六五四三二一", ""),
		Symbols:      strings.Split(",歩,香,桂,銀,角,飛,金,玉,と,杏,圭,全,馬,龍", ","),
		NumbersPlies: true,
	}
}

// InHand implements games.Holder.
func (p *position) InHand(side games.Side, kind games.Kind) int {
	if kind < pawn || kind >= king {
		return 0
	}
	return p.now.hands[side&1].count(kind)
}
