// Package sentei learns which moves an alpha-beta search may skip, and proves
// the result in self-play.
//
// [Run] is the whole experiment. Its stages are selfplay.Collect,
// learn.TrainPruning and selfplay.Match, each of which also works alone.
package sentei

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

// The files in a run's folder, beside its journal and its matches' folders.
const (
	orderSamplesFile = "order.samples"
	orderFile        = "order.sentei"
	samplesFile      = "decisions.samples"
	modelFile        = "model.sentei"
	calibrationDir   = "calibration"
	resultFile       = "result.json"
)

// resultVersion is the version of the format of resultFile.
const resultVersion = 1

// Result is what a run found.
type Result struct {
	Game   string `json:"game"`
	Preset string `json:"preset"`
	// Dir is the run's folder, and Model the path of the model in it.
	Dir   string `json:"dir"`
	Model string `json:"model"`
	// Positions is the number of positions that the pruning samples come from.
	Positions int `json:"positions"`
	// Thresholds are the model's, and Calibration says how they were found.
	Thresholds  [pruning.Decisions]pruning.Threshold `json:"thresholds"`
	Calibration *Calibration                         `json:"calibration,omitempty"`
	// Report describes the samples, and the model on held-out games.
	learn.Report
	// Matches holds the model's matches, from its side.
	Matches []Match `json:"matches"`
	// Engine is set for an outside engine.
	Engine *EngineResult `json:"engine,omitempty"`
}

// Match is one of a run's matches.
type Match struct {
	// Equal is what both players had the same of: "time" or "nodes".
	Equal string `json:"equal"`
	// Dir is the match's folder, which holds its games.
	Dir string `json:"dir"`
	*selfplay.Pairing
}

// Run learns a move ordering, then a pruning model under that ordering, calibrates
// its thresholds, and plays it against the presets without a model. It keeps each
// stage's output in a folder, and the same call goes on from there after an
// interruption. An outside engine plays against itself without the model instead.
//
// Once there is a model, an error comes with the result so far. One that lies in
// the options wraps selfplay.ErrOptions.
func Run(ctx context.Context, game *games.Game, options Options) (Result, error) {
	r := newRun(game, options)
	if r.outside() {
		return r.runEngine(ctx)
	}
	return r.follow(ctx, planFor(r.Preset, r.Budget))
}

// follow is Run for the built-in search.
func (r *run) follow(ctx context.Context, plan plan) (result Result, err error) {
	if err := r.open(ctx, r.replay); err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, r.close(r.trained != nil)) }()
	if err := r.attach(ctx); err != nil {
		return Result{}, err
	}

	if err := r.prepareModel(ctx, plan); err != nil {
		return Result{}, err
	}
	result = r.result()
	for i, planned := range plan.matches {
		if planned.budget, err = r.matchTime(plan, i); err != nil {
			return result, err
		}
		match, err := r.play(ctx, planned)
		if err == nil || match.Pairing != nil && match.Games > 0 {
			result.Matches = append(result.Matches, match)
		}
		if err != nil {
			return result, fmt.Errorf("play against %s: %w", planned.opponent, err)
		}
	}
	return result, r.writeResult(result)
}

// matchTimes is the journal's record of how long the matches that have begun are to last.
type matchTimes struct {
	Times []time.Duration `json:"match_times"`
}

// matchTime settles that for the plan's match i: its share of the time that is left.
func (r *run) matchTime(p plan, i int) (time.Duration, error) {
	if i < len(r.matches.Times) {
		return r.matches.Times[i], nil
	}
	r.matches.Times = append(r.matches.Times, p.shareOf(i, r.left(aimedShare)))
	return r.matches.Times[i], r.journal.Append(r.matches)
}

func (r *run) replay(record []byte) error {
	model := new(trained)
	err := cmp.Or(json.Unmarshal(record, model), json.Unmarshal(record, &r.matches))
	if model.Hash != "" {
		r.trained = model
	}
	return err
}

func (r *run) attach(ctx context.Context) error { return work.Attach(ctx, r.Workers, r.Dir) }

// result describes the model, which has played no match yet.
func (r *run) result() Result {
	result := Result{
		Game: r.game.Name, Preset: r.Preset, Dir: r.Dir, Model: r.path(modelFile), Positions: r.trained.Positions,
		Thresholds: r.trained.Thresholds, Calibration: r.trained.Calibration, Report: r.trained.Report,
	}
	result.Curves = r.trained.Curves
	if c := result.Calibration; c != nil && c.Check != nil {
		c.Check.Estimate() // Only its counts are relied on to be stored.
	}
	return result
}

func (r *run) writeResult(result Result) error {
	data, err := json.MarshalIndent(struct {
		Version int `json:"version"`
		Result
	}{resultVersion, result}, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(r.path(resultFile), append(data, '\n'))
}

// run is a Run in progress.
type run struct {
	Options
	game    *games.Game
	journal *journal.Journal
	// held is what all players share: the evaluation as it was when the run began.
	held selfplay.PlayerSpec
	// trained is nil until there is a model.
	trained *trained
	matches matchTimes
	stopwatch
}

func newRun(game *games.Game, options Options) *run {
	r := &run{Options: options.withDefaults(), game: game}
	r.began = r.now()
	return r
}

// trained is the journal's record of the model.
type trained struct {
	Hash        string                               `json:"model_hash"`
	Positions   int                                  `json:"positions"`
	Thresholds  [pruning.Decisions]pruning.Threshold `json:"thresholds"`
	Calibration *Calibration                         `json:"calibration,omitempty"`
	Report      learn.Report                         `json:"report"`
	Curves      *learn.Curves                        `json:"curves"`
}

func (r *run) path(name string) string { return filepath.Join(r.Dir, name) }

func (r *run) play(ctx context.Context, planned plannedMatch) (Match, error) {
	candidate := r.player(r.Preset)
	candidate.ModelFile = r.path(modelFile)
	match := Match{Equal: planned.equal(), Dir: r.path(planned.name)}
	var status string
	result, err := selfplay.Match(ctx, r.game, selfplay.MatchOptions{
		Players: []selfplay.PlayerSpec{candidate, r.player(planned.opponent)},
		Limits:  planned.limits, Budget: planned.budget, CPUClock: cpuClock,
		Seed: r.Seed, Jobs: r.Jobs, Workers: r.Workers, Dir: match.Dir, Warn: r.Warn,
		Standing: func(so selfplay.MatchResult) { status = "Elo " + so.EloText() },
		Progress: r.progress(fmt.Sprintf("against %s at %s", planned.opponent, planned.limits), "pairs", &status),
	})
	match.Pairing = result.Pairing
	return match, err
}

func (r *run) player(preset string) selfplay.PlayerSpec {
	player := r.held
	player.Name, player.Preset = preset, preset
	return player
}

// progress returns a stage's callback. Status may be nil.
func (r *run) progress(stage, unit string, status *string) func(done, total int) {
	return func(done, total int) {
		p := Progress{Stage: stage, Unit: unit, Done: done, Total: total, Dir: r.Dir}
		if status != nil {
			p.Status = *status
		}
		r.Progress(p)
		r.tick()
	}
}
