package selfplay_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

func quickCollection(t *testing.T) selfplay.CollectOptions {
	return selfplay.CollectOptions{Out: filepath.Join(t.TempDir(), "out.samples"), Positions: 700, Nodes: 400, Seed: 3}
}

func collectFile(t *testing.T, options selfplay.CollectOptions) (selfplay.CollectResult, []byte) {
	t.Helper()
	result, err := selfplay.Collect(t.Context(), chess.Game(), options)
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(options.Out)
	if err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(filepath.Dir(options.Out)); len(left) != 1 {
		t.Errorf("left %v beside the samples", left)
	}
	return result, data
}

func TestCollectInParallelOrInterruptedGivesTheSameFile(t *testing.T) {
	options := quickCollection(t)
	options.Jobs = 1
	result, want := collectFile(t, options)
	samples, err := pruning.ReadSamples(bytes.NewReader(want))
	if err != nil || result.Positions != 700 || result.Samples != samples.Len() || samples.Len() == 0 {
		t.Fatalf("result %+v, error %v", result, err)
	}

	options = quickCollection(t)
	options.Jobs = 3
	ctx, cancel := context.WithCancel(t.Context())
	options.Progress = func(done, _ int) {
		if done > 200 {
			cancel()
		}
	}
	if _, err := selfplay.Collect(ctx, chess.Game(), options); !errors.Is(err, context.Canceled) {
		t.Fatalf("an interrupted collection returned %v", err)
	}
	changed := options
	changed.Nodes++
	if _, err := selfplay.Collect(t.Context(), chess.Game(), changed); !errors.Is(err, selfplay.ErrOptions) ||
		!strings.Contains(err.Error(), "nodes") {
		t.Errorf("going on with other nodes returned %v", err)
	}
	resumedAt := -1
	options.Progress = func(done, _ int) {
		if resumedAt < 0 {
			resumedAt = done
		}
	}
	if _, got := collectFile(t, options); !bytes.Equal(got, want) || resumedAt <= 200 {
		t.Errorf("went on from %d positions; same file: %v", resumedAt, bytes.Equal(got, want))
	}
}

type brokenEvaluator struct{}

func (brokenEvaluator) Evaluate(games.Position) games.Score { panic("a fault in a user's game") }

func TestCollectFailsCleanlyWithoutSamplesOrOnAPanic(t *testing.T) {
	broken := chess.Game()
	broken.Evaluators = []games.Evaluation{{Name: "broken", New: func() games.Evaluator { return brokenEvaluator{} }}}
	for want, game := range map[string]*games.Game{"no samples": chess.Game(), "a fault in a user's game": broken} {
		options := quickCollection(t)
		options.Depth = 1
		_, err := selfplay.Collect(t.Context(), game, options)
		if left, _ := os.ReadDir(filepath.Dir(options.Out)); err == nil || !strings.Contains(err.Error(), want) ||
			len(left) > 0 {
			t.Errorf("left %v with error %v, want one with %q", left, err, want)
		}
	}
}

func TestCollectDrawsFromAllOverTheRecords(t *testing.T) {
	records := filepath.Join(t.TempDir(), "games.txt")
	const game = "startpos moves e2e4 e7e5 g1f3 b8c6 f1b5\n"
	if err := os.WriteFile(records, []byte(strings.Repeat(game, 200)+"startpos moves e2e5\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	options := quickCollection(t)
	var warnings []string
	options.Records, options.Positions, options.Recorder.Audit = []string{records}, 98, 1
	options.Warn = func(message string) { warnings = append(warnings, message) }
	result, data := collectFile(t, options)
	samples, err := pruning.ReadSamples(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	var halves [2]int
	for i := range samples.Len() {
		halves[samples.At(i).Game/100]++
	}
	if result.Positions != 98 || halves[0] == 0 || halves[1] == 0 {
		t.Errorf("%d positions, with samples by half of the file: %v", result.Positions, halves)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], "games.txt") || !strings.Contains(warnings[0], "201") {
		t.Errorf("warnings: %q", warnings)
	}

	options.Positions, options.Nodes, options.Recorder.Audit = 5000, 200, 0.1
	if result, _ := collectFile(t, options); result.Positions != 1000 ||
		!strings.Contains(warnings[len(warnings)-1], "only 1000") {
		t.Errorf("%d positions, warnings %q", result.Positions, warnings)
	}
	options.Out = records
	if _, err := selfplay.Collect(t.Context(), chess.Game(), options); !errors.Is(err, selfplay.ErrOptions) {
		t.Errorf("writing over the records returned %v", err)
	}
}
