package search

import (
	"math/bits"
	"sync/atomic"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/hugepage"
	"github.com/sentei/sentei/pruning"
)

// table is the transposition table, which all threads share without locks.
//
// A slot is two words. The second holds, from its low bits up, the move (32),
// the score (16) and the static evaluation (16). The first holds the depth (8),
// the bound (2), the generation (6) and the low 48 bits of the key, the last
// mixed with the second word. A slot that two threads tore then matches no key.
type table struct {
	buckets    []bucket
	generation uint64
}

// A bucket fills one cache line.
type bucket [4]slot

type slot struct{ head, body uint64 }

const (
	bucketBytes     = 64
	boundShift      = 8
	generationShift = 10
	generations     = 64
	keyShift        = 16
)

// entry is a slot unpacked. Go keeps a struct of up to four fields in registers,
// and a fifth would cost a stall at every copy.
type entry struct {
	move games.Move
	proof
	score, eval games.Score
}

// proof is how far a score can be trusted. Its bound is NoBound if only the
// evaluation is known.
type proof struct {
	bound pruning.Bound
	depth uint8
}

func newTable(megabytes int) *table {
	return &table{buckets: hugepage.Make[bucket](megabytes << 20 / bucketBytes)}
}

func (t *table) clear() {
	// A table that no search has used is still as the system gave it.
	if t.generation > 0 {
		clear(t.buckets)
		t.generation = 0
	}
}

// age starts a new search, to which older entries give way.
func (t *table) age() { t.generation++ }

func (t *table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func seal(key, body uint64) uint64 { return (key ^ body ^ body>>keyShift) << keyShift }

// probe returns what is stored for key, with scores counted from the root.
func (t *table) probe(key uint64, ply int) entry {
	b := t.bucket(key)
	for i := range b {
		head, body := atomic.LoadUint64(&b[i].head), atomic.LoadUint64(&b[i].body)
		if (head^seal(key, body))>>keyShift == 0 {
			return entry{
				move:  games.Move(body),
				proof: proof{pruning.Bound(head >> boundShift & 3), uint8(head)},
				score: fromNode(int(int16(body>>32)), -ply),
				eval:  int(int16(body >> 48)),
			}
		}
	}
	return entry{eval: noEval}
}

// store keeps e in the key's own slot, or in place of the least useful one.
func (t *table) store(key uint64, ply int, e entry, p *params) {
	b := t.bucket(key)
	victim, least := 0, 1<<30
	for i := range b {
		head, body := atomic.LoadUint64(&b[i].head), atomic.LoadUint64(&b[i].body)
		worth := int(uint8(head)) - p.TableAge*t.ageOf(head)
		if (head^seal(key, body))>>keyShift == 0 {
			if (e.bound != pruning.Exact || e.depth == 0) && worth >= int(e.depth)+p.TableKeep {
				return
			}
			if e.move == games.NoMove {
				e.move = games.Move(body)
			}
			victim = i
			break
		}
		if head == 0 {
			worth = -1 << 20
		}
		if worth < least {
			victim, least = i, worth
		}
	}
	body := uint64(e.move) | uint64(uint16(fromNode(e.score, ply)))<<32 | uint64(uint16(e.eval))<<48
	head := seal(key, body) | t.generation%generations<<generationShift | uint64(e.bound)<<boundShift | uint64(e.depth)
	publish(&b[victim], head, body)
}

// ageOf returns the number of searches since a slot was written.
func (t *table) ageOf(head uint64) int {
	return int((t.generation - head>>generationShift) % generations)
}

// full estimates the share of slots that this search has written, in thousandths.
func (t *table) full() (used int) {
	for i := range 1000 / len(bucket{}) {
		for j := range t.buckets[i] {
			if head := atomic.LoadUint64(&t.buckets[i][j].head); head != 0 && t.ageOf(head) == 0 {
				used++
			}
		}
	}
	return used
}

// settles reports whether the entry's score decides a search in that window.
func (e entry) settles(alpha, beta games.Score) bool {
	return e.bound&pruning.Lower != 0 && e.score >= beta || e.bound&pruning.Upper != 0 && e.score <= alpha
}

// refine returns the better guess of a position's worth: the stored score where
// its bound shows the evaluation to be wrong, or else the evaluation.
func (e entry) refine(eval games.Score) games.Score {
	if e.settles(eval-1, eval+1) && !isWin(e.score) && !isLoss(e.score) {
		return e.score
	}
	return eval
}
