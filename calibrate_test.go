package sentei

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/policy"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

func TestCalibrationReinsInAModelThatPrunesFarTooMuch(t *testing.T) {
	game := chess.Game()
	model, err := pruning.ReadModel(game.Models[pruning.Learned])
	if err != nil {
		t.Fatal(err)
	}
	const reckless = 150
	model.Thresholds[pruning.Rest], model.Thresholds[pruning.Prune] = pruning.Threshold{Base: reckless}, pruning.Threshold{Base: reckless}
	r := &run{Options: Options{Dir: t.TempDir()}.withDefaults(), game: game}
	report := learn.Report{Decisions: []learn.DecisionReport{{Decision: "rest", Fitted: true}, {Decision: "prune", Fitted: true}, {Decision: "noisy"}}}
	got, calibration, err := r.calibrate(t.Context(), model, report, 24)
	if err != nil {
		t.Fatal(err)
	}
	if got[pruning.Rest].Base > reckless-100 || !strings.HasPrefix(calibration.Changes[0], "learned.rest.base -") {
		t.Errorf("thresholds %+v after the changes %q", got, calibration.Changes)
	}
	if got[pruning.Rest] = model.Thresholds[pruning.Rest]; got != model.Thresholds {
		t.Errorf("it moved a decision that is off or was not fitted: %q", calibration.Changes)
	}
}

func TestAnInterruptedCalibrationEndsInTheSameModel(t *testing.T) {
	p := planFor(pruning.Learned, time.Second)
	p.calibration = 3
	prepare := func(ctx context.Context, options Options) (*trained, error) {
		r := &run{Options: options.withDefaults(), game: chess.Game()}
		if err := r.open(ctx); err != nil {
			t.Fatal(err)
		}
		err := errors.Join(r.prepareModel(ctx, p), r.close())
		return r.trained, err
	}
	whole, err := prepare(t.Context(), Options{Dir: t.TempDir(), Jobs: 2})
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
	if _, err := prepare(ctx, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupt gave %v", err)
	}
	counts = nil
	resumed, err := prepare(t.Context(), options)
	if err != nil || resumed.Hash != whole.Hash || counts[0] == 0 {
		t.Fatalf("went on with the pairs %v, to another model or the error %v", counts, err)
	}
	data, _ := os.ReadFile(filepath.Join(options.Dir, modelFile))
	model, err := pruning.ReadModel(data)
	if err != nil || len(resumed.Calibration.Changes) == 0 || model.Thresholds != resumed.Thresholds {
		t.Errorf("the file lacks the changes %q; error %v", resumed.Calibration.Changes, err)
	}
}

func TestCalibrationLeavesOutADecisionThatIsSwitchedOff(t *testing.T) {
	game := *chess.Game()
	if got := fmt.Sprintf("%v", policy.DecisionsInUse(&game)); got != "[generate rest noisy]" {
		t.Errorf("chess uses %s", got)
	}
	game.Params = nil
	if got := fmt.Sprintf("%v", policy.DecisionsInUse(&game)); got != "[generate rest prune noisy]" {
		t.Errorf("a game without defaults uses %s", got)
	}
}
