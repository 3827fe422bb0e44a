package export

import (
	"encoding/json"
	"io"

	"github.com/sentei/sentei/pruning"
)

const jsonVersion = 1

type jsonModel struct {
	Version int `json:"version"`
	pruning.Schema
	Scale     int            `json:"scale"`
	Decisions []jsonDecision `json:"decisions"`
}

type jsonDecision struct {
	Name       string      `json:"name"`
	Thresholds []int       `json:"thresholds"`
	Tables     []jsonTable `json:"tables"`
}

type jsonTable struct {
	pruning.Feature
	Weights []int `json:"weights"`
}

func writeJSON(w io.Writer, model *pruning.Model, p *program) error {
	whole := jsonModel{Version: jsonVersion, Schema: model.Schema, Scale: p.Scale}
	for _, d := range p.Decisions {
		next := jsonDecision{Name: d.Name, Thresholds: d.Thresholds}
		for _, t := range d.Tables {
			next.Tables = append(next.Tables, jsonTable{model.Features[t.feature], t.Weights})
		}
		whole.Decisions = append(whole.Decisions, next)
	}
	return json.NewEncoder(w).Encode(whole)
}
