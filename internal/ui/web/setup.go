package web

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sentei/sentei/games"
)

// mostHeld is beyond any game's set, and keeps a position's text short.
const mostHeld = 99

// setupRequest is a board as a frame shows it.
type setupRequest struct {
	Game  string     `json:"game"`
	Cells []int      `json:"cells"`
	Hands [][]int    `json:"hands"`
	Side  games.Side `json:"side"`
}

// setupView has the position, or else why the rules refuse it, as they do most that are half set up.
type setupView struct {
	Position string `json:"position"`
	Fault    string `json:"fault"`
}

func (s *Server) setUp(_ context.Context, r setupRequest) (setupView, error) {
	game, err := s.game(r.Game)
	if err != nil {
		return setupView{}, err
	}
	setup, err := r.read(game)
	if err != nil {
		return setupView{}, err
	}
	p, err := game.Display.SetUp(setup)
	if err != nil {
		return setupView{Fault: err.Error()}, nil
	}
	return setupView{Position: p.String()}, nil
}

func (r setupRequest) read(game *games.Game) (games.Setup, error) {
	setup := games.Setup{Side: r.Side}
	if game.Display.SetUp == nil {
		return setup, fmt.Errorf("a position of %s can be pasted, but not set up", game.Name)
	}
	if len(r.Cells) != game.Squares() || len(r.Hands) > len(setup.Hands) || r.Side > games.Second {
		return setup, fmt.Errorf("a board has %d cells, two hands at most, and side 0 or 1 to move", game.Squares())
	}
	var pieces []games.Piece
	for _, cell := range r.Cells {
		piece := games.Piece(cell)
		kind := piece.Kind()
		known := kind > 0 && int(kind) < len(game.Kinds) && cell == int(games.NewPiece(piece.Side(), kind))
		if cell != 0 && !known {
			return setup, fmt.Errorf("%d is no piece of %s", cell, game.Name)
		}
		pieces = append(pieces, piece)
	}
	setup.Rows = slices.Collect(slices.Chunk(pieces, game.Files))
	for side, hand := range r.Hands {
		if len(hand) != len(game.Kinds) || hand[0] != 0 || slices.Min(hand) < 0 || slices.Max(hand) > mostHeld {
			return setup, errors.New("a hand has a count for each kind of piece")
		}
		copy(setup.Hands[side][:], hand)
	}
	return setup, nil
}
