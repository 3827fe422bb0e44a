package selfplay

import (
	"context"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay/internal/sampler"
)

// farWorker does every unit knowing only what would cross a network.
type farWorker struct {
	t       testing.TB
	game    *games.Game
	engines []PlayerSpec
	host    player.Host
	// tamper may change a task's settings, and inspect sees each result.
	tamper  func(string) string
	inspect func(work.Order, []byte)

	task   work.Task
	opened work.Opened
}

func (*farWorker) Attach(context.Context, string) error { return nil }

func (w *farWorker) Run(ctx context.Context, batch work.Batch) (err error) {
	if w.task = batch.Task; w.tamper != nil {
		w.task.Settings = []byte(w.tamper(string(w.task.Settings)))
	}
	if w.opened, err = OpenTask(ctx, w.game, w.task, w.engines, nil, w.host, w.t.TempDir()); err != nil {
		return err
	}
	job := w.opened.NewJob(1)
	defer job.Close()
	for {
		order, ok := batch.Take(ctx, 1)
		if !ok {
			return ctx.Err()
		}
		unit, _ := json.Marshal(order.Unit)
		result, err := job.Do(ctx, unit)
		if err != nil {
			return err
		}
		if w.inspect != nil {
			w.inspect(order, result)
		}
		_, commit, err := order.Check(result)
		if err == nil {
			err = commit()
		}
		if err != nil {
			return err
		}
	}
}

func TestAWorkerPlaysTheSameMatchWithoutAPath(t *testing.T) {
	game := shogi.Game()
	model := fileWith(t, "my.sentei", string(game.Models[pruning.Paper]))
	o := cheapMatch(t, 2, "paper,name=own,model="+model, "hand,futility.margin=20", "none,nodes=60")
	o.Openings = []string{fileWith(t, "book.txt", "startpos moves 7g7f 3c3d\nstartpos moves 2g2f\n")}
	o.Gauntlet, o.Dir = true, t.TempDir()
	want, _ := playMatch(t, game, o)
	wantGames := timelessGames(t, game, o.Dir)

	worker := &farWorker{t: t, game: game}
	o.Dir = t.TempDir()
	o.Workers = worker
	got, err := Match(t.Context(), game, o)
	if err != nil {
		t.Fatal(err)
	}
	if timeless(t, got) != timeless(t, want) || timelessGames(t, game, o.Dir) != wantGames {
		t.Errorf("a worker gives\n%v\nwant\n%v", got, want)
	}
	if settings := string(worker.task.Settings); len(worker.task.Blobs) != 2 ||
		strings.Contains(settings, "my.sentei") || strings.Contains(settings, "book.txt") {
		t.Errorf("%d blobs, want the model and the book; settings %s", len(worker.task.Blobs), settings)
	}
}

func TestAWorkerTunesToTheSameValues(t *testing.T) {
	o := cheapTune(t, 18, "hand", "futility")
	o.Match.Adjudication.ResignScore, o.Match.Adjudication.ResignMoves = 60, 1
	want := mustTune(t, chess.Game(), o)
	o.Dir = t.TempDir()
	worker := &farWorker{t: t, game: chess.Game()}
	o.Match.Workers = worker
	got, err := Tune(t.Context(), chess.Game(), o)
	if err != nil || worker.opened.NewJob == nil {
		t.Fatalf("the worker opened %+v, error %v", worker.opened, err)
	}
	if !maps.Equal(got.Params, want.Params) || contentOf(t, got.PathFile) != contentOf(t, want.PathFile) {
		t.Errorf("a worker tunes to %v, want %v", got.Params, want.Params)
	}
}

func TestAWorkerCollectsTheSameFile(t *testing.T) {
	type packedSamples struct {
		Counts []int
		File   []byte
	}
	var files [2]string
	worker := &farWorker{t: t, game: chess.Game(), inspect: func(order work.Order, result []byte) {
		var packed packedSamples
		if err := json.Unmarshal(result, &packed); err != nil {
			t.Fatal(err)
		}
		other, _ := sampler.Samples{}.File(pruning.Schema{Game: "shogi"})
		for name, bad := range map[string]packedSamples{
			"a cut file": {packed.Counts, packed.File[:len(packed.File)-9]}, "another schema": {[]int{0}, other},
			"a count too high": {append([]int{1}, packed.Counts[1:]...), nil},
			"a negative count": {[]int{-1}, packed.File},
			"a count too many": {append(slices.Clone(packed.Counts), 1), packed.File},
			"no positions":     {nil, packed.File},
		} {
			data, _ := json.Marshal(bad)
			if _, _, err := order.Check(data); err == nil {
				t.Errorf("a result with %s was accepted", name)
			}
		}
	}}
	for i, workers := range []Workers{nil, worker} {
		o := CollectOptions{Out: filepath.Join(t.TempDir(), "out"), Positions: 170, Nodes: 300, Jobs: 1}
		o.Workers = workers
		o.Player.HashMB, o.Recorder.Audit = 1, 0.2
		if _, err := Collect(t.Context(), chess.Game(), o); err != nil {
			t.Fatal(err)
		}
		files[i] = contentOf(t, o.Out)
	}
	if files[0] != files[1] || worker.opened.NewJob == nil {
		t.Error("a worker's samples differ")
	}
}

func TestAWorkerReadsNoPathThatATaskNames(t *testing.T) {
	for _, c := range []struct{ setting, refusal string }{
		{`"Evaluator":"my.net"`, `no built-in evaluator "my.net"`},
		{`"files":{"model":"my.sentei"}`, "unknown or missing"},
		{`"engine":"my-program"`, "--engine my-program=PROGRAM"},
	} {
		o := cheapMatch(t, 1, "hand", "none")
		worker := &farWorker{
			t: t, game: chess.Game(),
			tamper: func(s string) string { return strings.Replace(s, `"Restart"`, c.setting+`,"Restart"`, 1) },
		}
		o.Workers = worker
		_, err := Match(t.Context(), chess.Game(), o)
		wantRefusal(t, err, c.refusal)
	}
}

func TestAWorkerUsesItsOwnEngineWithTheCoordinatorsOptions(t *testing.T) {
	book, otherBook := fileWith(t, "book", "a"), fileWith(t, "book", "b")
	command, _ := fakeengine.Command()
	name := PlayerSpec{Command: command}.Label()
	for _, c := range []struct {
		script, settings, refusal string
		alike                     bool
	}{
		{"name=Fake", ",option.Book File=" + fileWith(t, "copy", "a"), "", true},
		{"name=Other", ",option.Book File=" + book, "", false},
		{"no960", ",option.Book File=" + book, "", false},
		{"name=Fake", ",option.Book File=" + otherBook, "", false},
		{"name=Fake", "", "Book File may name a file", false},
		{"name=Fake", ",option.Skill=3", "the coordinator sets Skill", false},
	} {
		log := filepath.Join(t.TempDir(), "log")
		declared, err := parsePlayer(fakeengine.Player(c.script, "log="+log) + ",name=" + name + c.settings)
		if err != nil {
			t.Fatal(err)
		}
		worker := &farWorker{t: t, game: chess.Game(), engines: []PlayerSpec{declared}}
		o := fakeMatch(t, 1, ",option.Skill=70,option.Book File="+book)
		o.Adjudication.MaxPlies = 14
		o.Workers = worker
		if _, err = Match(t.Context(), chess.Game(), o); c.refusal != "" {
			wantRefusal(t, err, c.refusal)
			continue
		}
		if alike := worker.opened.Engines[0].Identity == worker.task.Engines[0].Identity; err != nil ||
			alike != c.alike {
			t.Errorf("%+v: %v against %v, error %v", c, worker.opened.Engines, worker.task.Engines, err)
		}
		wantPhrases(t, contentOf(t, log), "name Skill value 70", "value "+declared.Options[0].Value, "go nodes")
	}
}

func TestASlowWorkersEnginesGetMoreTime(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	o := fakeMatch(t, 1, "", "log="+log)
	o.Limits, o.Adjudication.MaxPlies = Limits{Nodes: 50, Time: time.Hour, Increment: time.Minute}, 14
	engine := o.Players[0]
	engine.Name = ""
	worker := &farWorker{t: t, game: chess.Game(), engines: []PlayerSpec{engine}}
	o.Workers = worker
	if _, err := Match(t.Context(), chess.Game(), o); err != nil {
		t.Fatal(err)
	}
	job := worker.opened.NewJob(1.5)
	defer job.Close()
	if _, err := job.Do(t.Context(), []byte(`{"pair":0}`)); err != nil || !worker.task.Timed {
		t.Fatalf("timed: %v, error %v", worker.task.Timed, err)
	}
	wantPhrases(t, contentOf(t, log), "time 5400000", "winc 90000", "nodes 50")
}
