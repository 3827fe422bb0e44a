package watch

import "slices"

// Point is how a run stood after a number of pairs. For a match of two
// players the values are Elo, Elo95 and, under a test, LLR. For a tuning run they
// are those of the parameters.
type Point struct {
	Pairs  int       `json:"pairs"`
	Values []float64 `json:"values"`
	// Interval holds the ends of a match's 95% interval of Elo.
	Interval []float64 `json:"interval,omitempty"`
}

// mostPathPoints is about as many as a chart can show.
const mostPathPoints = 400

// thinPath keeps a point every 2^halvings pairs.
type thinPath struct {
	points   []Point
	halvings int
}

func (p *thinPath) wants(pairs int) bool { return pairs%(1<<p.halvings) == 0 }

func (p *thinPath) add(point Point) {
	if p.points = append(p.points, point); len(p.points) > mostPathPoints {
		p.halvings++
		p.points = slices.DeleteFunc(p.points, func(point Point) bool { return !p.wants(point.Pairs) })
	}
}

// through returns a copy of the path that ends at the latest point.
func (p *thinPath) through(latest Point) []Point {
	points := slices.Clone(p.points)
	if !p.wants(latest.Pairs) {
		points = append(points, latest)
	}
	return points
}
