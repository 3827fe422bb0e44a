package web

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

const (
	mostLines = 8
	// analysisSearches is how many times longer than any other search an analysis may take.
	analysisSearches = 6
)

type analyzeRequest struct {
	gameRequest
	// Player is the ID of an opponent that uses the pruning search.
	Player string `json:"player"`
	// Lines is the number of best lines, and zero means one. Zero Seconds means as long as is allowed.
	Lines   int `json:"lines"`
	Seconds int `json:"seconds"`
}

// deepening is an analysis after an iteration.
type deepening struct {
	Depth int        `json:"depth"`
	Nodes uint64     `json:"nodes"`
	Lines []bestLine `json:"lines"`
	// Ordering comes with the first answer alone, which has no lines yet.
	Ordering []rankedMove `json:"ordering"`
	Warnings []string     `json:"warnings"`
}

type bestLine struct {
	// Score is from First's side.
	Score *scoreView `json:"score"`
	Moves []moveView `json:"moves"`
}

type rankedMove struct {
	moveView
	Probability float64 `json:"probability"`
}

func (s *Server) analyze(ctx context.Context, r analyzeRequest, send func(deepening)) error {
	if r.Lines < 0 || r.Lines > mostLines || r.Seconds < 0 {
		return fmt.Errorf("an analysis has 1 to %d lines, and no negative time", mostLines)
	}
	game, record, err := s.loadOpen(r.gameRequest)
	if err != nil {
		return err
	}
	if err := s.searches.take(ctx); err != nil {
		return err
	}
	defer s.searches.free()
	options, err := s.searchOptions(r.Player)
	if err != nil {
		return err
	}
	p := record.Final()
	// Naming the moves gets their lines where the mover could also declare a win.
	limits := search.Limits{Moves: p.Moves(games.All, nil)}
	options.MultiPV = min(max(r.Lines, 1), len(limits.Moves))
	var lines []bestLine
	options.OnInfo = func(info search.Info) {
		lines = append(lines[:info.Rank-1], bestLine{viewScore(info.Score, p.Side()), viewLine(game, p, info.PV)})
		if len(lines) == options.MultiPV {
			send(deepening{Depth: info.Depth, Nodes: info.Nodes, Lines: lines})
		}
	}
	searcher, err := search.New(game, options)
	if err != nil {
		return err
	}
	send(deepening{Ordering: viewOrdering(game, searcher, record), Warnings: searcher.Warnings()})

	longest := (analysisSearches * s.options.SearchTime).Seconds()
	ctx, cancel := context.WithTimeout(ctx, time.Duration(min(cmp.Or(float64(r.Seconds), longest), longest)*1e9))
	defer cancel()
	searcher.Search(ctx, p, limits)
	return nil
}

func viewOrdering(game *games.Game, searcher *search.Searcher, record games.Record) []rankedMove {
	p, ordering := record.Final(), []rankedMove{}
	for _, m := range searcher.RankQuiets(p, record.LastMove()) {
		ordering = append(ordering, rankedMove{viewMove(game, p, m.Move), m.Probability})
	}
	return ordering
}

func viewLine(game *games.Game, p games.Position, line []games.Move) (moves []moveView) {
	p = p.Clone()
	for _, m := range line {
		moves = append(moves, viewMove(game, p, m))
		p.Make(m)
	}
	return moves
}
