package shogi

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

func BenchmarkPerft(b *testing.B) {
	for _, c := range []struct {
		name, sfen string
		depth      int
	}{{"start", startSFEN, 5}, {"matsuri", matsuri, 3}} {
		b.Run(c.name, func(b *testing.B) {
			p, nodes := play(b, c.sfen), uint64(0)
			for b.Loop() {
				nodes += games.Perft(p, c.depth)
			}
			b.ReportMetric(float64(nodes)/1e6/b.Elapsed().Seconds(), "Mnodes/s")
		})
	}
}

// BenchmarkNode times what the search asks once a node, over real positions.
func BenchmarkNode(b *testing.B) {
	positions, e := gamePositions(b), newEvaluator()
	buffer := make([]games.Move, 0, games.MaxMoves)
	for _, c := range []struct {
		name string
		call func(p *position)
	}{
		{"Noisy", func(p *position) { p.Moves(games.Noisy, buffer) }},
		{"Quiet", func(p *position) { p.Moves(games.Quiet, buffer) }},
		{"Drops", func(p *position) { p.Moves(games.Drops, buffer) }},
		{"MateInOne", func(p *position) { p.MateInOne() }},
		{"Survey", func(p *position) { p.Survey() }},
		{"EvaluateFresh", func(p *position) { e.Evaluate(p) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				c.call(positions[i%len(positions)])
			}
		})
	}
}

// BenchmarkMove times what the search asks once a move, over real positions.
func BenchmarkMove(b *testing.B) {
	type candidate struct {
		p *position
		m games.Move
	}
	var candidates []candidate
	for _, p := range gamePositions(b) {
		for _, m := range p.Moves(games.All, nil) {
			candidates = append(candidates, candidate{p, m})
		}
	}
	e := newEvaluator()
	for _, c := range []struct {
		name string
		call func(p *position, m games.Move)
	}{
		{"Make", func(p *position, m games.Move) { p.Make(m); p.Unmake() }},
		{"MakeEvaluate", func(p *position, m games.Move) { e.catchUp(p); p.Make(m); e.Evaluate(p); p.Unmake() }},
		{"Legal", func(p *position, m games.Move) { p.Legal(m) }},
		{"GivesCheck", func(p *position, m games.Move) { p.GivesCheck(m) }},
		{"Exchange", func(p *position, m games.Move) { p.ExchangeAtLeast(m, 0) }},
		{"Inspect", func(p *position, m games.Move) { p.Inspect(m) }},
		{"Gain", func(p *position, m games.Move) { e.Gain(p, m) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				next := candidates[i%len(candidates)]
				c.call(next.p, next.m)
			}
		})
	}
}

func BenchmarkReadCSA(b *testing.B) {
	text := string(referenceFile(b, "formats/shogi-kifu-converter/floodgate.csa"))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		for _, err := range readRecords(strings.NewReader(text)) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
