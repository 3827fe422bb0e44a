//go:build unix

package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/selfplay"
)

// randomGame returns a game of 120 plies as a worker would send it.
func randomGame(opening games.Record, random *rand.Rand) map[string]any {
	const plies = 120
	p, list := opening.Final(), make([]games.Move, 0, games.MaxMoves)
	var words []string
	var scores, depths, nodes []int
	for range plies {
		moves := p.Moves(games.All, list)
		move := moves[random.IntN(len(moves))]
		words = append(words, p.FormatMove(move))
		if p.Make(move); p.Outcome().Result != games.Undecided {
			return randomGame(opening, random)
		}
		scores, depths = append(scores, 20+random.IntN(200)), append(depths, 10+random.IntN(9))
		nodes = append(nodes, 50_000+random.IntN(99_999))
	}
	return map[string]any{
		"result": games.WinFor(p.Side().Other()).String(), "ending": games.Resignation,
		"moves": strings.Join(words, " "), "scores": scores, "depths": depths, "nodes": nodes, "micros": nodes,
	}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// Every pair crosses TLS, and is replayed, journalled, tested and written as PGN.
// The processor time includes that of the workers, which answer at once.
func Benchmark500Workers(b *testing.B) {
	const workers, line = 500, "startpos moves e2e4 e7e5"
	game, random, book := chess.Game(), rand.New(rand.NewPCG(1, 2)), filepath.Join(b.TempDir(), "book.pgn")
	opening, err := game.ParseLine(line)
	if err != nil || os.WriteFile(book, []byte("1. e4 e5 *\n"), 0o600) != nil {
		b.Fatal(err)
	}
	played := make([][]byte, 1000)
	for i := range played {
		played[i], _ = json.Marshal(randomGame(opening, random))
	}
	r, begin := newRig(b, Options{Listen: ":0"}), make(chan struct{})
	for i := range workers {
		r.mock(fmt.Sprint(i), func(ctx context.Context, data []byte) ([]byte, error) {
			select {
			case <-begin:
			case <-ctx.Done():
			}
			var unit struct{ Pair int }
			err := json.Unmarshal(data, &unit)
			return fmt.Appendf(nil, `{"pair":%d,"opening":%q,"games":[%s,%s]}`,
				unit.Pair, game.FormatLine(opening), played[unit.Pair%len(played)],
				played[unit.Pair/len(played)%len(played)]), err
		}, nil)
	}
	finished := background(b, func(ctx context.Context) error {
		result, err := selfplay.Match(ctx, game, selfplay.MatchOptions{
			Workers: r,
			Players: []selfplay.PlayerSpec{{Preset: "hand"}, {Preset: "none"}}, Pairs: workers + b.N,
			Openings: []string{book},
			SPRT:     &selfplay.SPRT{Elo1: 1e-4}, Dir: b.TempDir(), Standing: func(selfplay.MatchResult) {},
		})
		if err == nil && result.Games != 2*(workers+b.N) {
			return fmt.Errorf("only %d games count", result.Games)
		}
		return err
	})
	if !Eventually(func() bool { return strings.Count(r.said.String(), " joined") >= workers }) {
		b.Fatal(r.said.String())
	}
	b.ResetTimer()
	before := processorTime()
	close(begin)
	if err := finished(); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(workers+b.N)/b.Elapsed().Seconds(), "pairs/s")
	b.ReportMetric(float64(workers+b.N)/(processorTime()-before).Seconds(), "pairs/core-s")
}
