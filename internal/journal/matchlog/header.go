package matchlog

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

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

// Experiment returns, by name, the settings under which each player of a match
// played: all that must be equal for two matches to measure the same thing.
func Experiment(h journal.Header) map[string]map[string]string {
	players := map[string]map[string]string{}
	for i := 0; h.Kind == MatchKind && h.Value(PlayerLabel(i)) != ""; i++ {
		settings := map[string]string{}
		for _, s := range h.Settings {
			name, own := strings.CutPrefix(s.Name, PlayerLabel(i)+" ")
			ofSchedule := name == "seed" || name == "gauntlet" || name == "openings-in-order" ||
				name == "opening-start" || name == "reverse" || strings.HasPrefix(name, "sprt")
			if strings.HasSuffix(name, journal.MeasuredSuffix) {
				continue
			}
			if own || !ofSchedule && !strings.HasPrefix(name, "player ") {
				settings[name] = s.Value
			}
		}
		players[h.Value(PlayerLabel(i))] = settings
	}
	return players
}

// FromHeader returns the empty scoreboard of a stored match.
func FromHeader(h journal.Header) (*Scoreboard, error) {
	switch h.Kind {
	case MatchKind:
	case TuneKind:
		return nil, errors.New("it holds a tuning run, not a match; the closing match is in its folder match-N")
	default:
		return nil, fmt.Errorf("its journal is of the kind %q, not a match's", h.Kind)
	}
	var players []Player
	for label := PlayerLabel(0); h.Value(label) != ""; label = PlayerLabel(len(players)) {
		p := Player{Name: h.Value(label), Limits: h.Value(label + " limits"), Commit: h.Value(label + " commit")}
		// Only some players from git have these.
		p.Bench, _ = strconv.ParseUint(h.Value(label+" bench"+journal.MeasuredSuffix), 10, 64)
		p.BenchNPS, _ = strconv.ParseUint(h.Value(label+" bench nps"+journal.MeasuredSuffix), 10, 64)
		players = append(players, p)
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
	l := New(players, h.Value("gauntlet") != "", sprt, openings)
	if repeats, _ := strconv.Atoi(h.Value("opening-repeats")); repeats > 0 {
		l.PlaySingles(repeats)
	}
	return l, nil
}
