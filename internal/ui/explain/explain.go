// Package explain puts a pruning model's weights and decisions into words.
package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
	"github.com/sentei/sentei/search"
)

// Decision is what a model has learned for one decision.
type Decision struct {
	Name string `json:"decision"`
	// Thresholds holds the probability below which it acts, at each of Depths. An
	// ordering has none.
	Thresholds []float64 `json:"thresholds,omitempty"`
	// Off marks a decision that the game's defaults switch off.
	Off bool `json:"off,omitempty"`
	// Tables starts with the one whose weights lie furthest apart.
	Tables []Table `json:"tables"`
}

// Depths are those at which thresholds are given.
var Depths = [...]int{1, 2, 4, 8}

// Table is a feature's lowest and highest weight.
type Table struct {
	Feature string `json:"feature"`
	Lowest  Entry  `json:"lowest"`
	Highest Entry  `json:"highest"`
}

// Entry is one weight of a table, less the table's mean.
type Entry struct {
	Reading string  `json:"reading"`
	Logit   float64 `json:"logit"`
}

// Model describes each decision of a model, and last the ordering that it holds.
func Model(game *games.Game, model *pruning.Model) (decisions []Decision, err error) {
	layouts, err := model.Layouts()
	if err != nil {
		return nil, err
	}
	for _, d := range model.Kind.Decisions() {
		decision := Decision{Name: string(pruning.OrderingKind)}
		if !model.Kind.Orders() {
			decision.Name, decision.Off = d.String(), pruning.SwitchedOff(game, model.Kind, d)
			for _, depth := range Depths {
				decision.Thresholds = append(decision.Thresholds, pruning.Probability(model.Thresholds[d].At(depth)))
			}
		}
		for feature, layout := range layouts {
			if layout.Informs(d) {
				decision.Tables = append(decision.Tables, table(game, model, feature, layout, d))
			}
		}
		slices.SortStableFunc(decision.Tables, func(a, b Table) int {
			return cmp.Compare(b.Highest.Logit-b.Lowest.Logit, a.Highest.Logit-a.Lowest.Logit)
		})
		decisions = append(decisions, decision)
	}
	held, err := ordering.TablesOf(model)
	if held == nil || held == model {
		return decisions, err
	}
	more, err := Model(game, held)
	return append(decisions, more...), err
}

// mean returns a table's mean logit. Entries are measured from it, since the first
// table also holds the intercept.
func mean(weights [][pruning.Decisions]int16, d pruning.Decision) (logit float64) {
	for _, entry := range weights {
		logit += float64(entry[d]) / pruning.Scale / float64(len(weights))
	}
	return logit
}

func table(game *games.Game, model *pruning.Model, feature int, layout pruning.Layout, d pruning.Decision) Table {
	weights := model.Weights[feature]
	var lowest, highest int
	for i, entry := range weights {
		if entry[d] < weights[lowest][d] {
			lowest = i
		} else if entry[d] > weights[highest][d] {
			highest = i
		}
	}
	entry := func(index int) Entry {
		logit := float64(weights[index][d])/pruning.Scale - mean(weights, d)
		return Entry{model.Term(game, feature, layout, index, ordering.Label).Reading, logit}
	}
	return Table{model.Features[feature].Name, entry(lowest), entry(highest)}
}

// Move is what a model makes of one move.
type Move struct {
	Move string `json:"move"`
	// Action is "search", "skip", or "skip rest" for a move that goes with all the
	// later quiet ones.
	Action string `json:"action"`
	// Matters says that a full search finds the move to raise alpha.
	Matters bool `json:"matters"`
	// Probability is nil in check, and for a model that only orders moves.
	Probability *float64 `json:"probability,omitempty"`
	// Terms starts with the lowest, which argues most for skipping the move. It is
	// empty where there is no probability.
	Terms []Entry `json:"terms"`
}

// Position returns the moves after a line in the order in which the model tries them, at a node
// of that depth whose alpha is gap above the evaluation.
func Position(
	ctx context.Context, game *games.Game, model *pruning.Model, line games.Record, depth int, gap games.Score,
) ([]Move, error) {
	p := line.Final()
	judge, err := search.New(game, search.Options{Model: model})
	if err != nil {
		return nil, err
	}
	referee, err := search.New(game, search.Options{Preset: pruning.None})
	if err != nil {
		return nil, err
	}
	review, err := referee.Review(ctx, p, line.LastMove(), depth, gap, judge)
	var moves []Move
	for _, m := range review.Moves {
		opinion := m.Opinions[0]
		move := Move{Move: p.FormatMove(m.Move), Action: "search", Matters: m.Score > review.Alpha, Terms: []Entry{}}
		if opinion.Wholesale {
			move.Action = "skip rest"
		} else if opinion.Skips {
			move.Action = "skip"
		}
		if e := opinion.Explanation; e != nil {
			move.Probability = &e.Probability
			for _, term := range e.Terms {
				i := slices.IndexFunc(model.Features, func(f pruning.Feature) bool { return f.Name == term.Feature })
				move.Terms = append(move.Terms, Entry{term.Reading, term.Logit - mean(model.Weights[i], e.Decision)})
			}
			slices.SortStableFunc(move.Terms, func(a, b Entry) int { return cmp.Compare(a.Logit, b.Logit) })
		}
		moves = append(moves, move)
	}
	return moves, err
}
