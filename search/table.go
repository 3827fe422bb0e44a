package search

import (
	"math/bits"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/hugepage"
	"github.com/sentei/sentei/pruning"
)

// table is the transposition table, which all threads share without locks.
//
// A slot is two words. The second holds, from its low bits up, the move (32),
// the score (16) and the static evaluation (16). The first holds the low 48 bits
// of the key, the depth (8), the bound (2) and the generation (6). The last 16 of
// the key's bits are mixed with the second word, so a slot that two threads tore
// matches no key.
type table struct {
	buckets    []bucket
	generation uint64
}

// A bucket fills one cache line. Its slots are taken in order.
type bucket [4]slot

type slot struct{ head, body uint64 }

const (
	bucketBytes     = 64
	keyBits         = 48
	depthShift      = keyBits
	boundShift      = depthShift + 8
	generationShift = boundShift + 2
	generations     = 64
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

// seal returns a head's part of the key, with rubbish above it.
func seal(key, body uint64) uint64 { return key ^ body*0x9e3779b97f4a7c15>>keyBits<<32 }

// sameKey compares the bits of two keys that the table keeps.
func sameKey(a, b uint64) bool { return (a^b)<<(64-keyBits) == 0 }

// claim returns the slot's words if it begins like the key, and else those given.
func (s *slot) claim(key, head, body uint64) (uint64, uint64) {
	if h, b := s.load(); uint32(h) == uint32(key) {
		head, body = h, b
	}
	return head, body
}

// probe returns what is stored for key, with scores counted from the root.
func (t *table) probe(key uint64, ply int) entry {
	// Written out, the choice of a slot needs no branch.
	b := t.bucket(key)
	head, body := b[3].load()
	head, body = b[2].claim(key, head, body)
	head, body = b[1].claim(key, head, body)
	head, body = b[0].claim(key, head, body)
	if !sameKey(head, seal(key, body)) || head == 0 {
		return entry{eval: noEval}
	}
	return entry{
		move:  games.Move(body),
		proof: proof{pruning.Bound(head >> boundShift & 3), uint8(head >> depthShift)},
		score: fromNode(int(int16(body>>32)), -ply),
		eval:  int(int64(body) >> 48),
	}
}

// store keeps e in the key's own slot, or in place of the least useful one.
func (t *table) store(key uint64, ply int, e entry, p *params) {
	body := uint64(e.move) | uint64(uint16(fromNode(e.score, ply)))<<32 | uint64(e.eval)<<48
	facts := t.generation<<generationShift | uint64(e.bound)<<boundShift | uint64(e.depth)<<depthShift
	s := t.place(key, p.TableAge)
	if head, old := s.load(); head != 0 && sameKey(head, seal(key, old)) {
		if (e.bound != pruning.Exact || e.depth == 0) && t.worth(head, p.TableAge) >= int(e.depth)+p.TableKeep {
			return
		}
		if e.move == games.NoMove {
			body |= uint64(games.Move(old))
		}
	}
	publish(s, seal(key, body)%(1<<keyBits)|facts, body)
}

// place returns the key's own slot, or else a free one, or else the first of the least worth.
func (t *table) place(key uint64, aging int) *slot {
	b := t.bucket(key)
	for i := range b {
		if head, _ := b[i].load(); head == 0 || uint32(head) == uint32(key) {
			return &b[i]
		}
	}
	rank := func(i int) int {
		head, _ := b[i].load()
		return t.worth(head, aging)*len(b) + i
	}
	return &b[min(rank(0), rank(1), rank(2), rank(3))&(len(b)-1)]
}

// worth is a slot's depth, less so many plies for each search since it was written.
func (t *table) worth(head uint64, aging int) int {
	return int(uint8(head>>depthShift)) - aging*t.ageOf(head)
}

// ageOf returns the number of searches since a slot was written.
func (t *table) ageOf(head uint64) int {
	return int((t.generation - head>>generationShift) % generations)
}

// full estimates the share of slots that this search has written, in thousandths.
func (t *table) full() (used int) {
	for i := range 1000 / len(bucket{}) {
		for j := range t.buckets[i] {
			if head, _ := t.buckets[i][j].load(); head != 0 && t.ageOf(head) == 0 {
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
	if e.settles(eval-1, eval+1) && !isDecided(e.score) {
		return e.score
	}
	return eval
}
