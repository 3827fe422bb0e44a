package bench_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/bench"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/search"
)

func ExamplePerft() {
	result, err := bench.Perft(context.Background(), chess.Game().Start(), 4, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Nodes, result.Branches[0])
	// Output: 197281 {a2a3 8457}
}

func ExampleSpeed() {
	ctx, game := context.Background(), shogi.Game()
	positions, err := bench.Positions(ctx, game, bench.PositionOptions{Count: 4})
	if err != nil {
		log.Fatal(err)
	}
	player, err := search.New(game, search.Options{Preset: "hand"})
	if err != nil {
		log.Fatal(err)
	}
	entrants := []bench.Entrant{{Player: player, Limits: search.Limits{Depth: 3}}}
	measured, err := bench.Speed(ctx, entrants, positions, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(measured[0].Name, measured[0].Depth)
	// Output: hand 3
}

func TestPerftMatchesThePublishedCounts(t *testing.T) {
	for depth, want := range []uint64{1, 30, 900, 25470, 719731} {
		result, err := bench.Perft(t.Context(), shogi.Game().Start(), depth, nil)
		if err != nil || result.Nodes != want {
			t.Errorf("depth %d: %d, %v; want %d", depth, result.Nodes, err, want)
		}
	}
}

func TestPerftStopsWithinABranch(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := bench.Perft(ctx, chess.Game().Start(), 30, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestPositionsAreSeededVariedAndOpen(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		finals := func(seed uint64) (texts []string, plies []int) {
			positions, err := bench.Positions(t.Context(), game, bench.PositionOptions{Count: 14, Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			for _, position := range positions {
				p := position.Final()
				if p.Outcome().Result != games.Undecided || len(p.Moves(games.All, nil)) < 2 {
					t.Errorf("nothing to search in %v", p)
				}
				texts, plies = append(texts, p.String()), append(plies, len(position.Moves))
			}
			return texts, plies
		}
		texts, plies := finals(1)
		again, _ := finals(1)
		other, _ := finals(2)
		if !slices.Equal(texts, again) || slices.Equal(texts, other) {
			t.Errorf("%s: the positions do not follow the seed", game.Name)
		}
		if slices.Sort(texts); len(slices.Compact(texts)) != 14 || slices.Max(plies) < 2*slices.Min(plies)+10 {
			t.Errorf("%s: positions at plies %v", game.Name, plies)
		}
	}
}

func lines(game *games.Game, texts ...string) iter.Seq2[games.Record, error] {
	return func(yield func(games.Record, error) bool) {
		for _, text := range texts {
			if !yield(game.ParseLine(text)) {
				return
			}
		}
	}
}

func TestPick(t *testing.T) {
	records := lines(chess.Game(), "startpos moves e2e4 e7e5", "7k/5Q2/6K1/8/8/8/8/8 b - -",
		"startpos moves f2f3 e7e5 g2g4 d8h4", "not a position")
	positions, err := bench.Pick(records, 2)
	if err != nil || len(positions) != 2 || len(positions[0].Moves) != 2 || len(positions[1].Moves) >= 4 {
		t.Errorf("got %v, %v", positions, err)
	}
	if _, err := bench.Pick(records, 0); err == nil {
		t.Error("a reader's error was lost")
	}
}

// steady is a player with a known speed. With no nodes it never answers.
type steady struct {
	name  string
	nodes uint64
	calls *[]string
}

func (s steady) Name() string { return s.name }
func (s steady) Close() error { return nil }

func (s steady) NewGame(context.Context) error {
	*s.calls = append(*s.calls, "new")
	return nil
}

func (s steady) Play(ctx context.Context, turn search.Turn) (search.Result, error) {
	if s.nodes == 0 {
		<-ctx.Done()
	}
	*s.calls = append(*s.calls, fmt.Sprint(s.name, len(turn.Moves)))
	return search.Result{Nodes: s.nodes, Depth: turn.Limits.Depth, Elapsed: time.Second / 2}, ctx.Err()
}

func TestSpeedInterleavesAndSums(t *testing.T) {
	positions, _ := bench.Pick(lines(chess.Game(), "startpos", "startpos moves e2e4"), 0)
	var calls []string
	got, err := bench.Speed(t.Context(), []bench.Entrant{
		{Player: steady{"a", 400, &calls}, Limits: search.Limits{Depth: 3}},
		{Player: steady{"b", 100, &calls}, Limits: search.Limits{Depth: 5}},
	}, positions, nil)
	want := []bench.Measurement{
		{Name: "a", Nodes: 800, Seconds: 1, NPS: 800, Ratio: 1, Depth: 3},
		{Name: "b", Nodes: 200, Seconds: 1, NPS: 200, Ratio: 0.25, Depth: 5},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if order := strings.Join(calls, " "); order != "new a0 new b0 new b1 new a1" {
		t.Errorf("order: %s", order)
	}
}

func TestSpeedGivesUpOnASilentPlayer(t *testing.T) {
	entrants := []bench.Entrant{{Player: steady{"mute", 0, new([]string)}, Timeout: time.Millisecond}}
	_, err := bench.Speed(t.Context(), entrants, []games.Record{{Start: chess.Game().Start()}}, nil)
	if !errors.Is(err, context.DeadlineExceeded) || !strings.HasPrefix(err.Error(), "mute, searching ") {
		t.Errorf("got %v", err)
	}
}
