package sentei

import (
	"context"
	"fmt"
	"time"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

// leastTuning is the fewest pairs that are worth the start of a tuning.
const leastTuning = 50

// tuningTime is what the tuning may still take.
func (e *engineRun) tuningTime() time.Duration {
	until := e.TuneUntil
	if e.Games.Pairs > 0 {
		until = e.share(aimedShare) - e.TrainTime - e.matchPace().timeFor(e.Games.Pairs)
	}
	return until - e.spent() - e.TunePace.Pair/2
}

// tune moves the model's numbers. It is planned by the pace of the
// collection, and ends sooner or goes on longer if its own games differ from that.
func (e *engineRun) tune(ctx context.Context, model *pruning.Model) error {
	if e.TuneUntil == 0 {
		e.TuneUntil = e.spent() + max(e.left(aimedShare)-e.TrainTime, 0)/100*tuningShare
		e.TunePace = e.Pace
		e.TunePairs = int(max(e.tuningTime(), 0) / e.Pace.Each)
		if e.TunePairs < leastTuning {
			e.Warn(fmt.Sprintf("the budget has room for only %d pairs of tuning, so the thresholds stay untuned",
				e.TunePairs))
			e.TunePairs = 0
		}
	}
	// Even a run that does not tune leaves the file, with which the user can.
	if err := atomicfile.WriteBytes(e.path(tuningFile), kit.TuningFile()); err != nil || e.TunePairs == 0 {
		return err
	}
	o := selfplay.TuneOptions{
		Player: e.withModel(untunedKitFile), Params: []string{e.path(tuningFile)}, Schedule: "fishtest",
		Dir: e.path(calibrationDir), Match: e.games(2), SkipMatch: true,
	}
	var result selfplay.TuneResult
	for e.TunePairs > result.Pairs {
		var err error
		if result, err = e.tuneOn(ctx, o); err != nil {
			return err
		}
	}
	if result.Pairs == 0 {
		return nil
	}
	changes, err := adopt(model, result.Changes)
	e.Model.Calibration = &Calibration{Games: 2 * result.Pairs, Changes: changes}
	return err
}

// adopt moves a model's numbers as far as a tuning moved their options, and says how far.
// An option that the user gave stays set in the final match, so its value must not enter the model too.
func adopt(model *pruning.Model, changes []selfplay.TuneChange) ([]string, error) {
	adopted := []string{}
	for _, change := range changes {
		moved := int(change.Tuned - change.Untuned)
		if err := kit.Adjust(model, change.Name, moved); err != nil {
			return nil, err
		}
		if moved != 0 {
			adopted = append(adopted, fmt.Sprintf("%s %+d", change.Name, moved))
		}
	}
	return adopted, nil
}

// tuneOn tunes up to TunePairs, and then sets that to what there is time for.
func (e *engineRun) tuneOn(ctx context.Context, o selfplay.TuneOptions) (selfplay.TuneResult, error) {
	if err := e.record(); err != nil {
		return selfplay.TuneResult{}, err
	}
	p, progress := &e.TunePace, e.progress("tuning the thresholds", "pairs", nil)
	// The pace is taken anew over each stretch of the tuning, since the machine's load may change.
	since, from := time.Duration(0), -1
	o.Progress = func(done, total int) {
		progress(done, total)
		if from < 0 {
			since, from = e.spent()+p.Pair/2, done
		} else if took := e.spent() - since; done-from >= leastTuning && took > max(8*p.Pair, e.share(5)) {
			*p = p.times(float64(took) / float64(done-from) / float64(p.Each))
			since, from = e.spent(), done
		}
	}
	o.Pairs, o.Enough = e.TunePairs, func() bool { return e.tuningTime() <= 0 }
	result, err := selfplay.Tune(ctx, e.game, o)
	if err != nil {
		return result, err
	}
	if e.TunePairs = result.Pairs; e.tuningTime() > e.share(3) {
		e.TunePairs += int(e.tuningTime() / p.Each)
	}
	return result, nil
}
