// Package perftrace times our move generator beside those of outside engines.
package perftrace

import (
	"context"
	"slices"
	"time"

	"github.com/sentei/sentei/bench"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player/protocol"
)

// Options adjusts Run. The zero value works.
type Options struct {
	// Rounds is how often each program counts, by default once.
	Rounds   int
	CPUClock bool
	// Timeout, unless zero, is the time after which an engine's count is given up.
	Timeout time.Duration
	// Progress, unless nil, is told how many counts are done.
	Progress func(done, total int)
}

// Standing is a program's count, and its median time.
type Standing struct {
	Name    string  `json:"name"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	// Ratio is the median over the rounds of its time over ours, so above 1 we are
	// faster. Lowest and Highest are the extremes.
	Ratio   float64 `json:"ratio"`
	Lowest  float64 `json:"lowest"`
	Highest float64 `json:"highest"`
}

// Run returns our standing, then the engines'. The programs take turns, and turns
// at going first, so a change in the machine's load falls on all alike.
func Run(ctx context.Context, line games.Record, depth int, engines []*protocol.Engine, o Options) ([]Standing, error) {
	standings, rounds := make([]Standing, 1+len(engines)), max(o.Rounds, 1)
	seconds := make([][]float64, len(standings))
	for count := range rounds * len(standings) {
		if o.Progress != nil {
			o.Progress(count, rounds*len(standings))
		}
		who := (count + count/len(standings)) % len(standings)
		var elapsed time.Duration
		var err error
		if who == 0 {
			standings[who].Nodes, elapsed, err = countOurs(ctx, line, depth, o)
		} else {
			standings[who].Name = engines[who-1].Name()
			standings[who].Nodes, elapsed, err = countTheirs(ctx, engines[who-1], line, depth, o)
		}
		if err != nil {
			return nil, err
		}
		seconds[who] = append(seconds[who], max(elapsed, time.Nanosecond).Seconds())
	}
	for who := range standings {
		ratios := make([]float64, rounds)
		for round := range ratios {
			ratios[round] = seconds[who][round] / seconds[0][round]
		}
		s := &standings[who]
		s.Seconds = median(seconds[who])
		s.Ratio, s.Lowest, s.Highest = median(ratios), slices.Min(ratios), slices.Max(ratios)
	}
	return standings, nil
}

func countOurs(ctx context.Context, line games.Record, depth int, o Options) (uint64, time.Duration, error) {
	p := line.Final()
	stop := cputime.Start()
	result, err := bench.Perft(ctx, p, depth, nil)
	if used := stop(); o.CPUClock {
		result.Elapsed = used
	}
	return result.Nodes, result.Elapsed, err
}

func countTheirs(
	ctx context.Context, engine *protocol.Engine, line games.Record, depth int, o Options,
) (uint64, time.Duration, error) {
	if o.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.Timeout)
		defer cancel()
	}
	return engine.Perft(ctx, line, depth, o.CPUClock)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
