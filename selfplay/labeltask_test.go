package selfplay

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/selfplay/label"
)

func TestAWorkerLabelsTheSameGamesAndIsChecked(t *testing.T) {
	game := chess.Game()
	seed, _ := evalnet.Seed(game)
	evaluation, _ := (&evalnet.Weights{Game: game.Name, Tables: seed.Tables()}).MarshalBinary()
	labeller := PlayerSpec{Preset: "hand", Evaluator: fileWith(t, "my.eval", string(evaluation))}
	for _, records := range []string{"", strings.Repeat("1. e4 d5 2. exd5 0-1\n\n1. d4 -- 2. c4 1-0\n\n", 9)} {
		faults := map[string]string{
			`,\{"line":"startpos[^{]*\]$`: "]", `moves \w+`: "moves a1a8", `"scores":[^\]]*`: `"scores":[`,
		}
		if records != "" {
			faults["0-1"] = "1-0"
		}
		worker := &farWorker{t: t, game: game, inspect: func(order work.Order, result []byte) {
			for from, to := range faults {
				if _, _, err := order.Check(regexp.MustCompile(from).ReplaceAll(result, []byte(to))); err == nil {
					t.Errorf("a result passes with %s in place of %s", to, from)
				}
			}
		}}
		var journals [2][]byte
		for i, workers := range []Workers{nil, worker} {
			o := label.Options{
				Dir: t.TempDir(), Positions: 1500, Player: labeller, Nodes: 1, Seed: 5, Jobs: 2, Workers: workers,
			}
			if records != "" {
				o.Records = game.ReadRecords(strings.NewReader(records))
			}
			if err := label.Games(t.Context(), game, o); err != nil {
				t.Fatal(err)
			}
			journals[i], _ = os.ReadFile(filepath.Join(o.Dir, journal.FileName))
		}
		if lines := bytes.Count(journals[0], []byte("\n")); !bytes.Equal(journals[0], journals[1]) || lines < 10 ||
			records != "" && lines != 19 {
			t.Errorf("a worker gives\n%.900s\nwant\n%.900s", journals[1], journals[0])
		}
		settings := string(worker.task.Settings)
		if len(worker.task.Blobs) != 1 || strings.Contains(settings, "my.eval") {
			t.Errorf("%d blobs, want the evaluation; settings %s", len(worker.task.Blobs), settings)
		}
	}
}
