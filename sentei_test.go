package sentei

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

func TestRunGoesOnAfterAnInterruptAtEachStage(t *testing.T) {
	game := shogi.Game()
	whole, err := Run(t.Context(), game, Options{Budget: time.Second, Dir: t.TempDir(), Jobs: 1})
	if err != nil {
		t.Fatal(err)
	}

	options := Options{Budget: time.Second, Dir: t.TempDir(), Jobs: 2}
	for _, stage := range []string{
		"collecting move", "training the ordering", "collecting pruning", "training the pruning", "against none",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		var first string
		options.Progress = func(p Progress) {
			if first == "" {
				first = p.Stage
			}
			if strings.HasPrefix(p.Stage, stage) {
				cancel()
			}
		}
		if _, err := Run(ctx, game, options); !errors.Is(err, context.Canceled) {
			t.Fatalf("interrupted while %s: %v", stage, err)
		}
		if stage == "against none" && first != "training the pruning" {
			t.Errorf("began again with %s, although the samples were there", first)
		}
	}
	options.Progress = nil
	resumed, err := Run(t.Context(), game, options)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := os.ReadFile(whole.Model)
	if got, err := os.ReadFile(resumed.Model); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the model differs from that of an undisturbed run; error %v", err)
	}
	for i, opponent := range []string{"none", "hand"} {
		if m := resumed.Matches[i]; m.Players[1].Name != opponent || m.Equal != "time" || m.Games == 0 {
			t.Errorf("match %d: %+v", i, m.Pairing)
		}
	}

	if again, err := Run(t.Context(), game, options); err != nil || !reflect.DeepEqual(again, resumed) {
		t.Errorf("a finished run gives another result; error %v", err)
	}
	options.Seed++
	if _, err := Run(t.Context(), game, options); !errors.Is(err, selfplay.ErrOptions) ||
		!strings.Contains(err.Error(), "seed") {
		t.Errorf("going on with another seed returned %v", err)
	}
}

func TestRunLeavesNothingBehindAndOverwritesNothingOnBadInput(t *testing.T) {
	dir := t.TempDir()
	records, model := filepath.Join(dir, "games.csa"), filepath.Join(dir, modelFile)
	if err := errors.Join(os.WriteFile(records, []byte("no game\n"), 0o600),
		os.WriteFile(model, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	for want, options := range map[string]Options{
		"games.csa":         {Dir: filepath.Join(dir, "run"), Records: []string{records}},
		"budget":            {Dir: filepath.Join(dir, "run"), Budget: time.Millisecond},
		"no evaluator":      {Dir: filepath.Join(dir, "run"), Evaluator: "oracle"},
		"belongs to no run": {Dir: dir},
	} {
		if _, err := Run(t.Context(), shogi.Game(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) != 2 {
		t.Errorf("left %v", left)
	}
}

func TestARunHasNoMoreJobsThanCores(t *testing.T) {
	if jobs := (Options{Jobs: 1 << 20}).withDefaults().Jobs; jobs < 1 || jobs > runtime.NumCPU() {
		t.Errorf("%d jobs", jobs)
	}
}

func TestALargerBudgetBuysMore(t *testing.T) {
	small, large := planFor(pruning.Learned, DefaultBudget), planFor(pruning.Learned, time.Hour)
	if large.pruning.Positions <= small.pruning.Positions {
		t.Errorf("%d positions in an hour, %d by default", large.pruning.Positions, small.pruning.Positions)
	}
	if small.calibration.pairs != 240 || large.calibration.pairs != 3600 ||
		planFor(pruning.Learned, time.Minute).calibration.pairs != 0 {
		t.Errorf("calibrates on %d pairs in an hour, %d by default", large.calibration.pairs, small.calibration.pairs)
	}
	var kinds []string
	var spent time.Duration
	for _, m := range large.matches {
		kinds, spent = append(kinds, m.opponent+" "+m.limits.String()), spent+m.budget
	}
	const want = "none movetime=2ms, futility movetime=2ms, hand movetime=2ms, hand nodes=5000, hand movetime=16ms"
	if got := strings.Join(kinds, ", "); got != want || spent > time.Hour {
		t.Errorf("plays %s, in %v", got, spent)
	}
}

func TestThePapersProtocolHasItsCurveAndItsThreeMatches(t *testing.T) {
	if got := planFor(pruning.Paper, DefaultBudget).pruning; got.Positions != 25_000 || got.Depth != 5 {
		t.Errorf("a default run searches %d positions to depth %d", got.Positions, got.Depth)
	}
	result, err := Run(t.Context(), shogi.Game(), Options{Preset: pruning.Paper, Budget: time.Second, Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	var played []string
	for _, m := range result.Matches {
		played = append(played, fmt.Sprint(m.Players[0].Name, "-", m.Players[1].Name, " ", m.Players[1].Limits))
	}
	const want = "paper-none movetime=10ms, paper-futility movetime=10ms, paper-futility nodes=10000"
	if got := strings.Join(played, ", "); got != want || result.Positions != 105 || result.Curves == nil {
		t.Errorf("played %s, after %d positions", got, result.Positions)
	}
}
