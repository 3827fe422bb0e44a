package blunder

import (
	"embed"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/nn"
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
	Game      string       `json:"game"`
	Version   int          `json:"version"`
	Scout     Scout        `json:"scout"`
	Drop      float64      `json:"drop"`
	ErrorRate float64      `json:"error_rate"`
	Intercept float64      `json:"intercept"`
	Terms     []storedTerm `json:"terms"`
}

type storedTerm struct {
	Feature string    `json:"feature"`
	Knots   []float32 `json:"knots"`
	Heights []float32 `json:"heights"`
}

func marshal(game *games.Game, r Result, a *additive, choice *chooser) ([]byte, error) {
	d, all := description{game.Name, version, r.Scout, r.Drop, r.ErrorRate, a.intercept, nil}, features()
	for _, t := range a.terms {
		stored := storedTerm{Feature: all[t.column].name, Knots: t.knots}
		for _, height := range t.heights {
			stored.Heights = append(stored.Heights, float32(height))
		}
		d.Terms = append(d.Terms, stored)
	}
	return nn.Marshal(kind, d, choice.layers.Params(), nn.Exact)
}

// Model gives the risk of an error. Threads may share it.
type Model struct {
	// Drop is the loss of win percentage that it calls an error, and ErrorRate the
	// share of moves that were errors in its games.
	Drop, ErrorRate float64

	game     *games.Game
	scout    Scout
	features []feature
	additive additive
	weights  nn.File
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
	case d.Version != version:
		return nil, fmt.Errorf("the model's features have version %d, and this build's have %d: train it again", d.Version, version)
	}
	m := &Model{d.Drop, d.ErrorRate, game, d.Scout, features(), additive{intercept: d.Intercept}, weights}
	for _, stored := range d.Terms {
		column := slices.IndexFunc(m.features, func(f feature) bool { return f.name == stored.Feature })
		if column < 0 || len(stored.Knots) == 0 || len(stored.Knots) != len(stored.Heights) || !slices.IsSorted(stored.Knots) {
			return nil, fmt.Errorf("the model's feature %q is unknown or damaged", stored.Feature)
		}
		t := term{scale: scale{column, stored.Knots}}
		for _, height := range stored.Heights {
			t.heights = append(t.heights, float64(height))
		}
		m.additive.terms = append(m.additive.terms, t)
	}
	if len(d.Terms) == 0 || math.Abs(d.Intercept) > 100 {
		return nil, errors.New("the model is damaged")
	}
	if err := Supports(game); err != nil {
		return nil, err
	}
	_, err = m.newAssessor()
	return m, err
}
