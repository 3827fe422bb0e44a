package selfplay

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/testkit/example"
)

func TestAWorkerGivesTheSameSamplesInAFileOfItsOwnChoosing(t *testing.T) {
	engine := PlayerSpec{Command: example.Build(t, "c")}
	refusal := error(nil)
	audit := func(workers Workers) (samples []byte, err error) {
		next, scratch := 0, t.TempDir()
		err = Audit(t.Context(), chess.Game(), AuditOptions{
			Engine: engine, Pruning: true, Scratch: scratch,
			Match: MatchOptions{
				Limits: Limits{Nodes: 1000}, Adjudication: Adjudication{MaxPlies: 16}, Jobs: 1, Workers: workers,
			},
			Next: func(int) (AuditedPair, bool) {
				next++
				return AuditedPair{Number: next, Rate: 800}, next <= 2
			},
			Keep: func(_ AuditedPair, more []byte) error {
				samples = append(samples, more...)
				return nil
			},
			Check: func([]byte) error { return refusal },
		})
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("%s is left", left[0].Name())
		}
		return samples, err
	}
	worker := &farWorker{t: t, game: chess.Game(), engines: []PlayerSpec{engine}}
	want, errHere := audit(nil)
	got, err := audit(worker)
	if err := errors.Join(errHere, err); err != nil || !bytes.Equal(got, want) ||
		!bytes.Contains(got, []byte("prune_logit")) || !bytes.Contains(got, []byte("\n1,")) {
		t.Fatalf("%d bytes from the worker and %d from here, with %v", len(got), len(want), err)
	}

	rows := slices.DeleteFunc(strings.Split(string(got), "\n"), func(row string) bool {
		return !strings.HasPrefix(row, "1,")
	})
	if slices.Sort(rows); len(slices.Compact(slices.Clone(rows))) < len(rows) {
		t.Error("the games of a pair audit the same nodes")
	}

	refusal = errors.New("unsound")
	if got, err := audit(worker); !errors.Is(err, refusal) || got != nil {
		t.Errorf("%d bytes that were refused are kept, with %v", len(got), err)
	}

	chosen := filepath.Join(t.TempDir(), "chosen.csv")
	engine.Options = []Setting{{Key: "SenteiOrderingSamples", Value: chosen}}
	worker.tamper = func(settings string) string {
		_ = os.Remove(chosen) // The coordinator's own engine has made it.
		return settings
	}
	_, err = audit(worker)
	if _, missing := os.Stat(chosen); missing == nil || err == nil || !strings.Contains(err.Error(), "worker's own") {
		t.Errorf("a file that the coordinator named gave %v", err)
	}
}

func TestATimedTuningKeepsManyJobsBusy(t *testing.T) {
	for limits, want := range map[Limits]int{{Nodes: 1000}: 16, defaultLimits: 48} {
		tuner := tuner{TuneOptions: TuneOptions{Pairs: 500}, match: new(match)}
		tuner.match.Players = []PlayerSpec{{Limits: limits}}
		if got := tuner.window(16); got != want {
			t.Errorf("at %s, 16 jobs have %d pairs in play, want %d", limits, got, want)
		}
	}
}
