package ledger

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/stats"
)

// The kinds of journal.
const (
	MatchKind = "match"
	TuneKind  = "tuning run"
)

// PlayerLabel starts the names of a player's settings in a match's header.
func PlayerLabel(index int) string { return fmt.Sprint("player ", index+1) }

// FromHeader returns the empty ledger of a stored match.
func FromHeader(h journal.Header) (*Ledger, error) {
	switch h.Kind {
	case MatchKind:
	case TuneKind:
		return nil, errors.New("it holds a tuning run, not a match; the closing match is in its folder match-N")
	default:
		return nil, fmt.Errorf("its journal is of the kind %q, not a match's", h.Kind)
	}
	var players []Player
	for label := PlayerLabel(0); h.Value(label) != ""; label = PlayerLabel(len(players)) {
		players = append(players, Player{Name: h.Value(label), Limits: h.Value(label + " limits")})
	}
	if len(players) < 2 {
		return nil, errors.New("its journal names no two players")
	}
	var sprt *stats.SPRT
	if hypotheses := h.Value("sprt"); hypotheses != "" {
		sprt = &stats.SPRT{Model: stats.Model(h.Value("sprt-model"))}
		var errs [3]error
		sprt.Elo0, sprt.Elo1, errs[0] = stats.ParseHypotheses(hypotheses)
		sprt.Alpha, errs[1] = strconv.ParseFloat(h.Value("sprt-alpha"), 64)
		sprt.Beta, errs[2] = strconv.ParseFloat(h.Value("sprt-beta"), 64)
		if err := errors.Join(errs[:]...); err != nil {
			return nil, fmt.Errorf("its SPRT: %w", err)
		}
	}
	openings, _ := strconv.Atoi(h.Value("number of openings")) // It is missing without a book.
	return New(players, h.Value("gauntlet") != "", sprt, openings), nil
}
