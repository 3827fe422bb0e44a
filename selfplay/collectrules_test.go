package selfplay

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi"
)

func collectFrom(t *testing.T, name, content string, positions int) CollectOptions {
	o := CollectOptions{Out: filepath.Join(t.TempDir(), "out"), Positions: positions, Depth: 4, Jobs: 1}
	o.Records, o.Player.HashMB, o.Recorder.Audit = []string{fileWith(t, name, content)}, 1, 0.5
	return o
}

func TestACollectionKeepsItsRulesOnWorkersAndInItsJournal(t *testing.T) {
	const nearTry = "9/9/3K5/9/9/9/1p7/9/k8 b Pp 1\n"
	collect := func(game *games.Game, workers Workers) string {
		o := collectFrom(t, "a.sfen", nearTry, 1)
		o.Workers, o.Depth = workers, 6
		if _, err := Collect(t.Context(), game, o); err != nil {
			t.Fatal(err)
		}
		return contentOf(t, o.Out)
	}
	try := shogiUnder(t, "try")
	if here := collect(try, nil); here == collect(shogi.Game(), nil) {
		t.Error("the rule changes nothing")
	} else if here != collect(try, &farWorker{t: t, game: shogi.Game()}) {
		t.Error("a worker's samples differ")
	}

	o := CollectOptions{Out: filepath.Join(t.TempDir(), "out"), Positions: 5000, Nodes: 100, Jobs: 1}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Progress = func(done, _ int) {
		if done > 0 {
			cancel()
		}
	}
	if _, err := Collect(ctx, try, o); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	_, err := Collect(t.Context(), shogi.Game(), o)
	wantRefusal(t, err, "entering-king", "try")
}

func TestACollectionFollowsABooksWeights(t *testing.T) {
	// Only the rare line is long enough to give two positions in one stretch.
	const book = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\n" +
		"1g1f none 0 0 9000000\n9g9f none 0 0 9000000\n5g5f none 0 0 1\n" +
		"sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/4P4/PPPP1PPPP/1B5R1/LNSGKGSNL w - 2\n5c5d\n"
	for seed := range uint64(10) {
		c := collection{CollectOptions: collectFrom(t, "a.db", book, 2).withDefaults(), game: shogi.Game()}
		c.Seed = seed
		if err := c.readRecords(t.Context()); err != nil || len(c.batches[0]) != 2 || c.batches[0][1].Positions != 1 {
			t.Errorf("seed %d: %+v, %v", seed, c.batches, err)
		}
	}
}
