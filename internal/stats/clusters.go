package stats

import "math"

// exhaustedRatio is how many times the variance between openings must exceed that
// of chance before more pairs are useless: they could narrow the interval by 5%.
const exhaustedRatio = 10

// Clusters counts pairs by their opening. An opening may suit one player, so pairs
// that share one are not independent. The zero value is empty.
type Clusters struct {
	Counts Pentanomial
	// Singles is as in a Sample.
	Singles bool
	of      map[uint64]cluster
	// The sums over all clusters, of which a pair without an opening is one, of 1,
	// pairs², pairs × points and points².
	count, pairs2, product, points2 float64
}

// cluster sums the pairs of one opening, and their half-points.
type cluster struct{ pairs, points int32 }

// NoOpening stands for the opening of a pair that is independent of all others.
const NoOpening = 0

// Add counts a pair in which the player scored so many half-points.
func (c *Clusters) Add(opening uint64, points int) {
	c.Counts[points]++
	old := c.of[opening]
	if old.pairs == 0 {
		c.count++
	}
	n, sum, x := float64(old.pairs), float64(old.points), float64(points)
	c.pairs2 += 2*n + 1
	c.product += n*x + sum + x
	c.points2 += 2*sum*x + x*x
	if opening == NoOpening {
		return
	}
	if c.of == nil {
		c.of = map[uint64]cluster{}
	}
	c.of[opening] = cluster{old.pairs + 1, old.points + int32(points)}
}

// Openings returns the number of clusters.
func (c *Clusters) Openings() int { return int(c.count) }

// Sample weighs the counts by Korn and Graubard's effective sample size. That is
// never less than if the pairs of each opening were copies.
func (c *Clusters) Sample() Sample {
	pairs := float64(c.Counts.Pairs())
	if c.count == pairs {
		return Sample{Counts: c.Counts, Singles: c.Singles}
	}
	size := c.pairs2 / pairs
	return Sample{c.Counts, pairs / min(size, max(1, c.ratio())*studentFactor(pairs/size)), c.Singles}
}

// Exhausted reports whether the openings, and no longer the number of pairs, limit
// what is known.
func (c *Clusters) Exhausted() bool {
	return int(c.count) < c.Counts.Pairs() && c.ratio() >= exhaustedRatio
}

// ratio is the variance of the score over what independent pairs would give it.
func (c *Clusters) ratio() float64 {
	pairs := float64(c.Counts.Pairs())
	size := c.pairs2 / pairs
	if c.count == 1 {
		return size
	}
	var mean, within float64
	for points, n := range c.Counts {
		mean += float64(points*n) / pairs
	}
	for points, n := range c.Counts {
		within += float64(n) * (float64(points) - mean) * (float64(points) - mean)
	}
	between := max(0, c.points2-2*mean*c.product+mean*mean*c.pairs2) * (pairs - 1) / (pairs - size)
	// Pairs that are all alike cannot show that chance plays a part.
	shares, _ := c.Counts.shares()
	prior := shares.doubt(pairs)
	return (between + prior*size) / (within + prior)
}

// studentFactor is by how much a variance must grow because only so many clusters
// have shown it: (t / z)², with Student's t by its Cornish-Fisher series.
func studentFactor(clusters float64) float64 {
	if clusters < 1.5 {
		return math.Inf(1)
	}
	x := 1 / (clusters - 1)
	return square(1 + x*(2.37227+x*(2.82250+x*(2.55585+x*(1.58953+x*0.7329))))/z95)
}
