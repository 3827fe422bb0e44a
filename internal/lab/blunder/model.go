package blunder

import (
	"embed"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/nn"
)

// kind marks a model among files of weights. The version changes with the meaning
// of any feature.
const kind, version = "blunder", 1

//go:embed models
var shipped embed.FS

// Shipped returns the file of the model that comes with a game, or nil.
func Shipped(game *games.Game) []byte {
	data, _ := shipped.ReadFile("models/" + game.Name + ".weights")
	return data
}

// description is all of a model's file but the choice model's matrices.
type description struct {
	Game      string  `json:"game"`
	Version   int     `json:"version"`
	Scout     Scout   `json:"scout"`
	Drop      float64 `json:"drop"`
	ErrorRate float64 `json:"error_rate"`
	// Regressions holds the one without an engine's scores, then the one with them.
	Regressions [2]storedRegression `json:"regressions"`
}

type storedRegression struct {
	Intercept float64      `json:"intercept"`
	Terms     []storedTerm `json:"terms"`
}

type storedTerm struct {
	Feature string    `json:"feature"`
	Knots   []float32 `json:"knots"`
	Heights []float32 `json:"heights"`
}

func store(a *additive) storedRegression {
	r, all := storedRegression{Intercept: a.intercept}, features()
	for _, t := range a.terms {
		stored := storedTerm{Feature: all[t.column].name, Knots: t.knots}
		for _, height := range t.heights {
			stored.Heights = append(stored.Heights, float32(height))
		}
		r.Terms = append(r.Terms, stored)
	}
	return r
}

func (r storedRegression) restore(all []feature) (additive, error) {
	a := additive{intercept: r.Intercept}
	if len(r.Terms) == 0 || math.Abs(r.Intercept) > 100 {
		return a, errors.New("the model is damaged")
	}
	for _, stored := range r.Terms {
		column := slices.IndexFunc(all, func(f feature) bool { return f.name == stored.Feature })
		if column < 0 || len(stored.Knots) == 0 || len(stored.Knots) != len(stored.Heights) ||
			!slices.IsSorted(stored.Knots) {
			return a, fmt.Errorf("the model's feature %q is unknown or damaged", stored.Feature)
		}
		t := term{scale: scale{column, stored.Knots}}
		for _, height := range stored.Heights {
			t.heights = append(t.heights, float64(height))
		}
		a.terms = append(a.terms, t)
	}
	return a, nil
}

func marshal(game *games.Game, r Result, saved [2]*additive, choice committee) ([]byte, error) {
	d := description{
		game.Name, version, r.Scout, r.Drop, r.ErrorRate, [2]storedRegression{store(saved[0]), store(saved[1])},
	}
	return nn.Marshal(kind, d, choice.params(), nn.Exact)
}

// Model gives the risk of an error. Threads may share it.
type Model struct {
	// Drop is the loss of win percentage that it calls an error, and ErrorRate the
	// share of moves that were errors in its games.
	Drop, ErrorRate float64

	game        *games.Game
	scout       Scout
	features    []feature
	regressions [2]additive
	weights     nn.File
}

// Load reads a model's file.
func Load(game *games.Game, data []byte) (*Model, error) {
	var d description
	weights, err := nn.Unmarshal(data, kind, &d)
	switch {
	case err != nil:
		return nil, err
	case d.Game != game.Name:
		return nil, fmt.Errorf("the model is for %q, but the game is %s", d.Game, game.Name)
	case min(d.Scout.Further, d.Scout.Pawn) < 0 || d.Scout.Further > mostScoutDepth-rootDepth:
		return nil, errors.New("the model is damaged")
	case d.Version != version:
		return nil, fmt.Errorf("the model's features have version %d, and this build's have %d: train it again",
			d.Version, version)
	}
	m := &Model{
		Drop: d.Drop, ErrorRate: d.ErrorRate, game: game, scout: d.Scout, features: features(), weights: weights,
	}
	for i, stored := range d.Regressions {
		if m.regressions[i], err = stored.restore(m.features); err != nil {
			return nil, err
		}
	}
	if err := Supports(game); err != nil {
		return nil, err
	}
	_, err = m.newAssessor()
	return m, err
}
