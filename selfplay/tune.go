package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats/spsa"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay/internal/tunable"
)

// TuneOptions describes a tuning run. The zero value tunes all that affects the
// default player.
type TuneOptions struct {
	// Player is whose parameters, or engine options, are tuned, and gives their
	// starting values.
	Player PlayerSpec
	// Params selects them. Each element is a name, a prefix up to a dot or a
	// pattern with * and ?, which may be followed by =MIN:MAX, or else a file of
	// OpenBench's, fishtest's or weather-factory's, or several of these with
	// commas. Empty means every active number of a built-in player; an outside
	// engine needs a selection.
	Params []string
	// Pairs is the number of pairs to tune on. Zero means 1500.
	Pairs int
	// Schedule is "auto", the default, which follows from the ranges and Pairs,
	// or "fishtest", which takes c_end and r_end from the parameter lines.
	Schedule string

	// Match says how all games are played: the limits, openings, seed, jobs and
	// so on. Zero Limits means 1000 nodes a move. Its Pairs (zero means 300),
	// Budget, SPRT, Progress and Standing serve only the closing match of tuned
	// against untuned, and its Players and Dir are not read.
	Match MatchOptions
	// SkipMatch leaves the closing match out.
	SkipMatch bool

	// Dir, unless empty, is a folder for the journal, the results and the closing
	// match. A run that it holds is continued; Pairs and Jobs may then differ.
	Dir string
	// Progress, unless nil, counts the tuning pairs.
	Progress func(done, total int)
	// Enough, unless nil, is asked before each pair. Once it is true, the tuning ends with
	// the pairs that have begun, as if Pairs had been their number. It takes turns with Progress.
	Enough func() bool
}

// TuneResult is the result of a tuning run.
type TuneResult struct {
	// Params holds the tuned values by name, and Changes the same in order.
	Params  map[string]float64 `json:"params"`
	Changes []TuneChange       `json:"changes"`
	Pairs   int                `json:"pairs"`
	// Player is the tuned player.
	Player PlayerSpec `json:"-"`
	// Match is from the tuned player's side. It is nil if the match was skipped,
	// or no value has changed.
	Match *MatchResult `json:"match,omitempty"`
	// ConfigFile defines the players "tuned" and "untuned", and PathFile is a CSV
	// of the values over the run. Both are empty without a Dir.
	ConfigFile string `json:"config,omitempty"`
	PathFile   string `json:"path,omitempty"`
	// ParamFiles are copies of the files in Params, with the tuned values in place.
	ParamFiles []string `json:"param_files,omitempty"`
}

// TuneChange is one parameter before and after tuning, and its range.
type TuneChange struct {
	Name    string  `json:"name"`
	Untuned float64 `json:"untuned"`
	Tuned   float64 `json:"tuned"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
}

const (
	defaultTunePairs    = 1500
	defaultClosingPairs = 300
	defaultTuneNodes    = 1000
)

// Tune improves a player's parameters by SPSA: in each pair of games the player
// meets itself, with every parameter shifted one way or the other, and the values
// move towards the winner's. If ctx ends the error is ctx's, and Dir holds every
// finished pair. An error in the closing match comes with the tuned values.
func Tune(ctx context.Context, game *games.Game, options TuneOptions) (result TuneResult, err error) {
	// One snapshot serves both sides and the closing match. The caller gets a player that outlives it.
	var release func()
	if options.Player, release, err = options.Player.Snapshot(); err != nil {
		return result, err
	}
	defer func() {
		release()
		result.Player = result.Player.Live()
	}()
	t, err := newTuner(ctx, game, options)
	if err != nil {
		return result, err
	}
	first := t.match.newJob()
	defer first.Close()
	if err := t.match.checkPlayers(ctx, first.contestants[:1]); err != nil {
		return result, err
	}
	if err := t.choose(first.contestants[0].Player); err != nil {
		return result, invalid.Options(err)
	}
	if t.Dir != "" {
		if err := t.openJournal(); err != nil {
			return result, err
		}
		defer func() { err = errors.Join(err, leaveFolder(t.Dir, t.journal, t.plan(), len(t.outcomes) == 0, err)) }()
		if err := t.plan().Write(t.Dir); err != nil {
			return result, err
		}
	}
	if err := work.Attach(ctx, t.Match.Workers, t.Dir); err != nil {
		return result, err
	}
	if err := t.play(ctx, first); err != nil {
		// The path so far shows whether the run is worth going on with.
		return result, errors.Join(err, t.writePath())
	}
	if first.Close(); t.last < t.Pairs {
		if t.Pairs = t.last; t.Dir != "" {
			if err := t.plan().Write(t.Dir); err != nil {
				return result, err
			}
		}
	}

	result, untuned := t.result()
	if err := t.save(&result, untuned); err != nil {
		return result, err
	}
	if !t.SkipMatch && slices.ContainsFunc(result.Changes, func(c TuneChange) bool { return c.Tuned != c.Untuned }) {
		result.Match, err = t.closingMatch(ctx, result.Player, untuned)
	}
	return result, err
}

func newTuner(ctx context.Context, game *games.Game, o TuneOptions) (*tuner, error) {
	o.Pairs = cmp.Or(o.Pairs, defaultTunePairs)
	schedule := cmp.Or(spsa.Schedule(o.Schedule), spsa.Auto)
	if o.Pairs < 0 || o.Pairs > matchlog.MaxTunePairs {
		return nil, invalid.Options(fmt.Errorf("the number of tuning pairs must be from 1 to %d",
			matchlog.MaxTunePairs))
	}
	if o.Match.Pairs < 0 || o.Match.Pairs > maxPairs {
		return nil, invalid.Options(fmt.Errorf("the number of pairs in the closing match must be at most %d", maxPairs))
	}
	if o.Match.Order != (Order{}) {
		return nil, invalid.Options(errors.New("tuning plays colour-swapped pairs, in no other order"))
	}
	if schedule != spsa.Auto && schedule != spsa.Fishtest {
		return nil, invalid.Options(fmt.Errorf("unknown schedule %q: use %s or %s",
			o.Schedule, spsa.Auto, spsa.Fishtest))
	}
	if o.Match.Handicap != "" {
		return nil, invalid.Options(errors.New("tuning swaps the sides, and so takes no handicap"))
	}
	o.Match.Limits = cmp.Or(o.Match.Limits, Limits{Nodes: defaultTuneNodes})
	if o.Match.Pairs == 0 && o.Match.Budget == 0 && o.Match.SPRT == nil {
		o.Match.Pairs = defaultClosingPairs
	}
	o.Match.Players = []PlayerSpec{o.Player, o.Player}
	m, err := newMatch(ctx, game, o.Match)
	if err != nil {
		return nil, err
	}
	t := &tuner{TuneOptions: o, match: m, schedule: schedule, last: o.Pairs}
	t.turn.L = &t.mutex
	t.holdOutOpenings()
	return t, nil
}

// choose sets the parameters to tune.
func (t *tuner) choose(opened search.Player) (err error) {
	if t.chosen, err = tunable.Select(opened, t.match.Players[0], t.Params); err != nil {
		return err
	}
	if t.schedule == spsa.Auto && t.chosen.HasREnd {
		t.match.Warn("the steps follow from the ranges and the pairs, not from r_end; " +
			"the schedule fishtest follows the lines to the letter")
	}
	return t.chosen.NameFiles(t.Dir)
}

// result also returns the untuned player.
func (t *tuner) result() (TuneResult, PlayerSpec) {
	values := spsa.Estimate(t.chosen.Params, t.schedule, t.match.Seed, t.settled(), nil)
	result := TuneResult{Params: map[string]float64{}, Pairs: t.Pairs, Player: t.playerWith("tuned", values)}
	for i, p := range t.chosen.Params {
		result.Params[p.Name] = values[i]
		result.Changes = append(result.Changes, TuneChange{p.Name, t.chosen.Untuned[i], values[i], p.Min, p.Max})
	}
	return result, t.playerWith("untuned", t.chosen.Untuned)
}

func (t *tuner) playerWith(name string, values []float64) PlayerSpec {
	player := t.Player
	player.Name, player.Options = name, slices.Clone(player.Options)
	if !player.Outside() {
		player.Params = map[string]int{}
		maps.Copy(player.Params, t.Player.Params)
	}
	for i, p := range t.chosen.Params {
		if !player.Outside() {
			player.Params[p.Name] = int(values[i])
		} else if at := player.OptionIndex(p.Name); at >= 0 {
			player.Options[at].Value = spsa.Format(values[i])
		} else {
			player.Options = append(player.Options, Setting{Key: p.Name, Value: spsa.Format(values[i])})
		}
	}
	return player
}
