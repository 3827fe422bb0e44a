// Package algorithms searches one position by minimax, by negamax, by alpha-beta
// and with each refinement in turn, to show what each saves.
package algorithms

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
)

// The defaults of Options.
const (
	DefaultDepth     = 6
	DefaultMostNodes = 2_000_000
)

// Options adjusts Compare. The zero value works.
type Options struct {
	// Depth is the last depth.
	Depth int
	// MostNodes ends a method's row at the first depth that needs more.
	MostNodes uint64
	// Evaluator names one of the game's evaluators, by default the first.
	Evaluator string
	// Progress, unless nil, is told how many methods are done.
	Progress func(done, total int)
}

// Result has a row for each method.
type Result struct {
	Game     string `json:"game"`
	Position string `json:"position"`
	Depth    int    `json:"depth"`
	Methods  []Row  `json:"methods"`
}

// Row is one method's searches, from depth 1 on.
type Row struct {
	Name string `json:"name"`
	// Exact marks a method that must return the score of minimax.
	Exact  bool   `json:"exact"`
	Depths []Cell `json:"depths"`
}

// Cell is one search. Seconds are of processor time, and Nodes counts moves made.
type Cell struct {
	Depth   int         `json:"depth"`
	Move    string      `json:"move"`
	Score   games.Score `json:"score"`
	Nodes   uint64      `json:"nodes"`
	Seconds float64     `json:"seconds"`
}

// Compare searches p by every method to every depth, each time from scratch.
func Compare(ctx context.Context, game *games.Game, p games.Position, o Options) (*Result, error) {
	if declarer, ok := p.(games.Declarer); p.Outcome().Result != games.Undecided || ok && declarer.CanDeclare() {
		return nil, errors.New("the game is decided in this position, so there is nothing to search")
	}
	evaluation, err := game.Evaluation(o.Evaluator)
	if err != nil {
		return nil, err
	}
	all, err := methods(game, evaluation)
	if err != nil {
		return nil, err
	}
	result := &Result{Game: game.Name, Position: p.String(), Depth: cmp.Or(o.Depth, DefaultDepth)}
	most := cmp.Or(o.MostNodes, DefaultMostNodes)
	for i, m := range all {
		if o.Progress != nil {
			o.Progress(i, len(all))
		}
		row := Row{m.name, m.exact, []Cell{}}
		for depth := 1; depth <= result.Depth; depth++ {
			found, err := m.search(ctx, p, depth, most)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", m.name, err)
			}
			if found.Nodes > most {
				break
			}
			row.Depths = append(row.Depths, Cell{
				depth, analysis.Notate(p, found.Move), found.Score, found.Nodes, found.Elapsed.Seconds(),
			})
		}
		result.Methods = append(result.Methods, row)
	}
	return result, nil
}

// Check returns an error if two exact methods differ on a score.
func (r *Result) Check() error {
	first := map[int]Row{}
	for _, row := range r.Methods {
		for i, cell := range row.Depths {
			if other, found := first[i]; row.Exact && !found {
				first[i] = row
			} else if row.Exact && other.Depths[i].Score != cell.Score {
				return fmt.Errorf("the exact methods differ at depth %d: %q scores %d, and %q scores %d",
					cell.Depth, other.Name, other.Depths[i].Score, row.Name, cell.Score)
			}
		}
	}
	return nil
}
