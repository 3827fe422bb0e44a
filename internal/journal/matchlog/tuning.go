package matchlog

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/stats/spsa"
)

// MaxTunePairs bounds the results that are kept in memory.
const MaxTunePairs = 10_000_000

// TuneEntry is a finished tuning pair, as the journal stores it. The values that
// played follow from the header and the earlier entries.
type TuneEntry struct {
	Pair int `json:"pair"`
	// Budget is the run's length when the pair was played, which set its step.
	Budget int `json:"budget"`
	// Points is the plus side's half-points.
	Points int `json:"points"`
	// Forfeits is how many of the two games were lost by forfeit.
	Forfeits int `json:"forfeits,omitempty"`
}

// ParseTuneEntry reads a record of a tuning run's journal.
func ParseTuneEntry(data []byte) (e TuneEntry, err error) {
	if json.Unmarshal(data, &e) != nil || e.Pair < 0 || e.Pair >= e.Budget || e.Budget > MaxTunePairs || e.Points < 0 ||
		e.Points > 4 {
		return e, errors.New("it is not a tuning pair")
	}
	return e, nil
}

// Outcome returns the pair as the optimizer takes it.
func (e TuneEntry) Outcome() spsa.Outcome {
	return spsa.Outcome{Budget: e.Budget, Result: e.Points - 2}
}

const paramPrefix = "params "

// AddParam adds a tuned parameter to a header.
func AddParam(h *journal.Header, p spsa.Param) {
	text := fmt.Sprintf("%g in %g:%g", p.Start, p.Min, p.Max)
	if p.Real {
		text += ", float"
	}
	if p.CEnd > 0 || p.REnd > 0 {
		text += fmt.Sprintf(", c_end %g, r_end %g", p.CEnd, p.REnd)
	}
	h.Add(paramPrefix+p.Name, text)
}

// Params returns what AddParam has added.
func Params(h journal.Header) (params []spsa.Param, err error) {
	for _, setting := range h.Settings {
		name, ok := strings.CutPrefix(setting.Name, paramPrefix)
		if !ok {
			continue
		}
		p := spsa.Param{Name: name, Real: strings.Contains(setting.Value, ", float")}
		_, err := fmt.Sscanf(setting.Value, "%g in %g:%g", &p.Start, &p.Min, &p.Max)
		if _, ends, given := strings.Cut(setting.Value, ", c_end "); given && err == nil {
			_, err = fmt.Sscanf(ends, "%g, r_end %g", &p.CEnd, &p.REnd)
		}
		if err != nil {
			return nil, fmt.Errorf("its parameter %s: %w", name, err)
		}
		params = append(params, p)
	}
	return params, nil
}
