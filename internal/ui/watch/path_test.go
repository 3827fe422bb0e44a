package watch

import "testing"

func TestPathOfALongRunStaysShortAndEven(t *testing.T) {
	var path thinPath
	const pairs = 100_001
	for done := 1; done <= pairs; done++ {
		if path.wants(done) {
			path.add(Point{Pairs: done})
		}
	}
	points := path.through(Point{Pairs: pairs})
	last := len(points) - 1
	if last < mostPathPoints/2 || last > mostPathPoints || points[last].Pairs != pairs {
		t.Fatalf("%d points, which end at %v", len(points), points[last])
	}
	for i, point := range points[:last] {
		if point.Pairs != (i+1)*points[0].Pairs {
			t.Fatalf("point %d is at %d pairs, and the first at %d", i, point.Pairs, points[0].Pairs)
		}
	}
}
