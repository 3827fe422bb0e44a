package shogi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

func display() games.Display {
	return games.Display{
		Style:        games.Wedges,
		Sides:        [2]string{"Sente", "Gote"},
		Files:        strings.Split("987654321", ""),
		Ranks:        strings.Split("九八七六五四三二一", ""),
		Symbols:      strings.Split(",歩,香,桂,銀,角,飛,金,玉,と,杏,圭,全,馬,龍", ","),
		NumbersPlies: true,
		SetUp:        setUpBoard,
	}
}

func setUpBoard(s games.Setup) (games.Position, error) {
	d := &kifu.Diagram{Side: s.Side, Number: 1}
	for rank, row := range s.Rows {
		for column, piece := range row {
			d.Board[squareAt(boardSide-1-column, rank)] = piece
		}
	}
	for side, hand := range s.Hands {
		if at := slices.IndexFunc(hand[king:], func(count int) bool { return count > 0 }); at >= 0 {
			return nil, fmt.Errorf("a %s cannot be in hand", kindNames[int(king)+at])
		}
		copy(d.Hands[side][:], hand[:king])
	}
	p, err := newPosition(d)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// InHand implements games.Holder.
func (p *position) InHand(side games.Side, kind games.Kind) int {
	if kind < pawn || kind >= king {
		return 0
	}
	return p.now.hands[side&1].count(kind)
}
