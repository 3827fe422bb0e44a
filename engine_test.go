package sentei

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/testkit/example"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

func TestAnEnginesRunResumes(t *testing.T) {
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
	moved := filepath.Join(t.TempDir(), "moved")
	if err := os.Rename(o.Dir, moved); err != nil {
		t.Fatal(err)
	}
	stages, o.Dir, first.Engine.Kit = "", moved, filepath.Join(moved, kitFile)
	again, err := Run(t.Context(), chess.Game(), o)
	if err != nil || strings.Contains(stages, "ing the") || !reflect.DeepEqual(again.Engine, first.Engine) {
		t.Fatalf("a finished run, once moved, did %q, and gave %+v and %v", stages, again.Engine, err)
	}
	if !exists(filepath.Join(moved, tuningFile)) {
		t.Error("a run that did not tune left no file to tune with")
	}

	o.Games.TimeMargin = time.Second
	if _, err := Run(t.Context(), chess.Game(), o); err == nil ||
		!strings.Contains(err.Error(), "move "+filepath.Join(moved, finalDir)+" away") {
		t.Errorf("other rules for the final match gave %v", err)
	}
	if err := os.RemoveAll(filepath.Join(moved, finalDir)); err != nil {
		t.Fatal(err)
	}
	stages = ""
	if _, err := Run(t.Context(), chess.Game(), o); err != nil || strings.Contains(stages, "ing the") {
		t.Fatalf("without its final match, the run did %q, and gave %v", stages, err)
	}

	replaceModel(t, moved)
	other, err := Run(t.Context(), chess.Game(), o)
	if err == nil || !strings.Contains(err.Error(), kit.ModelOption) {
		t.Errorf("a new model took the old one's match: %+v and %v", other.Engine, err)
	}
}

// replaceModel has a finished run make another model.
func replaceModel(t *testing.T, dir string) {
	t.Helper()
	path := filepath.Join(dir, untunedFile)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	model, err := pruning.ReadModel(data)
	if err != nil {
		t.Fatal(err)
	}
	model.KitNumbers["Trust"]++
	data, err = model.MarshalBinary()
	if err := errors.Join(err, os.WriteFile(path, data, 0o600), os.Remove(filepath.Join(dir, modelFile))); err != nil {
		t.Fatal(err)
	}
}

func TestAnEnginesRunRefusesBeforeItWorks(t *testing.T) {
	o := Options{Engine: selfplay.PlayerSpec{Command: example.Build(t, "c")}, Budget: time.Second, Dir: t.TempDir()}
	o.Progress = func(p Progress) { t.Errorf("it began %s", p.Stage) }
	o.Games.Openings = []string{filepath.Join(o.Dir, "mistyped.epd")}
	if _, err := Run(t.Context(), chess.Game(), o); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing book gave %v", err)
	}
	o.Games.Openings, o.Dir = nil, t.TempDir()
	if err := os.WriteFile(filepath.Join(o.Dir, tuningFile), []byte("the user's own"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Run(t.Context(), chess.Game(), o); err == nil || !strings.Contains(err.Error(), "belongs to no run") {
		t.Errorf("the user's %s gave %v", tuningFile, err)
	}
}

func TestAnOptionThatTheUserSetCountsOnce(t *testing.T) {
	model := &pruning.Model{KitNumbers: map[string]int{"Trust": 30, "Sort": 300}}
	changes, err := adopt(model, []selfplay.TuneChange{
		{Name: "SenteiTrust", Untuned: 10, Tuned: 4}, {Name: "SenteiSort", Untuned: 50, Tuned: 50},
	})
	if n := model.KitNumbers; err != nil || n["Trust"] != 24 || n["Sort"] != 300 ||
		strings.Join(changes, ",") != "SenteiTrust -6" {
		t.Errorf("the numbers are %v, after %q and %v", n, changes, err)
	}
	options := []selfplay.Setting{setting("Hash", 8), setting(kit.AuditOption, 5), setting("senteitrust", 10)}
	if got := heldApart(options); !strings.Contains(got, "with senteitrust=10, ") || heldApart(options[:2]) != "" {
		t.Errorf("the answer adds %q", got)
	}
}

func TestOnlyASoundLeadAtEqualTimeIsAGain(t *testing.T) {
	ahead, level, behind := [5]int{1, 10, 40, 30, 9}, [5]int{5, 19, 40, 21, 5}, [5]int{9, 30, 40, 10, 1}
	for _, c := range []struct {
		pairs               [5]int
		equal, unfair, want string
	}{
		{ahead, "time", "", "A gain"}, {level, "time", "", "within noise"}, {behind, "time", "", "weaker"},
		{behind, "time", "", "kit check"},
		{ahead, "nodes", "", "No answer"}, {ahead, "time", "one took longer", "one took longer"},
	} {
		m := Match{Equal: c.equal, Pairing: selfplay.NewPairing(c.pairs)}
		m.Players, m.Unfair = []selfplay.PlayerResult{{Name: "a+model"}, {Name: "a"}}, c.unfair
		if gain, text := answer(m); gain != (c.want == "A gain") || !strings.Contains(text, c.want) {
			t.Errorf("%+v gives %v: %s", c, gain, text)
		}
	}
}

func TestCheckKitFindsMistakes(t *testing.T) {
	const searched = "if (sentei_searched(&kit, score, nodes - nodes_before)) continue;"
	for _, mistake := range []struct{ right, wrong, want string }{
		{searched, "sentei_searched(&kit, score, 1);", "ending at the first move"},
		{"p->ranks[i] > p->ranks[best]", "p->ranks[i] > p->ranks[best] && p->ranks[i] > -9000", "model's order"},
		{"p->ranks[i] > p->ranks[best]", "p->ranks[i] > p->ranks[best] != p->quiet", "the highest score first"},
		{"next - 1], futile ||", "next - 1] + 2048, futile ||", "differ from the trainer's"},
		{"(int16_t)*history_of(board, move)", "(int16_t)(*history_of(board, move) / 128)", "scale it up"},
		{searched, "kit.moves[picker.ranks[picker.next - 1] & 255].columns[0] = score - alpha;" + searched,
			"move1 all but tells"},
		{"sentei_searched(&kit, score,", "sentei_searched(&kit, -score,", "seem to raise alpha"},
		{".pv = principal,", "", "the root's moves are pruned"},
		{"while (sentei_again(&kit));", "while (sentei_again(&kit) && false);", "run the move loop again"},
		{"(int16_t)*history_of(board, move)", "0", "history1 stays between 0 and 63"},
		{"while (sentei_again(&kit));", "while (false);", "no audit gives samples"},
		{"&& sentei_governs(&kit))", "&& sentei_governs(&kit) && !futile && !late)", "own rules"},
		{"late = false;", "", "late-move pruning if sentei_governs"},
		{"if (verdict == SENTEI_SKIP) continue;", "if (verdict == SENTEI_SKIP || (!(key % 3) && index % 2)) continue;",
			"if sentei_auditing"},
		{"futile &= !sentei_auditing(&kit);", "", "all the engine's own rules"},
		{"&& !sentei_skips_quiets(p->kit)", "", `"generate" has no effect`},
		{"if (verdict == SENTEI_SKIP) continue;", "", `"prune" has no effect`},
		{"own < kind; own++", "false;", "gives check"},
		{"if (sentei_command(line)) continue;", "", "give every line"},
		{"(uint8_t)kind_of(piece),", "(uint8_t)(kind_of(piece) - 1),", "a pawn is 1"},
		{".side = board->side", ".side = 0", "the mover as side"},
		{"(uint8_t)plain_square(move.", "(uint8_t)(move.", "squares from 0 to 63"},
		{".mated = MATED,", "", "mated is not below zero"},
		{".eval = eval,", ".eval = board->score,", "opposite signs"},
		{".key = key, .nodes = nodes,", "", "key and the"},
		{"sentei_print_options();", "", "call sentei_print_options"},
		{"shown, nodes,", "shown, 0 * nodes,", "tells no nodes"},
		{"shown, nodes,", "shown, nodes + (uint64_t)clock(),", "use one thread"},
	} {
		t.Run(mistake.want, func(t *testing.T) {
			t.Parallel()
			engine := selfplay.PlayerSpec{Command: example.Build(t, "c", mistake.right, mistake.wrong)}
			check, err := CheckKit(t.Context(), chess.Game(), engine)
			if err != nil || check.OK || !strings.Contains(strings.Join(check.Problems, "\n"), mistake.want) {
				t.Errorf("with %q for %q: %q and %v, want %q", mistake.wrong, mistake.right,
					check.Problems, err, mistake.want)
			}
		})
	}
}

func TestCheckKitDoesNotWaitForEver(t *testing.T) {
	engine := selfplay.PlayerSpec{Command: example.Build(t, "c", "out_of_nodes = limits.nodes", "out_of_nodes = false")}
	check, err := (&checker{game: chess.Game(), engine: engine, patience: 100 * time.Millisecond}).check(t.Context())
	if err != nil || check.OK || !strings.Contains(strings.Join(check.Problems, "\n"), `obey "go nodes"`) {
		t.Errorf("an engine that ignores the limit gave %q and %v", check.Problems, err)
	}
}

func TestCheckKitNotesAdviceThatIsIgnored(t *testing.T) {
	// The example has no reverse futility pruning.
	for reduces, edit := range map[bool][]string{true: nil, false: {"picker.quiet && depth >= 3", "false"}} {
		check, err := CheckKit(t.Context(), chess.Game(), selfplay.PlayerSpec{Command: example.Build(t, "c", edit...)})
		notes := strings.Join(check.Notes, "\n")
		if err != nil || !check.OK || !strings.Contains(notes, "sentei_margin") ||
			strings.Contains(notes, "sentei_reduction") == reduces {
			t.Errorf("with reductions %v: %+v and %v", reduces, check, err)
		}
	}
}
