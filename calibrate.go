package sentei

import (
	"context"
	"fmt"
	"slices"

	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

// Calibration says how a run set its model's thresholds.
type Calibration struct {
	// Games is the number on which the thresholds were tuned.
	Games int `json:"games"`
	// Check is the match of the tuned thresholds against the game's own. It is nil
	// if the tuning changed none.
	Check *selfplay.Pairing `json:"check,omitempty"`
	// Changes says, in words, how the model's thresholds differ from the game's
	// own. There are none unless the tuned ones won the check.
	Changes []string `json:"changes"`
}

type thresholds = [pruning.Decisions]pruning.Threshold

// calibrate tunes the model's thresholds on pairs of games. Agreement with a deeper
// search would be noisier for the same time, and flatters a player that prunes little.
// A short tuning can spoil a good start, so a third of the pairs check its result.
func (r *run) calibrate(
	ctx context.Context, model *pruning.Model, report learn.Report, planned plannedCalibration,
) (thresholds, *Calibration, error) {
	tuned := model.Thresholds
	options := selfplay.TuneOptions{
		Player: r.player(pruning.Learned), Pairs: planned.pairs - planned.pairs/3, Dir: r.path(calibrationDir),
		Progress: r.progress("calibrating the thresholds", "pairs", nil),
		Enough:   func() bool { return r.spent() >= r.share(calibrationUntil) },
		Match: selfplay.MatchOptions{
			Budget: r.share(checkShare), Pairs: planned.pairs / 3,
			Progress: r.progress("checking the thresholds", "pairs", nil),
			Limits:   selfplay.Limits{Nodes: planned.nodes}, Jobs: r.Jobs, Workers: r.Workers, Warn: r.Warn,
			// The run's own seed would give the check the openings of the run's matches.
			Seed: ^r.Seed,
			// Ending games early buys more of them.
			Adjudication: selfplay.Adjudication{ResignMoves: 2, DrawAfter: 50, DrawScore: 20, DrawMoves: 6},
		},
	}
	options.Player.Model, options.Player.HashMB = model, 1
	numbers := map[string]*int{}
	for _, d := range model.Kind.Decisions() {
		fitted := slices.ContainsFunc(report.Decisions, func(r learn.DecisionReport) bool {
			return r.Fitted && r.Decision == d.String()
		})
		// Leaving moves ungenerated saves mostly time, which a node limit cannot see.
		if fitted && d != pruning.Generate && !pruning.SwitchedOff(r.game, model.Kind, d) {
			base, slope := fmt.Sprintf("%s.%s.base", model.Kind, d), fmt.Sprintf("%s.%s.slope", model.Kind, d)
			numbers[base], numbers[slope] = &tuned[d].Base, &tuned[d].Slope
			options.Params = append(options.Params, base, slope)
		}
	}
	if len(numbers) == 0 {
		return tuned, nil, nil
	}
	result, err := selfplay.Tune(ctx, r.game, options)
	if err != nil {
		return tuned, nil, err
	}
	played := result.Pairs
	if result.Match != nil {
		played += result.Match.Games / 2
	}
	if result.Pairs < options.Pairs || result.Match != nil && played < planned.pairs {
		r.warnOfCut(fmt.Sprintf("%d of %d pairs of calibration", played, planned.pairs))
	}
	if result.Pairs == 0 {
		return tuned, nil, nil
	}
	calibration := &Calibration{Games: 2 * result.Pairs, Changes: []string{}}
	if result.Match != nil {
		calibration.Check = result.Match.Pairing
	}
	if calibration.Check == nil || calibration.Check.Leader() <= 0 {
		return tuned, calibration, nil
	}
	for _, change := range result.Changes {
		if *numbers[change.Name] = int(change.Tuned); change.Tuned != change.Untuned {
			words := fmt.Sprintf("%s %+.0f", change.Name, change.Tuned-change.Untuned)
			calibration.Changes = append(calibration.Changes, words)
		}
	}
	return tuned, calibration, nil
}
