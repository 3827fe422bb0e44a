package sentei

import (
	"context"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/testkit/example"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/selfplay"
)

func TestAnEnginesRunResumesAndItsTuningEndsInTime(t *testing.T) {
	o := Options{
		Engine: selfplay.PlayerSpec{Command: example.Build(t, "c")}, Budget: time.Second, Dir: t.TempDir(), Jobs: 1,
		Games: selfplay.MatchOptions{
			Limits: selfplay.Limits{Nodes: 1000}, Adjudication: selfplay.Adjudication{MaxPlies: 30},
		},
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	o.Progress = func(p Progress) {
		if p.Stage == "training the pruning" {
			interrupt()
		}
	}
	if _, err := Run(ctx, chess.Game(), o); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	stages := ""
	o.Progress = func(p Progress) { stages += p.Stage }
	first, err := Run(t.Context(), chess.Game(), o)
	if err != nil || strings.Contains(stages, "ordering") || !strings.Contains(first.Engine.Answer, "only equal time") {
		t.Fatalf("went on with %q, to %+v and %v", stages, first.Engine, err)
	}
	stages = ""
	again, err := Run(t.Context(), chess.Game(), o)
	if err != nil || strings.Contains(stages, "ing the") || !reflect.DeepEqual(again.Engine, first.Engine) {
		t.Fatalf("a finished run did %q, and gave %+v and %v", stages, again.Engine, err)
	}

	// No budget gives a tuning on every machine, so this one is planned by hand.
	o.Games.Limits.Nodes = 200
	e := &engineRun{run: &run{Options: o.withDefaults(), game: chess.Game(), held: o.Engine}, origin: time.Now()}
	e.Dir, e.TunePairs, e.TuneUntil, e.Model = t.TempDir(), 5000, time.Hour, new(trained)
	if err := e.open(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = e.close(false) }()
	data, err := os.ReadFile(first.Model)
	if err := errors.Join(err, os.WriteFile(e.path(untunedFile), data, 0o600)); err != nil {
		t.Fatal(err)
	}
	model, err := e.pack(untunedFile, untunedKitFile)
	if err != nil {
		t.Fatal(err)
	}
	e.Progress = func(p Progress) {
		if p.Done == 60 {
			e.TuneUntil = 1
		}
	}
	e.Games.Adjudication = selfplay.Adjudication{MaxPlies: 50, ResignScore: 150, ResignMoves: 1}
	if err := e.tune(t.Context(), model); err != nil {
		t.Fatal(err)
	}
	if c := e.Model.Calibration; c.Games != 2*60 || len(c.Changes) == 0 || model.Thresholds == kit.DefaultThresholds() {
		t.Errorf("the tuning is %+v, with the thresholds %v", c, model.Thresholds)
	}
}

func TestMatchesShrinkToWhatIsLeftOfTheBudget(t *testing.T) {
	p := plan{matches: []plannedMatch{{budget: 20 * time.Second}, {budget: 60 * time.Second}}}
	for left, want := range map[time.Duration]time.Duration{
		time.Hour: 60 * time.Second, 40 * time.Second: 30 * time.Second, -time.Second: 15 * time.Second,
	} {
		if got := p.within(left); got[1].budget != want || 3*got[0].budget != want {
			t.Errorf("with %s left the matches are %+v", left, got)
		}
	}
}

func TestCheckKitFindsMistakes(t *testing.T) {
	const searched = "if (sentei_searched(&kit, score, nodes - nodes_before)) continue;"
	for i, mistake := range []struct{ right, wrong, want string }{
		{searched, "sentei_searched(&kit, score, 1);", "ending at the first move"},
		{"next - 1], rule)", "next - 1] + 2048, rule)", "differ from the trainer's"},
		{"(int16_t)*history_of(board, move)", "0", "history1 is always 0"},
		{searched, "kit.moves[picker.ranks[picker.next - 1] & 255].columns[0] = score - alpha;" + searched,
			"move1 all but tells"},
		{"while (sentei_again(&kit));", "while (sentei_again(&kit) && false);", "run the move loop again"},
		{"while (sentei_again(&kit));", "while (false);", "no audit gives samples"},
		{"if (sentei_governs(&kit))", "if (sentei_governs(&kit) && !rule)", "own rules"},
		{"&& !sentei_skips_quiets(p->kit)", "", `"generate" has no effect`},
		{"if (verdict == SENTEI_SKIP) continue;", "", `"prune" has no effect`},
		{"own < kind; own++", "false;", "gives check"},
		{"if (sentei_command(line)) continue;", "", "give every line"},
		{"sentei_print_options();", "", "call sentei_print_options"},
	} {
		if i >= 3 && !testenv.Exhaustive() {
			break
		}
		engine := selfplay.PlayerSpec{Command: example.Build(t, "c", mistake.right, mistake.wrong)}
		check, err := CheckKit(t.Context(), chess.Game(), engine)
		if err != nil || check.OK || !strings.Contains(strings.Join(check.Problems, "\n"), mistake.want) {
			t.Errorf("with %q for %q: %q and %v, want %q", mistake.wrong, mistake.right,
				check.Problems, err, mistake.want)
		}
	}
}
