package sentei

import (
	"context"
	"errors"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

// ample is a budget that cuts no stage short on any machine.
const ample = 1000 * time.Hour

func TestARunReinsInThresholdsThatPruneFarTooMuch(t *testing.T) {
	const reckless = 150
	game := *chess.Game()
	game.Params = maps.Clone(game.Params)
	maps.Copy(game.Params, map[string]int{"learned.rest.base": reckless, "learned.rest.slope": 0})
	start, err := pruning.DefaultThresholds(&game, pruning.LearnedKind)
	if err != nil {
		t.Fatal(err)
	}
	p := planFor(pruning.Learned, 3*time.Second)
	// As many games as a default run has, with shorter moves.
	p.calibration = plannedCalibration{pairs: planFor(pruning.Learned, DefaultBudget).calibration.pairs, nodes: 300}
	done, model, err := prepare(t.Context(), t, &game, p, Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	got, changes := model.Thresholds, done.Calibration.Changes
	if got != done.Thresholds || got[pruning.Rest].Base >= reckless ||
		!strings.HasPrefix(changes[0], "learned.rest.base -") {
		t.Errorf("the file has the thresholds %+v after the changes %q", got, changes)
	}
	if got[pruning.Prune] != start[pruning.Prune] || got[pruning.Generate] != start[pruning.Generate] {
		t.Errorf("it moved a decision that is off, or that saves only time: %q", changes)
	}
}

// prepare runs the stages before the matches, and reads the model back.
func prepare(
	ctx context.Context, t *testing.T, game *games.Game, p plan, options Options,
) (*trained, *pruning.Model, error) {
	t.Helper()
	options.Budget = ample
	r := newRun(game, options)
	if err := r.open(ctx, r.replay); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(r.prepareModel(ctx, p), r.close(r.trained != nil)); err != nil {
		return nil, nil, err
	}
	data, err := os.ReadFile(r.path(modelFile))
	if err != nil {
		t.Fatal(err)
	}
	model, err := pruning.ReadModel(data)
	return r.trained, model, err
}

func TestCalibrationKeepsThresholdsThatItCannotBeat(t *testing.T) {
	game := chess.Game()
	model, err := pruning.ReadModel(game.Models[pruning.Learned])
	if err != nil {
		t.Fatal(err)
	}
	r := newRun(game, Options{Dir: t.TempDir(), Budget: ample})
	got, calibration, err := r.calibrate(t.Context(), model,
		learn.Report{Decisions: []learn.DecisionReport{{Decision: "rest", Fitted: true}}},
		plannedCalibration{pairs: 12, nodes: 1000})
	if err != nil || calibration.Check == nil || calibration.Check.Games != 8 {
		t.Fatalf("checked no tuned thresholds: %+v, %v", calibration, err)
	}
	if got != model.Thresholds || len(calibration.Changes) > 0 {
		t.Errorf("took the changes %q after a check of %+.0f Elo", calibration.Changes, calibration.Check.Elo)
	}
}

func TestAnInterruptedCalibrationEndsInTheSameModel(t *testing.T) {
	p := planFor(pruning.Learned, time.Second)
	p.calibration = plannedCalibration{pairs: 3, nodes: calibrationNodes}
	whole, _, err := prepare(t.Context(), t, chess.Game(), p, Options{Dir: t.TempDir(), Jobs: 2})
	if err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var counts []int
	options := Options{Dir: t.TempDir(), Jobs: 1, Progress: func(p Progress) {
		if strings.HasPrefix(p.Stage, "calibrating") {
			if counts = append(counts, p.Done); p.Done == 1 {
				cancel()
			}
		}
	}}
	if _, _, err := prepare(ctx, t, chess.Game(), p, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupt gave %v", err)
	}
	counts = nil
	resumed, _, err := prepare(t.Context(), t, chess.Game(), p, options)
	if err != nil || resumed.Hash != whole.Hash || counts[0] == 0 {
		t.Fatalf("went on with the pairs %v, to another model or the error %v", counts, err)
	}
	if got, want := resumed.Calibration.Check, whole.Calibration.Check; got.Players[0].Nodes != want.Players[0].Nodes {
		t.Errorf("the check was %+v, and without the interrupt %+v", got, want)
	}
}

func TestOnlyTheGameSwitchesADecisionOff(t *testing.T) {
	game := *chess.Game()
	off := func(kind pruning.Kind, d pruning.Decision) bool { return pruning.SwitchedOff(&game, kind, d) }
	if !off(pruning.Learned, pruning.Prune) || off(pruning.Learned, pruning.Rest) || off(pruning.Paper, pruning.Prune) {
		t.Error("chess must switch off the decision prune, and only in the learned preset")
	}
	if game.Params = nil; off(pruning.Learned, pruning.Prune) {
		t.Error("a game without defaults switches prune off")
	}
}

func TestARunKeepsTheEvaluationThatItBeganWith(t *testing.T) {
	evaluation, err := os.ReadFile("games/chess/models/network.eval")
	path := t.TempDir() + "/my.eval"
	if err := errors.Join(err, os.WriteFile(path, evaluation, 0o600)); err != nil {
		t.Fatal(err)
	}
	p := planFor(pruning.Learned, time.Second)
	options := Options{Dir: t.TempDir(), Evaluator: path, Progress: func(Progress) { os.Remove(path) }}
	if _, _, err := prepare(t.Context(), t, chess.Game(), p, options); err != nil {
		t.Error(err)
	}
}
