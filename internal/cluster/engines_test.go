package cluster

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/selfplay"
)

func TestAWorkersBuildsAreKnownByContentOrSignature(t *testing.T) {
	// A build is its content, its signature and its id name, a letter each; "-" is no signature.
	engines := func(builds string) (list []work.Engine) {
		for i, build := range strings.Fields(builds) {
			list = append(list, work.Engine{
				Name: []string{"new", "old"}[i], Content: build[:1], Signature: strings.Trim(build[1:2], "-"),
				Identity: build[2:],
			})
		}
		return list
	}
	for _, c := range []struct{ name, ours, theirs, refusal string }{
		{"copies", "a1x b2x", "a1x b2x", ""},
		{"another compiler", "a1x b2x", "c1x d2x", ""},
		{"copies that search alike", "a1x b1x", "a1x b1x", ""},
		{"copies that do not repeat", "a-x b-x", "a-x b-x", ""},
		{"one build against itself", "a1x a1x", "c1x c1x", ""},
		{"told apart by id name", "a1x b1y", "c1x d1y", ""},
		{"swapped copies", "a1x b1x", "b1x a1x", "new is the build that the coordinator calls old"},
		{"swapped, from another compiler", "a1x b2x", "d2x c1x", "new is the build that the coordinator calls old"},
		{"swapped behind one wrapper", "a1x a2x", "a2x a1x", "new is the build that the coordinator calls old"},
		{"one copy twice", "a1x b1x", "b1x b1x", "the same build as new and as old"},
		{"one build compiled twice", "a1x b2x", "c2x d2x", "new is the build that the coordinator calls old"},
		{"a third build", "a1x b2x", "a1x c3x", "old searches differently"},
		{"a copy with other files", "a1x b2x", "a3x b2x", "new searches differently"},
		{"not told apart", "a1x b1x", "c1x d1x", "does not tell it from old; give each build an id name"},
		{"no signature", "a-x b2x", "c-x b2x", "does not repeat"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if err := compareEngines(engines(c.ours), engines(c.theirs)); c.refusal != "" {
				wantError(t, err, c.refusal)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAWorkerRunsNoMoreJobsThanItsMemoryHolds(t *testing.T) {
	r := newRig(t, Options{Listen: "127.0.0.1:0"})
	hand := selfplay.PlayerSpec{Preset: "hand", HashMB: 1}
	played := background(t, func(ctx context.Context) error {
		_, err := selfplay.Match(ctx, chess.Game(), selfplay.MatchOptions{
			Players: []selfplay.PlayerSpec{hand, hand}, Pairs: 1, Limits: selfplay.Limits{Nodes: 1},
			Adjudication: selfplay.Adjudication{MaxPlies: 20}, Dir: filepath.Join(r.dir, "match"), Workers: r,
		})
		r.announceFinish()
		return err
	})
	o := WorkerOptions{Version: "v1", Games: []*games.Game{chess.Game()}, Jobs: 1 << 30, benchmark: r.benchmark}
	wantError(t, Work(t.Context(), r.address, o), "needs more memory")
	o.Jobs = 1
	if err := errors.Join(Work(t.Context(), r.address, o), played()); err != nil {
		t.Error(err)
	}
}

func TestAWorkerWithTheWrongBuildsIsRefused(t *testing.T) {
	// The seed changes how a build searches, and any other word only its content.
	builds := func(newer, older string) (players []selfplay.PlayerSpec) {
		for i, script := range []string{newer, older} {
			command, args := fakeengine.Command(strings.Fields(script)...)
			players = append(players,
				selfplay.PlayerSpec{Name: []string{"new", "old"}[i], Command: command, Args: args})
		}
		return players
	}
	r := newRig(t, Options{Listen: "127.0.0.1:0"})
	played := background(t, func(ctx context.Context) error {
		_, err := selfplay.Match(ctx, chess.Game(), selfplay.MatchOptions{
			Players: builds("seed=1", "seed=2"), Pairs: 1, Limits: selfplay.Limits{Nodes: 1},
			Adjudication: selfplay.Adjudication{MaxPlies: 20}, Dir: filepath.Join(r.dir, "match"), Workers: r,
		})
		r.announceFinish()
		return err
	})
	join := func(newer, older string) error {
		return Work(t.Context(), r.address, WorkerOptions{
			Version: "v1", Games: []*games.Game{chess.Game()}, Engines: builds(newer, older), Jobs: 1,
			benchmark: r.benchmark,
		})
	}
	wantError(t, join("seed=2 arm", "seed=1 arm"), "its engine new is the build that the coordinator calls old")
	wantError(t, join("seed=2", "seed=2"), "the same build as new and as old")
	if err := join("seed=1 arm", "seed=2 arm"); err != nil {
		t.Fatal(err)
	}
	if err := played(); err != nil {
		t.Error(err)
	}
}
