package selfplay

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/config"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats/spsa"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/search"
)

// tunedRanges runs one short pair, and lists what it tuned as "name start min:max".
func tunedRanges(t *testing.T, o TuneOptions) string {
	t.Helper()
	o.Match.Adjudication.MaxPlies = 14
	var rows []string
	for _, c := range mustTune(t, chess.Game(), o).Changes {
		rows = append(rows, fmt.Sprintf("%s %g %g:%g", c.Name, c.Untuned, c.Min, c.Max))
	}
	return strings.Join(rows, ", ")
}

func TestTuningSelectsParameters(t *testing.T) {
	const hand = "hand,futility.base=11,futility.margin=22"
	lines := fileWith(t, "spsa.txt",
		"razor.margin, int, 333, 100, 500, 20, 0.002\r\nfutility.margin,50,10,90,4,0.002\r\n")
	for _, c := range []struct {
		player string
		params []string
		want   string
	}{
		{hand, []string{"futility.margin=10:50"}, "futility.margin 22 10:50"},
		{hand, []string{"futility=0:1"}, "futility 1 0:1"},
		{hand, []string{"futility.margin=0:9", "futility=0:1", "FUT*.?ase=5:30"},
			"futility 1 0:1, futility.base 11 5:30, futility.margin 22 0:9"},
		{hand, []string{"futility.=0:99", "futility.base=1:20"}, "futility.base 11 1:20, futility.margin 22 0:99"},
		{hand, []string{"futility.margin=0:99, futility.base=1:20,"}, "futility.base 11 1:20, futility.margin 22 0:99"},
		{hand, []string{"futility.base," + lines},
			"razor.margin 333 100:500, futility.base 11 0:800, futility.margin 22 10:90"},
		// The player's own setting outranks the line's value.
		{hand + ",razor=on", []string{lines}, "razor.margin 333 100:500, futility.margin 22 10:90"},
		{fakeengine.Player(), []string{"*"}, "Skill 0 0:100"},
		{fakeengine.Player() + ",option.SKILL=7", []string{"option.skill", "Hash=1:32"}, "Hash 16 1:32, Skill 7 0:100"},
		{fakeengine.Player() + ",option.Book File=0.5", []string{"Book File=0.25:2"}, "Book File 0.5 0.25:2"},
	} {
		if got := tunedRanges(t, cheapTune(t, 1, c.player, c.params...)); got != c.want {
			t.Errorf("%q: tuned %s, want %s", c.params, got, c.want)
		}
	}
}

func TestTuningDefaultsToWhatAffectsThePlayer(t *testing.T) {
	table, err := search.Parameters(chess.Game(), "futility")
	if err != nil {
		t.Fatal(err)
	}
	for _, limits := range []Limits{{Nodes: 100}, {Nodes: 100, Time: time.Minute}} {
		o := cheapTune(t, 1, "futility")
		o.Match.Limits = limits
		got := ", " + tunedRanges(t, o)
		for _, p := range table {
			want := p.Active && !p.Switch && (limits.Time > 0 || !strings.HasPrefix(p.Name, "time."))
			if strings.Contains(got, ", "+p.Name+" ") != want {
				t.Errorf("at %v, tuning %s should be %t", limits, p.Name, want)
			}
		}
	}
}

func TestTuningRefusesWhatItCannotTune(t *testing.T) {
	lines := func(text string) string { return fileWith(t, "spsa.txt", "# first\n"+text) }
	for _, c := range []struct{ player, param, want string }{
		{"hand", "futility.margn", `did you mean "futility.margin"`},
		{"hand", "futility.margin=9:3", "MIN below MAX"},
		{"hand", "futility.margin=100", "MIN below MAX"},
		{"hand", "futility.margin=nan:5", "MIN below MAX"},
		{"hand", "futility.margin=0.5:9", "whole numbers"},
		{"hand", "futility.margin=0:99999", "exceeds"},
		{"hand", "pvs", "only with a range"},
		{"hand", "time", "no effect without a clock"},
		{"none", "futility.margin", "no effect under this player's preset"},
		{"hand", lines("futility.bas,5,0,9,1,0.1"), `spsa.txt: line 2: the player has no number "futility.bas"`},
		{"hand", lines("futility.base,float,5,0,9,1,0.1"), "line 2: futility.base takes whole numbers"},
		{"hand", lines("futility.base,5,0"), "line 2: want name"},
		{fakeengine.Player(), "", "has: Hash, Threads, Skill"},
		{fakeengine.Player(), "Style", "neither a number"},
	} {
		o := cheapTune(t, 1, c.player)
		if o.Dir = filepath.Join(o.Dir, "new"); c.param != "" {
			o.Params = []string{c.param}
		}
		_, err := Tune(t.Context(), chess.Game(), o)
		wantRefusal(t, err, c.want)
		if _, missing := os.Stat(o.Dir); !errors.Is(err, ErrOptions) || missing == nil {
			t.Errorf("%q: %v: want an ErrOptions, and no folder", c.param, err)
		}
	}
}

func TestTheTunedConfigReadsBackAsThePlayer(t *testing.T) {
	root := &cobra.Command{}
	root.PersistentFlags().String("game", "", "")
	dir := t.TempDir()
	for _, player := range []PlayerSpec{
		{
			Preset: "hand", Evaluator: "tables", Threads: 2, HashMB: 64, MoveOverhead: 7 * time.Millisecond,
			Limits: Limits{Nodes: 5, Time: 10500 * time.Millisecond, Moves: 40},
			Params: map[string]int{"null": 0, "null.base": -120},
		},
		{
			Command: filepath.Join(dir, "my: engine"), Args: []string{"-N", "a,b=c", "", "null", "010"}, Dir: dir,
			Ponder: true, Restart: true,
			Options: []Setting{{Key: "USI_Hash", Value: "1.10"}, {Key: "Book #1", Value: "~"},
				{Key: "Empty", Value: ""}, {Key: "LMR.Base", Value: "*x: [y] 'z\""},
				{Key: "On", Value: "yes"}},
		},
	} {
		run := &tuner{match: &match{game: chess.Game(), MatchOptions: MatchOptions{Players: []PlayerSpec{player}}}}
		run.Dir, player.Name = dir, "tuned"
		if err := run.writeConfig(player); err != nil {
			t.Fatal(err)
		}
		file, err := config.Load(filepath.Join(dir, tuneConfigName), root)
		if err != nil {
			t.Fatal(err)
		}
		var settings []Setting
		for _, s := range file.Players["tuned"].Settings {
			settings = append(settings, Setting(s))
		}
		if got, err := parseWith("tuned", map[string][]Setting{"tuned": settings}); err != nil ||
			!reflect.DeepEqual(got, player) {
			t.Errorf("read back %+v, %v\nwant %+v", got, err, player)
		}
	}
}

func TestThePathIsThinnedAndSafeInASpreadsheet(t *testing.T) {
	run := &tuner{match: &match{}, schedule: spsa.Auto}
	run.chosen.Params = []spsa.Param{{Name: "=SUM(1,2)", Start: 5, Max: 10}}
	run.Dir, run.Pairs = t.TempDir(), 10_001
	for pair := range run.Pairs {
		run.record(matchlog.TuneEntry{Pair: pair, Budget: run.Pairs, Points: 2})
	}
	if err := run.writePath(); err != nil {
		t.Fatal(err)
	}
	path := contentOf(t, filepath.Join(run.Dir, tunePathName))
	if !strings.HasPrefix(path, "pairs,\"'=SUM(1,2)\"\n0,5\n") || !strings.HasSuffix(path, "\n10001,5\n") ||
		strings.Count(path, "\n") > tunePathRows+3 {
		t.Errorf("the path has %d lines, and starts %q", strings.Count(path, "\n"), path[:40])
	}
}

func TestTheTunedConfigNamesThePresetOfItsModel(t *testing.T) {
	game := chess.Game()
	o := cheapTune(t, 1, "model="+fileWith(t, "model.sentei", string(game.Models["paper"])))
	if text := contentOf(t, mustTune(t, game, o).ConfigFile); strings.Count(text, "preset: paper\n") != 2 {
		t.Errorf("want both players under the preset paper:\n%s", text)
	}
}
