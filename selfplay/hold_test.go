package selfplay

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

// changeableProgram gives a fake engine a program that the test may change.
func changeableProgram(t *testing.T, player *PlayerSpec) string {
	player.Command = fileWith(t, "new.exe", contentOf(t, player.Command))
	return player.Command
}

// afterPair returns a Progress that acts once, when so many pairs are done.
func afterPair(pairs int, act func()) func(done, total int) {
	return func(done, _ int) {
		if done == pairs {
			pairs = -1
			act()
		}
	}
}

func wantOnly(t *testing.T, path string) {
	t.Helper()
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the program's folder holds %v", entries)
	}
}

func TestAMatchGoesOnWithTheBuildThatItBeganWith(t *testing.T) {
	o := fakeMatch(t, 2, ",restart=on")
	want, _ := playMatch(t, chess.Game(), o)
	program := changeableProgram(t, &o.Players[0])
	o.Progress = afterPair(1, func() { overwrite(t, program, "another build") })
	if got, _ := playMatch(t, chess.Game(), o); timeless(t, got) != timeless(t, want) {
		t.Errorf("got\n%vwant\n%v", got, want)
	}
	wantOnly(t, program)
}

func TestTuningAndItsClosingMatchKeepTheirBuild(t *testing.T) {
	o := cheapTune(t, 4, fakeengine.Player()+",option.Skill=50", "Skill")
	o.SkipMatch, o.Match.Pairs, o.Match.Adjudication.MaxPlies = false, 1, 200
	program := changeableProgram(t, &o.Player)
	o.Progress = afterPair(1, func() { overwrite(t, program, "another build") })
	if result := mustTune(t, chess.Game(), o); result.Match == nil || result.Match.Games != 2 {
		t.Errorf("the closing match gave %v, after %v", result.Match, result.Changes)
	}
	wantOnly(t, program)
}

func TestTuningAndItsClosingMatchKeepTheirEvaluation(t *testing.T) {
	path := fileWith(t, "my.eval", contentOf(t, "../games/chess/models/network.eval"))
	o := cheapTune(t, 20, "hand,eval="+path, "futility")
	// Only games that the margins affect move them, and without a change there is no closing match.
	o.SkipMatch, o.Match.Pairs, o.Match.Limits = false, 1, Limits{Nodes: 500}
	o.Match.Adjudication.ResignScore, o.Match.Adjudication.ResignMoves = 60, 1
	o.Progress = afterPair(0, func() { overwrite(t, path, "another evaluation") })
	if result := mustTune(t, chess.Game(), o); result.Match == nil || result.Match.Games != 2 {
		t.Errorf("the closing match gave %v, after %v", result.Match, result.Changes)
	}
}

func TestAChangedFileStopsAMatchAndKeepsItFromGoingOn(t *testing.T) {
	for name, settings := range map[string]func(file string) string{
		"an option's folder": func(file string) string { return ",option.Book File=" + filepath.Dir(file) },
		"an argument":        func(file string) string { return ",arg=--anything=" + file },
	} {
		t.Run(name, func(t *testing.T) {
			file := fileWith(t, "nn.bin", "1")
			o := fakeMatch(t, 3, settings(file))
			o.Dir, o.Progress = t.TempDir(), afterPair(1, func() { overwrite(t, file, "2") })
			result, err := Match(t.Context(), chess.Game(), o)
			if wantRefusal(t, err, `player "fake"`, file+" has changed"); result.Games != 2 {
				t.Errorf("%d games count, want the 2 before the change", result.Games)
			}
			_, err = Match(t.Context(), chess.Game(), o)
			if wantRefusal(t, err, "file was sha256:", filepath.Dir(file)); !errors.Is(err, ErrOptions) {
				t.Errorf("%v is no ErrOptions", err)
			}
			overwrite(t, file, "1")
			if result, _ := playMatch(t, chess.Game(), o); result.Games != 6 {
				t.Errorf("with the file put back, the match went on to %d games", result.Games)
			}
		})
	}
}

func TestWhatAnEngineWritesStopsNoMatch(t *testing.T) {
	for name, path := range map[string]string{
		"a new file": filepath.Join(t.TempDir(), "traffic"), "an old file": fileWith(t, "traffic", "earlier\n"),
	} {
		o := fakeMatch(t, 1, ",option.Book File="+filepath.Dir(path), "log="+path)
		o.Dir = t.TempDir()
		playMatch(t, chess.Game(), o)
		o.Pairs = 2
		if result, _ := playMatch(t, chess.Game(), o); result.Games != 4 ||
			!strings.Contains(contentOf(t, path), "go nodes") {
			t.Errorf("%s: %d games", name, result.Games)
		}
	}
}
