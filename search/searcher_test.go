package search_test

import (
	"context"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

func TestSearchAllocatesNothingPerNode(t *testing.T) {
	withAndWithoutHistories(t, func(t *testing.T, game *games.Game, params map[string]int) {
		p := playedPositions(t, game, 10)[9]
		for _, preset := range search.Presets() {
			s := newSearcher(t, game, search.Options{Preset: preset, Params: params})
			allocations := func(nodes uint64) float64 {
				return testing.AllocsPerRun(2, func() {
					s.Search(context.Background(), p, search.Limits{Nodes: nodes})
				})
			}
			if short, long := allocations(100), allocations(50_000); long > short {
				t.Errorf("%s: %v allocations in 100 nodes, %v in 50,000", preset, short, long)
			}
		}
	})
}

func TestNewGameMakesASearcherAsNew(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *games.Game) {
		positions := playedPositions(t, game, 12)
		for _, options := range []search.Options{{}, {Preset: "hand", Params: allHistories()}} {
			used := newSearcher(t, game, options)
			for _, p := range positions {
				if err := used.NewGame(t.Context()); err != nil {
					t.Fatal(err)
				}
				limits := search.Limits{Nodes: 5000}
				got, want := used.Search(t.Context(), p, limits),
					newSearcher(t, game, options).Search(t.Context(), p, limits)
				if got.Elapsed, want.Elapsed = 0, 0; !reflect.DeepEqual(got, want) {
					t.Fatalf("%s: a used searcher gives %+v, a new one %+v", p, got, want)
				}
			}
		}
	})
}

func TestAuditsLeaveTheSearchAsItWas(t *testing.T) {
	withAndWithoutHistories(t, func(t *testing.T, game *games.Game, params map[string]int) {
		options := search.Options{Preset: "hand", Params: params}
		plain, audited := newSearcher(t, game, options), newSearcher(t, game, options)
		recorder, err := audited.Record(pruning.RecorderOptions{Audit: 0.2})
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range playedPositions(t, game, 20) {
			limits := search.Limits{Depth: 5}
			got, want := audited.Search(t.Context(), p, limits), plain.Search(t.Context(), p, limits)
			if got.Score != want.Score || !reflect.DeepEqual(got.PV, want.PV) {
				t.Fatalf("%s: with audits %+v, without %+v", p, got, want)
			}
		}
		if recorder.Take().Len() == 0 {
			t.Error("nothing was audited")
		}
	})
}

func TestParallelSearch(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *games.Game) {
		s := newSearcher(t, game, search.Options{Threads: 4, HashMB: 1})
		for _, p := range playedPositions(t, game, 4) {
			result := s.Search(t.Context(), p, search.Limits{Nodes: 60_000})
			checkLine(t, p, result)
			if result.Nodes < 60_000 {
				t.Errorf("stopped after %d nodes", result.Nodes)
			}
		}
	})
	game := chess.Game()
	s := newSearcher(t, game, search.Options{Threads: 4})
	if got := s.Search(t.Context(), parse(t, game, "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"),
		search.Limits{Depth: 12}); got.Score != games.Mate-3 {
		t.Errorf("score %d, want a mate in 3 plies", got.Score)
	}
}

func TestLimits(t *testing.T) {
	game := shogi.Game()
	p, s := game.Start(), newSearcher(t, game, search.Options{})
	if got := s.Search(t.Context(), p, search.Limits{Depth: 4}); got.Depth != 4 {
		t.Errorf("depth 4 reached depth %d", got.Depth)
	}
	if got := s.Search(t.Context(), p, search.Limits{Nodes: 3000}); got.Nodes < 3000 || got.Nodes > 3010 {
		t.Errorf("3000 nodes searched %d", got.Nodes)
	}
	checkLine(t, p, s.Search(t.Context(), p, search.Limits{Nodes: 1}))
	for _, cpu := range []bool{false, true} {
		got := s.Search(t.Context(), p, search.Limits{MoveTime: 20 * time.Millisecond, CPUClock: cpu})
		if checkLine(t, p, got); got.Elapsed < 20*time.Millisecond {
			t.Errorf("a move time of 20ms ended after %v", got.Elapsed)
		}
	}
	checkLine(t, p, s.Search(t.Context(), p, search.Limits{Clocks: [2]search.Clock{{Remaining: -time.Second}}}))

	crowded := parse(t, chess.Game(), "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - - 0 1")
	got := newSearcher(t, chess.Game(), search.Options{}).Search(t.Context(), crowded, search.Limits{Nodes: 100})
	if checkLine(t, crowded, got); got.Nodes > 2100 {
		t.Errorf("100 nodes on a crowded board searched %d", got.Nodes)
	}

	only, _ := p.ParseMove("9g9f")
	if got := s.Search(t.Context(), p, search.Limits{Depth: 3, Moves: []games.Move{only}}); got.Move != only {
		t.Errorf("played %s, which is not the one move allowed", p.FormatMove(got.Move))
	}
}

func TestContextStopsASearchWithAMove(t *testing.T) {
	game := chess.Game()
	ctx, cancel := context.WithCancel(t.Context())
	s := newSearcher(t, game, search.Options{Threads: 2, OnInfo: func(info search.Info) {
		if info.Depth == 5 {
			cancel()
		}
	}})
	checkLine(t, game.Start(), s.Search(ctx, game.Start(), search.Limits{}))
	result, err := s.Play(ctx, search.Turn{Position: game.Start()})
	if checkLine(t, game.Start(), result); err == nil {
		t.Error("Play after the context ended gave no error")
	}
}

func TestPonderingSuspendsTheClock(t *testing.T) {
	game, hit := chess.Game(), make(chan struct{})
	closed := false
	s := newSearcher(t, game, search.Options{OnInfo: func(info search.Info) {
		if info.Depth >= 8 && !closed {
			closed = true
			close(hit)
		}
	}})
	if got := s.Search(t.Context(), game.Start(),
		search.Limits{MoveTime: time.Microsecond, PonderHit: hit}); got.Depth < 8 {
		t.Errorf("stopped at depth %d, before the ponder hit", got.Depth)
	}
}

func TestMultiPVGivesDistinctMovesInOrder(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *games.Game) {
		var lines []search.Info
		s := newSearcher(t, game, search.Options{MultiPV: 3, OnInfo: func(info search.Info) {
			lines = append(lines[:info.Rank-1], info)
		}})
		result := s.Search(t.Context(), game.Start(), search.Limits{Depth: 6})
		if len(lines) != 3 || lines[0].Move != result.Move {
			t.Fatalf("lines %+v for result %+v", lines, result)
		}
		for i, line := range lines {
			checkLine(t, game.Start(), line.Result)
			if line.Move == lines[(i+1)%3].Move || i > 0 && line.Score > lines[i-1].Score {
				t.Errorf("line %d repeats a move or is out of order: %+v", i+1, lines)
			}
		}
	})
}

func TestBadOptionsAreRefusedWithTheirCause(t *testing.T) {
	shogiModel, err := pruning.ReadModel(shogi.Game().Models["learned"])
	if err != nil {
		t.Fatal(err)
	}
	for want, options := range map[string]search.Options{
		`did you mean "hand"`:            {Preset: "hnad"},
		`did you mean "futility.margin"`: {Params: map[string]int{"futility.margn": 1}},
		"outside its range":              {Params: map[string]int{"null.margin": 0}},
		"no evaluator":                   {Evaluator: "oracle"},
		"threads":                        {Threads: -1},
		"hash":                           {HashMB: 1 << 30},
		"is for shogi":                   {Model: shogiModel},
	} {
		if _, err := search.New(chess.Game(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestShippedModelsFitTheirEvaluatorAndOthersWarn(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *games.Game) {
		for _, preset := range []string{"learned", "paper"} {
			if warnings := newSearcher(t, game, search.Options{Preset: preset}).Warnings(); len(warnings) > 0 {
				t.Errorf("%s: %v", preset, warnings)
			}
		}
		changed := *game
		changed.Evaluators = []games.Evaluation{{Name: "mine", Fingerprint: "other", New: game.Evaluators[0].New}}
		if len(newSearcher(t, &changed, search.Options{}).Warnings()) != 1 {
			t.Error("no warning under another evaluator")
		}
	})
}

func TestEveryParameterSearchesAtBothEndsOfItsRange(t *testing.T) {
	game := shogi.Game()
	p := playedPositions(t, game, 16)[15]
	for _, preset := range []string{"hand", "learned", "paper"} {
		s := newSearcher(t, game, search.Options{Preset: preset})
		for _, parameter := range s.Parameters() {
			if parameter.Value < parameter.Min || parameter.Value > parameter.Max || parameter.Doc == "" {
				t.Errorf("badly declared: %+v", parameter)
			}
			for _, value := range []int{parameter.Min, parameter.Max, parameter.Value} {
				if err := s.Set(parameter.Name, value); err != nil {
					t.Fatal(err)
				}
				clocks := [2]search.Clock{{Remaining: time.Minute}, {Remaining: time.Minute}}
				checkLine(t, p, s.Search(t.Context(), p, search.Limits{Nodes: 1000, Clocks: clocks}))
			}
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		positions := playedPositions(b, game, 100)
		for _, preset := range search.Presets() {
			b.Run(game.Name+"/"+preset, func(b *testing.B) {
				s, nodes := newSearcher(b, game, search.Options{Preset: preset, HashMB: 4}), uint64(0)
				for b.Loop() {
					for _, p := range positions {
						nodes += s.Search(context.Background(), p, search.Limits{Nodes: 5000}).Nodes
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(nodes), "ns/node")
			})
		}
	}
}
