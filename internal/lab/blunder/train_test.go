package blunder

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/lab/labtest"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/training"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/search"
)

// unscored returns rated games with many errors, and no comments.
func unscored(count int) training.Source {
	return func(yield func(games.Record, error) bool) {
		for _, record := range labtest.OneSided(chess.Game(), count, 8) {
			record.Tags = []games.Tag{{Name: "WhiteElo", Value: "1150"}, {Name: "BlackElo", Value: "1950"}}
			if !yield(record, nil) {
				return
			}
		}
	}
}

func TestTrainingResumesFromTheCache(t *testing.T) {
	game, o := chess.Game(), DefaultOptions()
	o.ScoutDepth = rootDepth
	o.Trees, o.Layers, o.Epochs, o.Drop, o.KeepSound, o.Validation, o.Cache = 3, []int{8}, 2, 8, 0.4, 0.3, t.TempDir()
	o.Judge = &searchpool.Player{Limits: search.Limits{Depth: 2}, Open: func(context.Context) (search.Player, error) {
		return search.New(game, search.Options{Preset: "hand", HashMB: 1})
	}}
	const count = 48
	ctx, interrupt := context.WithCancel(t.Context())
	o.Progress = func(_, _ string, done, _ int) {
		if done == 10 {
			interrupt()
		}
	}
	if _, _, err := Train(ctx, game, unscored(count), o); !errors.Is(err, context.Canceled) {
		t.Fatalf("an interrupted training gave %v", err)
	}
	o.Progress, o.Jobs = nil, 3
	first, r, err := Train(t.Context(), game, unscored(count), o)
	if c := r.Games; err != nil || c.Cached < 10 || c.Cached == count || c.Judged != count || len(r.Trials) != 14 ||
		len(r.Trials[0].Bands) != 2 {
		t.Fatalf("%v, %+v", err, r)
	}
	o.Jobs, o.Judge.Open = 1, func(context.Context) (search.Player, error) {
		return nil, errors.New("the judge was asked")
	}
	second, r, err := Train(t.Context(), game, unscored(count), o)
	if err != nil || r.Games.Cached != count || !bytes.Equal(first, second) {
		t.Fatalf("from the cache: %v, %+v", err, r.Games)
	}
	if _, err := Load(game, second); err != nil {
		t.Error(err)
	}
	scaled, other := o, o
	scaled.Pawn, other.Judge = 50, &searchpool.Player{Open: o.Judge.Open, Identity: []journal.Setting{{Name: "other"}}}
	for _, o := range []Options{scaled, other} {
		if _, _, err := Train(t.Context(), game, unscored(count), o); err == nil ||
			!strings.Contains(err.Error(), "the judge was asked") {
			t.Errorf("another judge or scale gave %v", err)
		}
	}
}

func TestATrainingThatSearchedNothingLeavesNoCache(t *testing.T) {
	o := DefaultOptions()
	o.Cache = filepath.Join(t.TempDir(), "cache")
	_, _, err := Train(t.Context(), chess.Game(), unscored(1), o)
	if _, left := os.Stat(o.Cache); err == nil || !errors.Is(left, fs.ErrNotExist) {
		t.Errorf("training gave %v, and looking for its cache %v", err, left)
	}
}

func TestTheThesisHasItsFeatures(t *testing.T) {
	if board, metadata := len(columnsOf(BoardSet)), len(columnsOf(MetadataSet)); board != 2*17-1 || metadata != 13+5 {
		t.Errorf("%d board and %d metadata features", board, metadata)
	}
}

func TestShippedModel(t *testing.T) {
	game := chess.Game()
	model := must(Load(game, Shipped(game)))
	risk := func(line string, rating int) float64 {
		return must(model.Next(t.Context(), must(game.ParseLine(line)), rating)).Probability
	}
	const sharp = "startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 f3g5 d7d5 e4d5 f6d5 g5f7 e8f7 d1f3"
	calm, weak, strong := risk("startpos moves e2e4", 1100), risk(sharp, 1100), risk(sharp, 1900)
	if forced := risk("7k/8/8/8/8/8/6q1/7K w - - 0 1", 1100); forced != 0 || calm > 0.05 || strong < 2*calm ||
		weak <= strong {
		t.Errorf("forced %v, calm %v, sharp %v at 1100 and %v at 1900", forced, calm, weak, strong)
	}
	sound, lost := parse(t, fmt.Sprintf(opening, "", defended))[0], parse(t, fmt.Sprintf(opening, "", mated))[0]
	a, b := must(model.Risks(t.Context(), sound, 0, 1))[5], must(model.Risks(t.Context(), lost, 0, 3))[5]
	if fmt.Sprint(a) != fmt.Sprint(b) || a.Rating != 1450 {
		t.Errorf("the risk depends on what follows: %+v and %+v", a, b)
	}
	if _, err := Load(shogi.Game(), Shipped(game)); err == nil {
		t.Error("the model loads for shogi")
	}
}

// FuzzLoad varies the description, since the checksum would refuse any changed file.
func FuzzLoad(f *testing.F) {
	game := chess.Game()
	const regression = `{"terms":[{"feature":"rating","knots":[1,1,2000],"heights":[0,1,2]}]}`
	f.Add([]byte(`{"game":"chess","version":1,"scout":{"preset":"hand"},"regressions":[` + regression + "," +
		regression + "]}"))
	f.Add([]byte(
		`{"game":"chess","version":1,"regressions":[{"terms":[{"feature":"rating","knots":[1],"heights":[]}]}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		data, err := nn.Marshal(kind, json.RawMessage(text), newCommittee(4, nil).params(), nn.Exact)
		if err != nil {
			return
		}
		if model, err := Load(game, data); err == nil {
			if risk := must(model.Next(t.Context(), games.Record{Start: game.Start()},
				0)); math.IsNaN(risk.Probability) {
				t.Errorf("risk %+v", risk)
			}
		}
	})
}
