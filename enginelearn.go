package sentei

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

// collection is how far an outside engine has come with the samples for its ordering, or for its pruning.
// It plays in rounds, each of which leaves one whole file.
type collection struct {
	Rounds int           `json:"rounds"`
	Bytes  int64         `json:"bytes"`
	Spent  time.Duration `json:"spent"`
	// Audit is the next round's setting of kit.AuditOption.
	Audit int `json:"audit"`
}

// purpose is what samples are collected for.
type purpose struct {
	name, option, model string
	share               int
	// The samples grow with the budget, so that training takes a few percent of it, and at most 1 GB.
	bytesPerSecond, mostBytes int64
}

func purposes() [2]purpose {
	return [2]purpose{
		{"ordering", kit.OrderingSamplesOption, "", orderingShare, 300_000, 200_000_000},
		{"pruning", kit.PruningSamplesOption, orderKitFile, pruningShare, 100_000, 100_000_000},
	}
}

const (
	firstAudit  = 100
	roundsAimed = 8
	// A round gives each job several pairs, since jobs stand idle at its end.
	pairsARound = 8
	// leastBytes can be trained on. A budget that is too small for them is overrun.
	leastBytes = 90_000
)

func (e *engineRun) samplePath(p purpose, round int) string {
	return e.path(filepath.Join(p.name, fmt.Sprintf("%03d.csv", round+1)))
}

// collect audits at the rate that spreads the samples over all of its time, and so over many games.
// The samples are files of this machine, so workers take no part.
func (e *engineRun) collect(ctx context.Context, which int) error {
	p, c := purposes()[which], &e.Collections[which]
	allowed, wanted := e.share(p.share), min(int64(e.Budget.Seconds())*p.bytesPerSecond, p.mostBytes)
	progress := e.progress("collecting for the "+p.name, "seconds", nil)
	partial, err := filepath.Abs(e.path(p.name + ".partial"))
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial) }()
	for c.Spent+2*e.Pace.Pair < allowed && c.Bytes < wanted ||
		c.Bytes < leastBytes && c.Rounds < 2*roundsAimed {
		if c.Rounds == 0 {
			c.Audit = firstAudit
		}
		o, began := e.games(uint64(16+2*c.Rounds+which)), time.Now()
		o.Workers, o.Budget = nil, max(min(max(allowed/roundsAimed, pairsARound*e.Pace.Pair), allowed-c.Spent-e.Pace.Pair), 1)
		if c.Rounds == 0 {
			o.Budget = min(o.Budget, 5*time.Second)
		}
		o.Progress = func(int, int) { progress(int((c.Spent + time.Since(began)).Seconds()), int(allowed.Seconds())) }
		for seed := range 2 {
			o.Players = append(o.Players, e.withModel(p.model, setting(p.option, partial),
				setting(kit.AuditOption, c.Audit), setting(kit.SeedOption, seed)))
		}
		if err := os.WriteFile(partial, nil, 0o644); err != nil {
			return err
		}
		played, err := selfplay.Match(ctx, e.game, o)
		if err != nil {
			return err
		}
		e.Pace = paceOf(played.Pairing, o.Budget)
		info, err := os.Stat(partial)
		path := e.samplePath(p, c.Rounds)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.Rename(partial, path)); err != nil {
			return err
		}
		last := time.Since(began)
		c.Rounds, c.Bytes, c.Spent = c.Rounds+1, c.Bytes+info.Size(), c.Spent+last
		needed := float64(wanted-c.Bytes) / max(allowed-c.Spent, last).Seconds()
		got := float64(max(info.Size(), 1)) / last.Seconds()
		c.Audit = int(min(max(float64(c.Audit)*needed/got, 1), kit.MostAudit))
		if err := e.record(); err != nil {
			return err
		}
	}
	return nil
}

func setting(name string, value any) selfplay.Setting {
	return selfplay.Setting{Key: name, Value: fmt.Sprint(value)}
}

// fit trains on a collection. Order is nil for the ordering itself.
func (e *engineRun) fit(
	ctx context.Context, which int, order *pruning.Model, given *thresholds,
) (*pruning.Model, learn.Report, error) {
	p := purposes()[which]
	var paths []string
	for round := range e.Collections[which].Rounds {
		paths = append(paths, e.samplePath(p, round))
	}
	progress := e.progress("training the "+p.name, "samples", nil)
	progress(0, 0)
	samples, err := kit.Read(ctx, paths)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%w; \"kit check\" looks for mistakes in the engine", err)
	}
	if err != nil {
		return nil, learn.Report{}, err
	}
	return kit.Train(ctx, samples, order, learn.Options{
		Thresholds: given, Curves: given != nil, Seed: e.Seed, Jobs: e.Jobs, Progress: progress,
	})
}

// learn collects, trains, and saves the model under a name.
func (e *engineRun) learn(ctx context.Context, which int, order *pruning.Model, name string) (learn.Report, error) {
	what := purposes()[which].name
	if err := e.collect(ctx, which); err != nil {
		return learn.Report{}, fmt.Errorf("collect for the %s: %w", what, err)
	}
	model, report, err := e.fit(ctx, which, order, nil)
	if err != nil {
		return report, fmt.Errorf("train the %s: %w", what, err)
	}
	_, err = e.save(name, model, report)
	return report, err
}

// remeasure saves the model with its tuned thresholds. The weights come out
// the same, but the report must be of those thresholds.
func (e *engineRun) remeasure(ctx context.Context, tuned, order *pruning.Model) error {
	model, report, err := e.fit(ctx, 1, order, &tuned.Thresholds)
	if err != nil {
		return fmt.Errorf("train for the tuned thresholds: %w", err)
	}
	e.Model.Thresholds, e.Model.Report, e.Model.Curves = model.Thresholds, report, report.Curves
	e.Model.Hash, err = e.save(modelFile, model, learn.Report{})
	return err
}

// leastTuning is the fewest pairs that are more likely to improve six numbers than to spoil them.
const leastTuning = 50

// planTuning plays the untuned model, to see how many pairs this machine and its workers can manage.
func (e *engineRun) planTuning(ctx context.Context) error {
	o := e.games(1)
	o.Budget = e.share(trialShare)
	match, err := e.against(ctx, "timing the games", untunedKitFile, trialDir, o)
	if err != nil {
		return err
	}
	e.Pace = paceOf(match.Pairing, o.Budget)
	if e.TuneLimits == (selfplay.Limits{}) {
		e.MatchPace = e.Pace
	}
	// The machine's speed is best known from the longer of the two timings.
	e.MatchPace.Each = time.Duration(float64(e.Pace.Each) * float64(e.MatchPace.Pair) / float64(e.Pace.Pair))
	left := e.Budget - e.share(1) - e.spent() - e.Pace.Pair
	allowed := max(left, 0) / 100 * tuningShare
	if e.Games.Pairs > 0 {
		allowed = max(left-e.MatchPace.timeFor(e.Games.Pairs), 0)
	}
	e.TunePairs, e.TuneUntil = int(allowed/e.Pace.Each), e.spent()+allowed+e.share(2)
	return e.record()
}

// tune moves the model's thresholds.
func (e *engineRun) tune(ctx context.Context, model *pruning.Model) error {
	if e.TuneUntil == 0 {
		if err := e.planTuning(ctx); err != nil {
			return err
		}
	}
	if e.TunePairs < leastTuning {
		e.Warn(fmt.Sprintf("the budget has room for only %d pairs of tuning, so the thresholds stay untuned",
			e.TunePairs))
		return nil
	}
	o := selfplay.TuneOptions{
		Player: e.withModel(untunedKitFile), Pairs: e.TunePairs, Dir: e.path(calibrationDir),
		Match: e.games(2), SkipMatch: true,
	}
	numbers := map[string]*int{}
	for _, d := range model.Kind.Decisions() {
		base, slope := kit.ThresholdOptions(d)
		numbers[base], numbers[slope] = &model.Thresholds[d].Base, &model.Thresholds[d].Slope
		o.Params = append(o.Params, base, slope)
	}
	// A tuning that falls behind ends with the pairs that it has, and leaves the final match its time.
	timed, stop := context.WithCancel(ctx)
	defer stop()
	progress, finished := e.progress("tuning the thresholds", "pairs", nil), 0
	o.Progress = func(done, total int) {
		if progress(done, total); done > 0 && done < total && e.spent() > e.TuneUntil {
			finished = done
			stop()
		} else if e.spent()-e.Spent > time.Minute {
			_ = e.record() // A failure comes again with the next record.
		}
	}
	result, err := selfplay.Tune(timed, e.game, o)
	if errors.Is(err, context.Canceled) && ctx.Err() == nil {
		e.TunePairs, o.Pairs, o.Progress = finished, finished, progress
		result, err = selfplay.Tune(ctx, e.game, o)
	}
	if err != nil {
		return err
	}
	e.Model.Calibration = &Calibration{Games: 2 * result.Pairs, Changes: []string{}}
	for _, change := range result.Changes {
		if *numbers[change.Name] += int(change.Tuned); change.Tuned != 0 {
			e.Model.Calibration.Changes = append(e.Model.Calibration.Changes,
				fmt.Sprintf("%s %+.0f", change.Name, change.Tuned))
		}
	}
	return nil
}

// describeEngine adds all that must stay the same about an outside engine and its games.
func (r *run) describeEngine(h *journal.Header) error {
	if r.Preset != pruning.Learned || r.Evaluator != "" || len(r.Records) > 0 {
		return invalid.Options(errors.New("an outside engine takes no preset, evaluator or records"))
	}
	identity, err := r.held.Identity(r.game)
	for _, s := range identity {
		h.Add("player "+s.Key, s.Value)
	}
	h.Add("limits", fmt.Sprint(r.held.Limits, r.Games.Limits))
	h.Add("tuning limits", r.TuneLimits)
	h.Add("pairs", r.Games.Pairs)
	h.Add("adjudication", r.Games.Adjudication)
	return err
}
