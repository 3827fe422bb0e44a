package sentei

import (
	"fmt"
	"strings"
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
	model.Thresholds[pruning.Rest], model.Thresholds[pruning.Prune] = pruning.Threshold{Base: reckless}, pruning.Threshold{Base: reckless}
	r := &run{Options: Options{Dir: t.TempDir()}.withDefaults(), game: game}
	got, calibration, err := r.calibrate(t.Context(), model, 40)
	if err != nil {
		t.Fatal(err)
	}
	if got[pruning.Rest].Base > reckless-100 || got[pruning.Prune].Base != reckless || !strings.HasPrefix(calibration.Changes[0], "learned.rest.base -") {
		t.Errorf("thresholds %+v after the changes %q", got, calibration.Changes)
	}
	r.Progress = func(p Progress) {
		if p.Done < p.Total {
			t.Errorf("a finished calibration went on from pair %d", p.Done)
		}
	}
	if again, _, err := r.calibrate(t.Context(), model, 40); err != nil || again != got {
		t.Errorf("from its folder it gives %+v; error %v", again, err)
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
