package sequence

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/lab/labtest"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/search"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// habits returns games that follow one of two lines, which differ in the first
// move and the fifth, and then end with any two moves.
func habits(game *games.Game, lines [2]string) (records []games.Record) {
	for i := range 300 {
		record := must(game.ParseLine("startpos moves " + lines[i%2]))
		for _, pick := range []int{i / 2, i / 20} {
			moves := record.Final().Moves(games.All, nil)
			record.Moves = append(record.Moves, moves[pick%len(moves)])
		}
		record.Outcome.Result = games.FirstWins
		records = append(records, record)
	}
	return records
}

func smallOptions() Options {
	o := DefaultOptions()
	o.Embedding, o.Hidden, o.Batch, o.Epochs, o.Rate, o.Validation, o.Patience = 16, 24, 60, 12, 0.03, 0.2, 0
	return o
}

func TestRemembersTheFirstMoveInEitherGame(t *testing.T) {
	for game, lines := range map[*games.Game][2]string{
		chess.Game(): {"e2e4 a7a6 g1f3 h7h6 b1c3", "d2d4 a7a6 g1f3 h7h6 c2c4"},
		shogi.Game(): {"7g7f 1c1d 9g9f 9c9d 5g5f", "2g2f 1c1d 9g9f 9c9d 4g4f"},
	} {
		records := habits(game, lines)
		file, r, err := Train(t.Context(), game, labtest.Source(records), smallOptions())
		if err != nil {
			t.Fatal(err)
		}
		if m := r.Metrics; m.Accuracy < 0.55 || m.LegalAccuracy < m.Accuracy || m.Moves != 7*r.Games.HeldOut {
			t.Errorf("%s: %+v", game.Name, m)
		}
		player := must(Load(game, file)).NewPlayer("")
		for _, record := range records[:2] {
			want := record.Moves[4]
			record.Moves = record.Moves[:4]
			if got := must(player.Play(t.Context(),
				search.Turn{Position: record.Final(), Start: record.Start, Moves: record.Moves})); got.Move != want {
				t.Errorf("%s: played %s", game.FormatLine(record), record.Final().FormatMove(got.Move))
			}
		}
		// Far from what it knows, and without a history, it still plays legally.
		for _, record := range labtest.OneSided(game, 10, 40) {
			p := record.Final()
			if got := must(player.Play(t.Context(), search.Turn{Position: p})); p.Outcome().Result == games.Undecided &&
				!p.Legal(got.Move) {
				t.Errorf("%s: an illegal move", p)
			}
		}
	}
}

func TestBatchesMeasureAsSingleGamesDo(t *testing.T) {
	game, o := chess.Game(), smallOptions()
	o.Words, o.PaperFilter = 60, true
	records := slices.Concat(labtest.OneSided(game, 30, 21), labtest.OneSided(game, 30, 8))
	tr := must(newTrainer(game, labtest.Source(records), o, nil))
	model := tr.newModel(Trial{Embedding: 8, Hidden: 8})
	var want Metrics
	for _, l := range tr.data.training {
		for ply := 0; ply < len(l.moves); ply += 2 {
			logits, p := model.predict(game.Start(), l.moves[:ply]),
				games.Record{Start: game.Start(), Moves: l.moves[:ply]}.Final()
			first := model.Words[model.firstChoice(logits)-reserved]
			if !slices.ContainsFunc(p.Moves(games.All, nil), func(m games.Move) bool {
				return analysis.Notate(p, m) == first
			}) {
				want.Illegal++
			}
			want.Moves++
			want.Loss += nn.SoftmaxLoss(&nn.Matrix{Rows: 1, Cols: len(logits), Data: logits}, l.entries[ply:ply+1])
			if l.entries[ply] == rare {
				want.Loss += math.Log(float64(model.RareWords))
			}
		}
	}
	got := (&batch{model: model, stride: 2}).measure(game, tr.data.training, nn.Pass{})
	if got.Moves != want.Moves || got.Illegal != want.Illegal ||
		math.Abs(got.Loss-want.Loss/float64(want.Moves)) > 1e-4 || got.RareRate == 0 {
		t.Errorf("got %+v, want the sums %+v", got, want)
	}
}

func TestFiltersAndDuplicates(t *testing.T) {
	game := chess.Game()
	records := labtest.OneSided(game, 6, 10)
	long := must(game.ParseLine("startpos moves g1f3 g8f6 f3g1 f6g8"))
	long.Moves, long.Outcome.Result = slices.Repeat(long.Moves, 50), games.FirstWins
	records = append(records, records[0], long, must(game.ParseLine("4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves h1h2")))
	for _, c := range []struct {
		options                     Options
		kept, duplicates, predicted int
	}{{Options{}, 7, 1, 260}, {Options{KeepDuplicates: true}, 8, 0, 270}, {Options{PaperFilter: true}, 3, 1, 15}} {
		d := must(read(game, labtest.Source(records), c.options))
		if d.census.Training != c.kept || d.census.Duplicates != c.duplicates || d.targets(d.training) != c.predicted {
			t.Errorf("%+v: %+v with %d moves", c, d.census, d.targets(d.training))
		}
	}
}

func TestGridKeepsTheLeastLoss(t *testing.T) {
	game, o := chess.Game(), smallOptions()
	o.Epochs, o.Grid = 1, &Grid{Batch: []int{5000, 30}, Embedding: []int{8}, Hidden: []int{1, 16}, Moves: 1500}
	records := habits(game, [2]string{"e2e4 e7e5 g1f3", "e2e4 e7e5 b1c3"})
	_, r, err := Train(t.Context(), game, labtest.Source(records), o)
	if err != nil || len(r.Grid) != 4 || r.Sizes != r.Grid[3] {
		t.Errorf("chose %+v of %+v; error %v", r.Sizes, r.Grid, err)
	}
}

// counter scores a position by its material.
type counter struct {
	search.Player
	game *games.Game
}

func (counter) NewGame(context.Context) error { return nil }

func (c counter) Play(_ context.Context, turn search.Turn) (r search.Result, _ error) {
	for _, piece := range turn.Position.(games.Mailbox).Board() {
		r.Score += c.game.Kinds[piece.Kind()].Value * (1 - 2*int(piece.Side()^turn.Position.Side()))
	}
	// It calls the position before the moves level.
	if turn.Moves == nil {
		r.Score = 0
	}
	r.Scored = true
	return r, nil
}

func TestLossIsTheFallInTheMoversScore(t *testing.T) {
	game := chess.Game()
	record := must(game.ParseLine("6k1/5ppp/8/8/8/8/r7/1R2K3 w - - 0 1"))
	move := func(text string) games.Move { return must(record.Start.ParseMove(text)) }
	judges := searchpool.New(1, searchpool.Player{Open: func(context.Context) (search.Player, error) {
		return counter{game: game}, nil
	}})
	var got [3]games.Score
	err := judges.Each(t.Context(), 1, nil, func(
		ctx context.Context, instances []*searchpool.Instance, _ int,
	) (err error) {
		got, err = question{record, [3]games.Move{move("b1b8"), move("b1c1"), move("b1c1")}}.losses(ctx, instances[0])
		return err
	})
	if pawns := 3 * game.Kinds[1].Value; err != nil || got != [3]games.Score{0, pawns, pawns} {
		t.Errorf("losses %v, want 0 for the mate and %d for the rest; error %v", got, pawns, err)
	}
}

func TestABuiltInJudgesLossesAreInCentipawns(t *testing.T) {
	game := chess.Game()
	record := must(game.ParseLine("startpos moves e2e4 e7e5"))
	m := must(record.Final().ParseMove("f1a6"))
	judges := searchpool.New(1, searchpool.Player{
		Limits: search.Limits{Depth: 3},
		Open:   func(context.Context) (search.Player, error) { return search.New(game, search.Options{HashMB: 1}) },
	})
	err := judges.Each(t.Context(), 1, nil, func(ctx context.Context, judge []*searchpool.Instance, _ int) error {
		own := must(analysis.Assess(ctx, judge[0], record)).Score +
			must(analysis.Assess(ctx, judge[0], analysis.Extend(record, m))).Score
		got, err := question{record, [3]games.Move{m, m, m}}.losses(ctx, judge[0])
		if want := analysis.InChess(own, game.Evaluators[0].Pawn); own < 100 || got[0] < want-1 || got[0] > want+1 {
			t.Errorf("a loss of %d in the judge's scores is given as %d, want %d", own, got[0], want)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzLoad(f *testing.F) {
	game := chess.Game()
	params := newModel(dictionary{Words: []string{"e4", "d4"}}, 2, 2, nil).params()
	f.Add(`{"game":"chess","words":["e4","e4"],"rare_words":-1}`)
	f.Add(`{"game":"chess","words":["e4"]}`)
	f.Fuzz(func(t *testing.T, meta string) {
		// A file with invalid JSON cannot be written, and Load then gets nothing.
		data, _ := nn.Marshal(Kind, json.RawMessage(meta), params, nn.Compact)
		if model, err := Load(game, data); err == nil {
			if r := must(model.NewPlayer("").Play(t.Context(),
				search.Turn{Position: game.Start()})); !game.Start().Legal(r.Move) {
				t.Error("an illegal move")
			}
		}
	})
}
