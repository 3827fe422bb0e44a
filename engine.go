package sentei

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

// The files that only the run of an outside engine has.
const (
	orderKitFile   = "order.kit"
	untunedFile    = "untuned.sentei"
	untunedKitFile = "untuned.kit"
	kitFile        = "model.kit"
	tuningFile     = "tuning.txt"
	finalDir       = "match"
)

// An outside engine's budget is spent in these percentages. The final match gets what is left.
const (
	orderingShare = 18
	pruningShare  = 7
	timingShare   = 2
	// trainingShare is about what the trainings take.
	trainingShare = 5
	// tuningShare is of the time that then remains, unless the final match has a set length.
	tuningShare = 55
)

// EngineResult is what a run adds for an outside engine.
type EngineResult struct {
	Name string `json:"name"`
	// Kit is the path of the model as the engine loads it, or compiles it in.
	Kit string `json:"kit"`
	// Ordering measures the move ordering on held-out games.
	Ordering *learn.Ordering `json:"ordering"`
	// Gain means that the final match showed the model to be stronger. Answer says so, or not, in words.
	Gain   bool   `json:"gain"`
	Answer string `json:"answer"`
}

// engineRun is a Run for an engine that has the kit.
type engineRun struct {
	*run
	engineState
}

// engineState is the journal's record, beside the time. Each one replaces the last.
type engineState struct {
	Collections [2]collection   `json:"collections"`
	Ordering    *learn.Ordering `json:"ordering,omitempty"`
	// TrainTime is that of the last training.
	TrainTime time.Duration `json:"train_time"`
	// TuneUntil is when the tuning ends, unless the final match has a set length.
	TunePairs int           `json:"tune_pairs"`
	TuneUntil time.Duration `json:"tune_until"`
	// These are the paces of the last collection, the tuning, and the timing of the final match.
	Pace      pace `json:"pace"`
	TunePace  pace `json:"tune_pace"`
	MatchPace pace `json:"match_pace"`
	// MatchTime is that of the final match.
	MatchTime time.Duration `json:"match_time"`
	Model     *trained      `json:"model,omitempty"`
}

func (r *run) runEngine(ctx context.Context) (result Result, err error) {
	var release func()
	if r.held, release, err = r.Engine.Snapshot(); err != nil {
		return result, err
	}
	defer release()
	if err := hasKit(ctx, r.game, r.held); err != nil {
		return result, err
	}
	e := &engineRun{run: r}
	if err := r.open(ctx, func(record []byte) error { return json.Unmarshal(record, &e.engineState) }); err != nil {
		return result, err
	}
	defer func() {
		begun := e.Collections[0].Bytes > 0
		if begun {
			err = errors.Join(err, e.record())
		}
		err = errors.Join(err, r.close(begun))
	}()
	if err := e.prepare(ctx); err != nil {
		return result, err
	}
	r.trained = e.Model
	result = r.result()
	result.Preset = string(pruning.KitKind)
	result.Engine = &EngineResult{Name: r.held.Name, Kit: r.path(kitFile), Ordering: e.Ordering}
	if err := e.prove(ctx, &result); err != nil {
		return result, fmt.Errorf("play the final match: %w", e.wayOn(err, finalDir))
	}
	return result, r.writeResult(result)
}

// wayOn adds advice to the error of a stage that would fail alike at every try.
func (e *engineRun) wayOn(err error, dir string) error {
	if _, changed := errors.AsType[*journal.MismatchError](err); !changed && !errors.Is(err, selfplay.ErrForfeits) {
		return err
	}
	return fmt.Errorf("%w; to play these games afresh and keep what was learned, move %s away", err, e.path(dir))
}

func (e *engineRun) record() error {
	return errors.Join(e.journal.Append(e.engineState), e.recordTime())
}

// withModel returns the engine with one of the run's models, or with none if the name is empty.
func (e *engineRun) withModel(name string) selfplay.PlayerSpec {
	player := e.held
	if player.Limits = (selfplay.Limits{}); name == "" {
		return withKit(player, "")
	}
	player = withKit(player, e.path(name))
	player.Name += "+model"
	return player
}

// games returns the options that the games of a stage share. Each stage generates its own openings.
func (e *engineRun) games(stage uint64) selfplay.MatchOptions {
	o := e.Games
	o.Limits, o.Pairs = cmp.Or(e.TuneLimits, e.matchLimits()), 0
	o.Openings, o.OpeningPlies, o.OpeningStart, o.OpeningsInOrder = nil, 0, 0, false
	o.Seed, o.Jobs, o.Workers, o.Warn = e.Seed^stage<<32, e.Jobs, e.Workers, e.Warn
	return o
}

func (e *engineRun) matchLimits() selfplay.Limits {
	return cmp.Or(e.held.Limits, e.Games.Limits, defaultEngineLimits())
}

// finalGames returns the options of the final match.
func (e *engineRun) finalGames() selfplay.MatchOptions {
	o, given := e.games(0), e.Games
	o.Limits, o.Pairs, o.Openings = e.matchLimits(), given.Pairs, given.Openings
	o.OpeningPlies, o.OpeningStart, o.OpeningsInOrder = given.OpeningPlies, given.OpeningStart, given.OpeningsInOrder
	return o
}

// prepare runs those of the stages before the final match whose output is missing.
func (e *engineRun) prepare(ctx context.Context) error {
	if err := e.attach(ctx); err != nil {
		return err
	}
	if e.Model != nil && e.Model.Hash != "" {
		if hash, err := journal.HashFile(e.path(modelFile)); err == nil && hash != e.Model.Hash {
			return fmt.Errorf("%s is not the model that this run trained; move it away", e.path(modelFile))
		} else if err == nil {
			_, err = e.pack(modelFile, kitFile)
			return err
		}
	}
	if err := e.checkOpenings(ctx); err != nil {
		return err
	}
	if err := e.timeMatch(ctx); err != nil {
		return err
	}
	if e.Ordering == nil || !exists(e.path(orderFile)) {
		report, err := e.learn(ctx, 0, nil, orderFile)
		if err != nil {
			return err
		}
		e.Ordering = report.Ordering
	}
	order, err := e.pack(orderFile, orderKitFile)
	if err != nil {
		return err
	}
	if e.Model == nil || !exists(e.path(untunedFile)) {
		report, err := e.learn(ctx, 1, order, untunedFile)
		if err != nil {
			return err
		}
		e.Model = &trained{Report: report, Curves: report.Curves}
	}
	model, err := e.pack(untunedFile, untunedKitFile)
	if err != nil {
		return err
	}
	if err := e.tune(ctx, model); err != nil {
		return fmt.Errorf("tune the thresholds: %w", e.wayOn(err, calibrationDir))
	}
	if err := e.remeasure(ctx, model, order); err != nil {
		return err
	}
	if _, err := e.pack(modelFile, kitFile); err != nil {
		return err
	}
	return e.record()
}

// pack reads a model, and writes it for the kit.
func (e *engineRun) pack(name, kitName string) (*pruning.Model, error) {
	data, err := os.ReadFile(e.path(name))
	if err != nil {
		return nil, err
	}
	model, err := pruning.ReadModel(data)
	if err == nil {
		err = writeForKit(model, e.path(kitName))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.path(name), err)
	}
	return model, e.record()
}

// prove plays for as long as was settled before the first game.
func (e *engineRun) prove(ctx context.Context, result *Result) error {
	o := e.finalGames()
	if e.MatchTime == 0 && o.Pairs == 0 {
		// The pairs that have begun when a match's time is up are still finished, and the report follows.
		e.MatchTime = max(e.left(aimedShare)-e.matchPace().Pair/2, time.Millisecond)
		if err := e.record(); err != nil {
			return err
		}
	}
	o.Budget = e.MatchTime
	match, err := e.against(ctx, o)
	if match.Pairing != nil && match.Games > 0 {
		result.Matches = append(result.Matches, match)
		result.Engine.Gain, result.Engine.Answer = answer(match)
		result.Engine.Answer += heldApart(e.held.Options)
	}
	return err
}

// against plays the engine with a model against itself without one.
func (e *engineRun) against(ctx context.Context, o selfplay.MatchOptions) (Match, error) {
	var status string
	o.Players, o.Dir = []selfplay.PlayerSpec{e.withModel(kitFile), e.withModel("")}, e.path(finalDir)
	o.Standing = func(so selfplay.MatchResult) { status = "Elo " + so.EloText() }
	o.Progress = e.progress("the final match", "pairs", &status)
	result, err := selfplay.Match(ctx, e.game, o)
	match := Match{Equal: "time", Dir: o.Dir, Pairing: result.Pairing}
	if o.Limits.Nodes > 0 {
		match.Equal = "nodes"
	} else if o.Limits.Depth > 0 {
		match.Equal = "depth"
	}
	return match, err
}

// answer says whether the final match shows a gain, and puts that in words.
func answer(m Match) (gain bool, text string) {
	figures := fmt.Sprintf("%s Elo in %d games at %s", m.EloText(), m.Games, m.Players[0].Limits)
	switch {
	case m.Forfeited || m.Unfair != "":
		return false, m.Conclusion()
	case m.Equal != "time":
		return false, fmt.Sprintf("No answer: the model scores %s, but only equal time charges for its work.", figures)
	case m.Leader() > 0:
		return true, fmt.Sprintf("A gain at this time control: the model makes the engine stronger, by %s. "+
			"It may lose in longer games, so play a match at the time that matters to you.", figures)
	case m.Leader() < 0:
		return false, fmt.Sprintf("No gain: the model makes the engine weaker, at %s; %s.", figures, tryKitCheck)
	}
	return false, fmt.Sprintf("No gain was shown: %s is within noise. "+
		"A longer match, with the model against without, narrows the interval.", figures)
}

// heldApart names the user's options that moved the model's numbers in the games. A release needs them too.
func heldApart(options []selfplay.Setting) string {
	var set []string
	for _, s := range options {
		if kit.IsNumber(s.Key) {
			set = append(set, s.Key+"="+s.Value)
		}
	}
	if len(set) == 0 {
		return ""
	}
	return " It played with " + strings.Join(set, " and ") + ", which the model's file does not hold."
}

// withKit returns an engine with the model at a path, or with none, and with more options.
func withKit(engine selfplay.PlayerSpec, model string, options ...selfplay.Setting) selfplay.PlayerSpec {
	if absolute, err := filepath.Abs(model); model == "" {
		model = pruning.NoKitModel
	} else if err == nil {
		model = absolute
	}
	options = append([]selfplay.Setting{{Key: kit.ModelOption, Value: model}}, options...)
	own := slices.DeleteFunc(slices.Clone(engine.Options), func(old selfplay.Setting) bool {
		return slices.ContainsFunc(options, func(s selfplay.Setting) bool { return strings.EqualFold(s.Key, old.Key) })
	})
	engine.Options = append(own, options...)
	return engine
}
