package web

import (
	"context"
	"fmt"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/blunder"
)

type riskRequest struct {
	gameRequest
	// Rating is the mover's and the opponent's. Zero takes the record's, or a default.
	Rating int `json:"rating"`
}

// riskView is empty for a game that has no model of human error.
type riskView struct {
	// Risk is nil once the game is over.
	Risk *analysis.Risk `json:"risk"`
	// Drop is the loss of win percentage that counts as an error, and Usual the mean risk.
	Drop  float64 `json:"drop"`
	Usual float64 `json:"usual"`
}

func (s *Server) risk(ctx context.Context, r riskRequest) (riskView, error) {
	if r.Rating < 0 || r.Rating > blunder.MostRating {
		return riskView{}, fmt.Errorf("a rating must be from 0 to %d", blunder.MostRating)
	}
	game, record, err := s.load(r.gameRequest)
	if err != nil {
		return riskView{}, err
	}
	data := blunder.Shipped(game)
	if data == nil {
		return riskView{}, nil
	}
	// Its searches take under a second, and must never keep the opponent from its turn.
	if err := s.readers.take(ctx); err != nil {
		return riskView{}, err
	}
	defer s.readers.free()
	model, err := blunder.Load(game, data)
	if err != nil {
		return riskView{}, err
	}
	view := riskView{Drop: model.Drop, Usual: model.ErrorRate}
	if record.Outcome.Result == games.Undecided {
		view.Risk, err = model.Next(ctx, record, r.Rating)
	}
	return view, err
}
