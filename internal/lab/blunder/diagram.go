package blunder

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// Diagram is a position's two graphs, and the features that are read from them.
type Diagram struct {
	Position string `json:"position"`
	// Pieces holds a FEN letter for each occupied square.
	Pieces   map[string]string `json:"pieces"`
	Activity []Edge            `json:"activity"`
	Mobility []Edge            `json:"mobility"`
	Features []Count           `json:"features"`
}

// Edge leads from a piece's square to another square.
type Edge struct {
	From string     `json:"from"`
	To   string     `json:"to"`
	Side games.Side `json:"side"`
	// Defence marks an edge to a piece of the same side.
	Defence bool `json:"defence,omitempty"`
}

// Count is a board feature, by games.Side.
type Count struct {
	Name  string `json:"name"`
	Sides [2]int `json:"sides"`
}

// Draw returns the graphs of a position.
func Draw(game *games.Game, p games.Position) (Diagram, error) {
	if err := Supports(game); err != nil {
		return Diagram{}, err
	}
	var g graphs
	g.set(p.(board))
	d := Diagram{Position: p.String(), Pieces: map[string]string{}}
	name := func(s int) string { return game.Display.Files[s%8] + game.Display.Ranks[s/8] }
	edges := func(list []Edge, from int, targets uint64) []Edge {
		side := g.pieces[from].Side()
		for ; targets != 0; targets &= targets - 1 {
			to := bits.TrailingZeros64(targets)
			list = append(list, Edge{name(from), name(to), side, g.sides[side]>>to&1 != 0})
		}
		return list
	}
	d.Activity, d.Mobility = []Edge{}, []Edge{}
	for s, piece := range g.pieces {
		if piece != 0 {
			d.Pieces[name(s)] = string([2]string{"?PNBRQK", "?pnbrqk"}[piece.Side()][piece.Kind()])
			d.Activity, d.Mobility = edges(d.Activity, s, g.activity(s)), edges(d.Mobility, s, g.mobility(s))
		}
	}
	both := g.count()
	for i, name := range graphNames() {
		d.Features = append(d.Features, Count{name, [2]int{both[0][i], both[1][i]}})
	}
	return d, nil
}
