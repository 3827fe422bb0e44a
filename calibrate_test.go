package sentei

import (
	"fmt"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/policy"
	"github.com/sentei/sentei/pruning"
)

func TestCalibrationReinsInAModelThatPrunesFarTooMuch(t *testing.T) {
	game := chess.Game()
	model, err := pruning.ReadModel(game.Models[pruning.Learned])
	if err != nil {
		t.Fatal(err)
	}
	const reckless = 150
	for d := range model.Thresholds {
		model.Thresholds[d] = pruning.Threshold{Base: reckless}
	}
	r := &run{Options: Options{Dir: t.TempDir()}.withDefaults(), game: game}
	got, calibration, err := r.calibrate(t.Context(), model, 100)
	if err != nil {
		t.Fatal(err)
	}
	if got[pruning.Rest].Base >= reckless || len(calibration.Changes) == 0 {
		t.Errorf("thresholds %+v after the changes %q", got, calibration.Changes)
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
