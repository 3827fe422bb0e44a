package learner

import (
	"github.com/sentei/sentei/internal/evalnet/adam"
	"github.com/sentei/sentei/internal/sys/hugepage"
)

// weights holds values with their gradients and AdamW's moments.
type weights struct{ value, gradient, mean, square []float32 }

func (w weights) slice(from, to int) weights {
	return weights{w.value[from:to], w.gradient[from:to], w.mean[from:to], w.square[from:to]}
}

func (w weights) step(s *adam.Step) { s.Apply(w.value, w.gradient, w.mean, w.square) }

// table holds size weights for each bucket, then some loose ones that belong to none, and then size
// that the buckets share. A lone bucket is its own shared part.
type table struct {
	weights
	buckets, size int
	loose, shared weights
}

func newTable(buckets, size, loose int) table {
	n := size*(buckets+min(buckets-1, 1)) + loose
	// The gaps keep the same place in all four from sharing a set of the cache.
	const gap = 272
	room := hugepage.Make[float32](4 * (n + gap))
	part := func(i int) []float32 { return room[i*(n+gap):][:n] }
	w := weights{part(0), part(1), part(2), part(3)}
	t := table{w, buckets, size, w.slice(buckets*size, buckets*size+loose), w.slice(0, size)}
	if buckets > 1 {
		t.shared = w.slice(n-size, n)
	}
	return t
}

func (t *table) bucket(i int) weights { return t.slice(i*t.size, (i+1)*t.size) }

// share is what a bucket's part and the shared part each count for.
func (t *table) share() float32 {
	if t.buckets == 1 {
		return 0.5
	}
	return 1
}

// at returns a weight of a bucket, with its shared part.
func (t *table) at(bucket, i int) float32 {
	return (t.value[bucket*t.size+i] + t.shared.value[i]) * t.share()
}

// update steps the shared part and then each bucket, after which it calls done.
func (t *table) update(step func(w weights, shared bool), done func(bucket int)) {
	if t.buckets > 1 {
		for i := range t.buckets {
			add(t.shared.gradient, t.bucket(i).gradient)
		}
		step(t.shared, true)
	}
	for i := range t.buckets {
		step(t.bucket(i), t.buckets == 1)
		done(i)
	}
}

// set takes the weights of so many buckets, each of which stands for as many of its own.
// The shared part gets their mean.
func (t *table) set(buckets int, weight func(bucket, i int) float32) {
	for i := range t.size {
		var mean float32
		for bucket := range buckets {
			mean += weight(bucket, i) / float32(buckets)
		}
		for bucket := range t.buckets {
			t.value[bucket*t.size+i] = weight(bucket*buckets/t.buckets, i) - mean
		}
		t.shared.value[i] = mean
	}
}
