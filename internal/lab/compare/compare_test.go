package compare

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/lab/labtest"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/plain"
	"github.com/sentei/sentei/search"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEncodingFlipsAndCountsMaterial(t *testing.T) {
	if size := must(newEncoding(chess.Game())).size; size != 773 {
		t.Errorf("chess has %d bits, want 773", size)
	}
	for _, c := range []struct {
		game              *games.Game
		position, flipped string
		ones              int
		extra             string
	}{
		{chess.Game(), "r3k3/p7/8/8/8/8/8/4K2R w Kq - 0 1", "4k2r/8/8/8/8/8/P7/R3K3 b Qk - 0 1", 5 + 1 + 2, "pawn"},
		{shogi.Game(), "k8/9/9/9/9/9/9/1P7/4K4 b P2pr 1", "4k4/7p1/9/9/9/9/9/9/8K w R2Pp 1", 3 + 1 + 4, "rook"},
	} {
		e := must(newEncoding(c.game))
		ones, want := e.encode(nil, must(c.game.Parse(c.position))), e.encode(nil, must(c.game.Parse(c.flipped)))
		lead := 0
		for _, one := range ones {
			lead += e.worths()[one]
		}
		extra := c.game.Kinds[slices.IndexFunc(c.game.Kinds, func(k games.KindInfo) bool { return k.Name == c.extra })]
		if len(ones) != c.ones || lead != -extra.Value {
			t.Errorf("%s has %d ones and a lead of %d, want %d and %d", c.position, len(ones), lead, c.ones,
				-extra.Value)
		}
		got := (&sampler{encoding: e, flipped: e.flips()}).flip(ones)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%s flips to %v, want %v", c.position, got, want)
		}
	}
}

func TestMirrorExchangesTheWingsUnlessASideMayCastle(t *testing.T) {
	for _, c := range []struct {
		game               *games.Game
		position, mirrored string
	}{
		{chess.Game(), "r3k3/p7/8/8/8/8/8/4K2R w - - 0 1", "3k3r/7p/8/8/8/8/8/R2K4 w - - 0 1"},
		{chess.Game(), "r3k3/p7/8/8/8/8/8/4K2R w q - 0 1", "r3k3/p7/8/8/8/8/8/4K2R w q - 0 1"},
		{chess.Game(), "r3k3/p7/8/8/8/8/8/4K2R b K - 0 1", "r3k3/p7/8/8/8/8/8/4K2R b K - 0 1"},
		{shogi.Game(), "k8/9/9/9/9/9/9/1P7/4K4 b P2pr 1", "8k/9/9/9/9/9/9/7P1/4K4 b P2pr 1"},
	} {
		e := must(newEncoding(c.game))
		got, want := e.encode(nil, must(c.game.Parse(c.position))), e.encode(nil, must(c.game.Parse(c.mirrored)))
		(&sampler{encoding: e, mirrored: e.turned(games.First, true)}).mirror(got)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%s mirrors to %v, want %v", c.position, got, want)
		}
	}
}

func TestFilters(t *testing.T) {
	game := chess.Game()
	record := must(game.ParseLine("startpos moves e2e4 d7d5 e4d5 d8d5 b1c3"))
	record.Outcome = games.Outcome{Result: games.FirstWins, Ending: games.TimeForfeit}
	record.Tags = []games.Tag{
		{Name: "WhiteElo", Value: "2500"}, {Name: "BlackElo", Value: "2300"}, {Name: "TimeControl", Value: "120+1"},
	}
	for filter, want := range map[Filter]int{
		{}:                     0,
		{KeepTimeLosses: true}: 4,
		{KeepTimeLosses: true, KeepCaptures: true}: 6,
		{KeepTimeLosses: true, SkipPlies: 2}:       2,
		{KeepTimeLosses: true, PerGame: 3}:         3,
		{KeepTimeLosses: true, MinRating: 2400}:    4,
		{KeepTimeLosses: true, MinRating: 2401}:    0,
		{KeepTimeLosses: true, NoBullet: true}:     0,
	} {
		d := must(read(must(newEncoding(game)), labtest.Source([]games.Record{record, record}), Options{Filter: filter},
			0, nil))
		if got := d.training.positions(); got != want {
			t.Errorf("%+v leaves %d positions, want %d", filter, got, want)
		}
	}
}

func TestScoresDecideTheirShareOfATarget(t *testing.T) {
	game := chess.Game()
	e, record := must(newEncoding(game)), must(game.ParseLine("startpos moves e2e4 e7e5"))
	// White wins from a position that scores −75 for White, in which Black is to move.
	noted, commented := record, record
	noted.Notes = []games.Note{{}, {Scored: true, Score: 75}}
	commented.Moves, commented.Comments = record.Moves[:1], []string{"[%eval -0.75]"}
	for i, record := range []games.Record{noted, commented, record} {
		g := Filter{SkipPlies: 1}.encode(e, record, nil)
		g.scores = g.scores[:1]
		h := encodedGame{g.ones, g.starts, []float32{-g.scores[0]}} // A loss that flips to the same score.
		s := sampler{encoding: e, flipped: e.flips(), scoreShare: 0.5}
		_, targets := s.pairs(&pool{{g}, {h}}, 2, rand.New(rand.NewPCG(1, 0)))
		won := []float64{0.634, 0.634, 1}[i] // Half of 1, and half of 1/(1+e).
		for j, want := range []float64{won, 1 - won, 1 - won, won} {
			if math.Abs(float64(targets[j])-want) > 1e-3 {
				t.Fatalf("record %d has the targets %v, want %v for a win", i, targets, won)
			}
		}
	}
}

func TestShogiScoresAreReadOnTheScaleOfChess(t *testing.T) {
	game := shogi.Game()
	record := must(game.ParseLine("startpos moves 7g7f"))
	record.Notes = []games.Note{{Scored: true, Score: 9 * game.ScoreScale}}
	if g := (Filter{}).encode(must(newEncoding(game)), record, nil); g.scores[0] != 900 {
		t.Errorf("the scores are %v, want 900 first", g.scores)
	}
}

func smallOptions() Options {
	o := DefaultOptions()
	o.Epochs, o.AutoencoderEpochs, o.Pairs, o.Batch, o.TestPairs, o.SkipPlies, o.Validation, o.Jobs = 2, 1, 640, 32,
		400, 50, 0.3, 1
	return o
}

func TestTrainingLearnsResumesAndPlays(t *testing.T) {
	game, o := chess.Game(), smallOptions()
	records := labtest.OneSided(game, 200, 60)
	file, r, err := Train(t.Context(), game, labtest.Source(records), o)
	if err != nil {
		t.Fatal(err)
	}
	if m := r.Metrics; m.Accuracy < 0.85 || m.Material < 0.95 || m.Games != r.Games.HeldOut ||
		r.Autoencoder.WrongBits > 2*r.Autoencoder.Ones {
		t.Errorf("metrics %+v, autoencoder %+v", m, r.Autoencoder)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Checkpoints, o.Jobs = t.TempDir(), 3
	o.Progress = func(stage, _ string, done, total int) {
		if stage == "comparator" && done == total/2+1 {
			cancel()
		}
	}
	if _, _, err := Train(ctx, game, labtest.Source(records), o); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interruption gave %v", err)
	}
	if _, _, err := Train(t.Context(), game, labtest.Source(records[1:]), o); err == nil ||
		!strings.Contains(err.Error(), "other data") {
		t.Errorf("resuming on other games gave %v", err)
	}
	if resumed, _, err := Train(t.Context(), game, labtest.Source(records), o); err != nil ||
		!bytes.Equal(resumed, file) {
		t.Errorf("the resumed model differs; error %v", err)
	}

	o = smallOptions()
	o.From, o.Epochs, o.Tests = file, 0, []Test{{"all", labtest.Source(records)}}
	_, again, err := Train(t.Context(), game, labtest.Source(records), o)
	if err != nil || math.Abs(again.Metrics.Loss-r.Metrics.Loss) > 1e-3 || again.Tests[0].Games != r.Games.HeldOut {
		t.Errorf("the stored model measures %+v and %+v, want %+v; error %v", again.Metrics, again.Tests, r.Metrics,
			err)
	}
	// Reversed results make the groups of games disagree.
	for i := range len(records) / 3 {
		records[3*i].Outcome.Result ^= games.FirstWins ^ games.SecondWins
	}
	if _, r, err := Train(t.Context(), game, labtest.Source(records), o); err != nil || r.Metrics.Accuracy95 < 0.03 ||
		r.Metrics.Accuracy95 <= again.Metrics.Accuracy95 {
		t.Errorf("mixed results measure %+v; error %v", r.Metrics, err)
	}
	if _, err := Load(shogi.Game(), file); err == nil {
		t.Error("shogi took a model of chess")
	}
	checkPlay(t, game, file, records)
}

func checkPlay(t *testing.T, game *games.Game, file []byte, records []games.Record) {
	model := must(Load(game, file))
	trained, c := must(loadNetwork(model.encoding, file)), &comparer{Model: model, cache: make([]code, 3)}
	random := rand.New(rand.NewPCG(1, 0))
	for range 30 {
		a, b := records[random.IntN(5)].Final(), records[random.IntN(5)].Final()
		logits := trained.compare([][]int32{model.encode(nil, a), model.encode(nil, b)}, nn.Pass{}).Data
		x, y := c.code(a), c.code(b)
		if got, want := c.compare(&x, &y), (logits[0]-logits[1])/2; math.Abs(float64(got-want)) > 1e-3 {
			t.Fatalf("play compares at %v, and training at %v", got, want)
		}
	}
	// One ply deep, Algorithm 4 takes the child that compares best with the root.
	for _, p := range []games.Position{game.Start(), must(game.ParseLine("startpos moves e2e4")).Final()} {
		root, sign := c.code(p), float32(1-2*int(p.Side()))
		best, most := games.NoMove, float32(math.Inf(-1))
		for _, m := range p.Moves(games.All, nil) {
			child := c.code(games.Record{Start: p, Moves: []games.Move{m}}.Final())
			if value := sign * c.compare(&child, &root); value > most {
				best, most = m, value
			}
		}
		if r := must(model.NewPlayer(plain.Options{}, 1, true).Play(t.Context(),
			search.Turn{Position: p, Limits: search.Limits{Depth: 1}})); r.Move != best || r.Scored {
			t.Errorf("%s: chose %s, want %s without a score", p, p.FormatMove(r.Move), p.FormatMove(best))
		}
	}
}

func TestTooFewGames(t *testing.T) {
	game := chess.Game()
	if _, _, err := Train(t.Context(), game, labtest.Source(labtest.OneSided(game, 1, 60)),
		smallOptions()); err == nil || !strings.Contains(err.Error(), "too few games") {
		t.Errorf("one game gave %v", err)
	}
}

func TestNoBulletReadsEachFormOfTimeControl(t *testing.T) {
	for control, kept := range map[string]bool{
		"60+1": false, "120+2": true, "40/60": false, "40/7200:3600": true, "?": true, "": true,
	} {
		record := games.Record{
			Outcome: games.Outcome{Result: games.FirstWins}, Tags: []games.Tag{{Name: "TimeControl", Value: control}},
		}
		if (Filter{NoBullet: true}).passes(record) != kept {
			t.Errorf("%q: want kept to be %v", control, kept)
		}
	}
}
