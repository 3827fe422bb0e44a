package chess

import (
	"io"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

const middlegame = "r2q1rk1/pp2bppp/2n1pn2/2pp3b/3P4/2P1PN1P/PP1NBPP1/R1BQ1RK1 w - - 1 10"

func BenchmarkPerft(b *testing.B) {
	for _, c := range []struct {
		name, fen string
		depth     int
	}{{"start", startFEN, 5}, {"kiwipete", kiwipete, 4}, {"ending", rookEnding, 6}} {
		b.Run(c.name, func(b *testing.B) {
			p := mustParse(b, c.fen).Clone()
			var nodes uint64
			for b.Loop() {
				nodes += games.Perft(p, c.depth)
			}
			b.ReportMetric(float64(nodes)/1e6/b.Elapsed().Seconds(), "Mnodes/s")
		})
	}
}

// BenchmarkPerMove times each method over the moves of many related positions,
// as a search meets them.
func BenchmarkPerMove(b *testing.B) {
	type job struct {
		p     *position
		moves []move
	}
	var jobs []job
	for _, fen := range []string{kiwipete, middlegame} {
		root := mustParse(b, fen)
		for _, m := range root.Moves(games.All, nil) {
			p := root.clone(4)
			p.Make(m)
			jobs = append(jobs, job{p, p.Moves(games.All, nil)})
		}
	}
	run := func(name string, call func(*position, move)) {
		b.Run(name, func(b *testing.B) {
			calls := 0
			for b.Loop() {
				for _, j := range jobs {
					for _, m := range j.moves {
						call(j.p, m)
					}
					calls += len(j.moves)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(calls), "ns/op")
		})
	}
	e, list := newEvaluator(formulaWeights()), make([]move, 0, games.MaxMoves)
	run("MakeUnmake", func(p *position, m move) { p.Make(m); p.Unmake() })
	run("MakeEvaluateUnmake", func(p *position, m move) { e.placement(p); p.Make(m); e.Evaluate(p); p.Unmake() })
	run("Noisy", func(p *position, _ move) { p.Moves(games.Noisy, list) })
	run("Quiet", func(p *position, _ move) { p.Moves(games.Quiet, list) })
	run("Legal", func(p *position, m move) { p.Legal(m) })
	run("GivesCheck", func(p *position, m move) { p.GivesCheck(m) })
	run("ExchangeAtLeast", func(p *position, m move) { p.ExchangeAtLeast(m, 0) })
	run("Inspect", func(p *position, m move) { p.Inspect(m) })
	run("Survey", func(p *position, _ move) { p.Survey() })
	run("Gain", func(p *position, m move) { e.Gain(p, m) })
}

func BenchmarkRecords(b *testing.B) {
	var records []games.Record
	var text strings.Builder
	for record := range randomGames(b, 500, 85) {
		records = append(records, record)
		text.WriteString(written(b, record))
	}
	report := func(b *testing.B) { b.ReportMetric(float64(b.N*len(records))/b.Elapsed().Seconds(), "games/s") }
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			readAll(b, text.String())
		}
		report(b)
	})
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			for _, record := range records {
				if err := writePGN(io.Discard, record); err != nil {
					b.Fatal(err)
				}
			}
		}
		report(b)
	})
}
