package suite

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/search/tsume"
)

// LoadOptions adjusts Load. The zero value takes every problem.
type LoadOptions struct {
	// Count, unless 0, draws so many problems, evenly from the rating bands. A
	// larger count with the same Seed keeps those of a smaller one.
	Count int
	Seed  uint64
	// Themes, unless empty, keeps the problems that have any of them.
	Themes []string
	// Mate is the number of plies allowed in a lone position. If it is 0, a mate
	// solver finds the length of each.
	Mate    int
	Jobs    int
	Records records.Options
	// Progress, unless nil, is told how many problems have been checked.
	Progress func(done, total int)
}

// solverMegabytes bounds the mate solver's memory, and with that its time.
const solverMegabytes = 32

// Load reads the problems at a path, in their order there. A record that is no
// problem goes to Records.OnSkip.
func Load(ctx context.Context, game *games.Game, path string, o LoadOptions) ([]*Problem, error) {
	var file string
	o.Records.OnFile = func(name string) { file = name }
	skip := func(at place, err error) {
		if o.Records.OnSkip != nil {
			o.Records.OnSkip(&records.Fault{File: at.file, Line: at.line, Err: err})
		}
	}
	sample, index := draw{count: o.Count}, -1
	for record, err := range records.Read(ctx, game, []string{path}, o.Records) {
		if err != nil {
			return nil, err
		}
		index++
		at := place{file, record.Line}
		p, err := problemOf(game, record)
		if err != nil {
			skip(at, err)
		} else if len(o.Themes) == 0 || slices.ContainsFunc(p.themes, func(theme string) bool {
			return slices.Contains(o.Themes, theme)
		}) {
			p.index, p.ID = index, cmp.Or(p.ID, fmt.Sprintf("%s:%d", filepath.Base(file), record.Line))
			sample.add(ticket{p, at, rand.NewPCG(o.Seed, uint64(index)).Uint64()})
		}
	}
	var problems []*Problem
	drawn := sample.result()
	faults := make([]error, len(drawn))
	measure := func(ctx context.Context, _ []*searchpool.Instance, i int) error {
		faults[i] = drawn[i].problem.measureMate(ctx, game, o.Mate)
		return ctx.Err()
	}
	if err := searchpool.New(o.Jobs).Each(ctx, len(drawn), o.Progress, measure); err != nil {
		return nil, err
	}
	for i, t := range drawn {
		if faults[i] != nil {
			skip(t.at, faults[i])
		} else {
			problems = append(problems, t.problem)
		}
	}
	switch {
	case len(problems) > 0:
		return problems, nil
	case len(o.Themes) > 0:
		return nil, fmt.Errorf("%s has no problem with the theme %s", path, strings.Join(o.Themes, " or "))
	}
	return nil, fmt.Errorf("%s has no problem to solve", path)
}

func (p *Problem) measureMate(ctx context.Context, game *games.Game, plies int) error {
	if !p.byChecks {
		return nil
	}
	if plies == 0 {
		line, err := tsume.Solve(ctx, game, p.line.Final(), solverMegabytes)
		if err != nil {
			return fmt.Errorf("the position has no bm, am, dm or solution, and %w", err)
		}
		plies = len(line)
	}
	p.mate = plies
	return nil
}

type place struct {
	file string
	line int
}

type ticket struct {
	problem *Problem
	at      place
	number  uint64
}

// draw keeps the lowest tickets of each band, so a large file is never held whole.
type draw struct {
	count int
	// The last list is of the problems without a rating.
	bands [len(bandTops) + 2][]ticket
}

func (d *draw) add(t ticket) {
	band := &d.bands[len(d.bands)-1]
	if t.problem.rating > 0 {
		band = &d.bands[bandOf(t.problem.rating)]
	}
	if *band = append(*band, t); d.count > 0 && len(*band)/2 > d.count {
		*band = byNumber(*band)[:d.count]
	}
}

func byNumber(tickets []ticket) []ticket {
	slices.SortFunc(tickets, func(a, b ticket) int { return cmp.Compare(a.number, b.number) })
	return tickets
}

// result takes from the bands in turn.
func (d *draw) result() (drawn []ticket) {
	longest := 0
	for _, band := range d.bands {
		longest = max(longest, len(byNumber(band)))
	}
	for rank := range longest {
		for _, band := range d.bands {
			if rank < len(band) && (d.count == 0 || len(drawn) < d.count) {
				drawn = append(drawn, band[rank])
			}
		}
	}
	slices.SortFunc(drawn, func(a, b ticket) int { return a.problem.index - b.problem.index })
	return drawn
}
