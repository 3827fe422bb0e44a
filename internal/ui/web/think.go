package web

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

const (
	negamax = "negamax"
	// modelPrefix starts the ID of an opponent that is a model in the folder.
	modelPrefix = "model:"
)

// levels holds the limits of each level, from the first.
var levels = [...]search.Limits{
	{Depth: 1}, {Depth: 2}, {Depth: 3}, {Depth: 4}, {Depth: 6},
	{MoveTime: 500 * time.Millisecond}, {MoveTime: 2 * time.Second}, {MoveTime: 8 * time.Second},
}

func describeLevel(limits search.Limits) string {
	if limits.Depth > 0 {
		return fmt.Sprint("depth ", limits.Depth)
	}
	return fmt.Sprint(limits.MoveTime.Seconds(), " s a move")
}

type opponent struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Learned marks an opponent with a pruning model.
	Learned bool `json:"learned"`
	// Analyses marks one that can give several best lines.
	Analyses bool `json:"analyses"`
}

// opponents lists the built-in players that can play the game, strongest first.
func opponents(game *games.Game) (list []opponent) {
	for _, preset := range slices.Backward(search.Presets()) {
		learned := pruning.KindOf(preset) != ""
		if _, shipped := game.Models[preset]; shipped || !learned {
			list = append(list, opponent{preset, preset, learned, true})
		}
	}
	list = append(list, opponent{ID: negamax, Name: "plain negamax"})
	for _, preset := range lab.Presets() {
		if lab.Ready(game, preset) {
			list = append(list, opponent{ID: preset, Name: preset})
		}
	}
	return list
}

// player returns any of the opponents.
func (s *Server) player(game *games.Game, id string) (search.Player, error) {
	if lab.Has(id) {
		return lab.Open(game, search.Options{Preset: id}, nil)
	}
	return s.searcher(game, id)
}

// searcher returns a player that uses the pruning search.
func (s *Server) searcher(game *games.Game, id string) (*search.Searcher, error) {
	options, err := s.searchOptions(id)
	if err != nil {
		return nil, err
	}
	return search.New(game, options)
}

// searchOptions describes such a player. No ID names a program.
func (s *Server) searchOptions(id string) (search.Options, error) {
	if name, ok := strings.CutPrefix(id, modelPrefix); ok {
		model, err := s.readModel(name)
		return search.Options{Name: name, Model: model}, err
	}
	if id == negamax {
		return search.Options{Name: negamax, Preset: pruning.None, Params: search.Exact()}, nil
	}
	return search.Options{Preset: id}, nil
}

type thinkRequest struct {
	gameRequest
	Opponent string `json:"opponent"`
	Level    int    `json:"level"`
}

// thought is a search's answer. Move is empty if the player declares a win.
type thought struct {
	Move    string     `json:"move"`
	Declare bool       `json:"declare"`
	Score   *scoreView `json:"score"`
	Depth   int        `json:"depth"`
	Nodes   uint64     `json:"nodes"`
	Line    []string   `json:"line"`
}

func (s *Server) think(ctx context.Context, r thinkRequest) (thought, error) {
	if r.Level < 1 || r.Level > len(levels) {
		return thought{}, fmt.Errorf("the level must be from 1 to %d", len(levels))
	}
	game, record, err := s.loadOpen(r.gameRequest)
	if err != nil {
		return thought{}, err
	}
	if err := s.searches.take(ctx); err != nil {
		return thought{}, err
	}
	defer s.searches.free()
	p := record.Final()
	player, err := s.player(game, r.Opponent)
	if err != nil {
		return thought{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, s.options.SearchTime)
	defer cancel()
	// The only error is the end of ctx, which comes with the best move so far.
	result, _ := player.Play(ctx,
		search.Turn{Position: p, Start: record.Start, Moves: record.Moves, Limits: levels[r.Level-1]})

	t := thought{Declare: result.Declare, Depth: result.Depth, Nodes: result.Nodes, Line: []string{}}
	if result.Scored {
		t.Score = viewScore(result.Score, p.Side())
	}
	if result.Move != games.NoMove {
		t.Move = p.FormatMove(result.Move)
	}
	for _, m := range result.PV {
		t.Line = append(t.Line, analysis.Notate(p, m))
		p.Make(m)
	}
	return t, nil
}
