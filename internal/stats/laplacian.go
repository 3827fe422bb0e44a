package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// laplacian is the matrix of a connected, weighted graph. It is kept sparse, since
// in a large field most players have not met. Node 0 is held at zero, which makes
// the matrix regular.
type laplacian struct {
	// edges is sorted by the higher node. If nodes are numbered breadth first, the
	// incomplete Cholesky factors with these pivots are exact for any tree.
	edges  []edge
	pivots []float64
}

type edge struct {
	low, high int
	weight    float64
}

func newLaplacian(nodes int, edges []edge) laplacian {
	pivots := make([]float64, nodes)
	for _, e := range edges {
		pivots[e.low] += e.weight
		pivots[e.high] += e.weight
	}
	for _, e := range slices.Backward(edges) {
		pivots[e.low] -= e.weight * e.weight / pivots[e.high]
	}
	pivots[0] = math.Inf(1)
	return laplacian{edges, pivots}
}

func (l laplacian) multiply(product, x []float64) {
	clear(product)
	for _, e := range l.edges {
		flow := e.weight * (x[e.low] - x[e.high])
		product[e.low] += flow
		product[e.high] -= flow
	}
}

// approximate solves by the incomplete factors.
func (l laplacian) approximate(x, b []float64) {
	copy(x, b)
	for _, e := range slices.Backward(l.edges) {
		x[e.low] += e.weight * x[e.high] / l.pivots[e.high]
	}
	floats.Div(x, l.pivots)
	for _, e := range l.edges {
		x[e.high] += e.weight * x[e.low] / l.pivots[e.high]
	}
}

// solve returns the x with a mean of zero for which L x = b, by conjugate
// gradients. It overwrites b, which must sum to zero.
func (l laplacian) solve(b []float64) []float64 {
	nodes := len(b)
	x, guess, direction, product := make([]float64, nodes), make([]float64, nodes), make([]float64, nodes),
		make([]float64, nodes)
	l.approximate(direction, b)
	residual := floats.Dot(b, direction)
	for enough, round := 1e-12*residual, 0; residual > enough && round < 10*nodes; round++ {
		l.multiply(product, direction)
		step := residual / floats.Dot(direction, product)
		floats.AddScaled(x, step, direction)
		floats.AddScaled(b, -step, product)
		l.approximate(guess, b)
		next := floats.Dot(b, guess)
		floats.AddScaledTo(direction, guess, next/residual, direction)
		residual = next
	}
	floats.AddConst(-floats.Sum(x)/float64(nodes), x)
	return x
}
