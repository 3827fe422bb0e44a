package tsume

import "github.com/sentei/sentei/games"

const (
	infinite = 1 << 30
	// maxDepth is where a line is set aside, for verify to take up.
	maxDepth = 2000
)

// prove works on the position until it is solved, or one of its numbers
// reaches its limit.
func (s *solver) prove(key uint64, proofLimit, disproofLimit uint32, depth int) {
	if known := s.table[key]; known.proven() || known.refuted() {
		return
	}
	if depth > maxDepth {
		s.table[key] = entry{proof: infinite, assumed: true}
		return
	}
	attacking := s.attacking()
	children := s.enter(key)
	defer s.leave(key, children)

	// The mover needs one child to succeed, and its opponent needs them all.
	oneLimit, allLimit := facing(attacking, proofLimit, disproofLimit)
	for {
		t := s.tally(children, attacking)
		if t.one >= oneLimit || t.all >= allLimit || s.halted() {
			e := entry{length: t.length, atLeast: s.table[key].atLeast, assumed: t.assumed}
			e.proof, e.disproof = facing(attacking, t.one, t.all)
			e.assumed = e.assumed && e.refuted()
			s.table[key] = e
			return
		}
		// Staying a quarter longer than the runner-up allows saves switching.
		one := min(oneLimit, t.second+t.second/4+1)
		all := uint32(infinite)
		if allLimit < infinite {
			all = allLimit - t.all + t.bestAll
		}
		childProof, childDisproof := facing(attacking, one, all)
		s.position.Make(t.best.move)
		s.prove(t.best.key, childProof, childDisproof, depth+1)
		s.position.Unmake()
	}
}

// facing turns proof and disproof into the mover's and the opponent's, and back.
func facing(attacking bool, a, b uint32) (uint32, uint32) {
	if attacking {
		return a, b
	}
	return b, a
}

// summary combines the children of a position.
type summary struct {
	one, all uint32 // the least of the mover's numbers; the sum of the opponent's
	best     child  // the child with the least
	bestAll  uint32
	second   uint32
	length   int32
	assumed  bool
}

func (s *solver) tally(children []child, attacking bool) summary {
	t := summary{one: infinite, second: infinite}
	var blocked games.SquareSet
	for _, c := range children {
		e := s.lookUp(c)
		// Drops on one square mostly share a fate, so they wait their turn.
		if !attacking && c.move.IsDrop() && !e.proven() {
			if blocked.Has(c.move.To()) && !e.refuted() {
				continue
			}
			blocked.Add(c.move.To())
		}
		one, all := facing(attacking, e.proof, e.disproof)
		if one == 0 {
			return summary{all: infinite, length: e.length + 1, assumed: e.assumed}
		}
		t.all = min(t.all+all, infinite-1)
		t.length, t.assumed = max(t.length, e.length+1), t.assumed || e.assumed
		if one < t.one {
			t.one, t.second, t.best, t.bestAll = one, t.one, c, all
		} else {
			t.second = min(t.second, one)
		}
	}
	return t
}

func (s *solver) lookUp(c child) entry {
	switch e := s.table[c.key]; {
	case e.proven() || e.refuted():
		return e
	case c.futile:
		return entry{proof: infinite, assumed: true}
	case e.proof == 0:
		return entry{proof: 1, disproof: 1}
	default:
		return e
	}
}

// verify reports whether the defender can stay for ever among positions that
// are not mate. Seen holds those that it has been shown to reach.
func (s *solver) verify(key uint64, seen map[uint64]bool) bool {
	if seen[key] {
		return true
	}
	s.prove(key, infinite, infinite, 0)
	switch e := s.table[key]; {
	case !e.refuted() || s.halted():
		return false
	case !e.assumed:
		return true
	}
	seen[key] = true
	attacking := s.attacking()
	children := s.enter(key)
	defer s.leave(key, children)

	escapes := func(c child) bool {
		if c.futile {
			return true
		}
		s.position.Make(c.move)
		defer s.position.Unmake()
		return s.verify(c.key, seen)
	}
	if attacking {
		for _, c := range children {
			if !escapes(c) {
				return false
			}
		}
		return true
	}
	best, rank := child{}, 0
	for _, c := range children {
		if r := s.escapeRank(c, seen); r > rank {
			best, rank = c, r
		}
	}
	return rank > 0 && escapes(best)
}

// escapeRank orders replies by how little is left to verify. It is 0 for one
// that is mated.
func (s *solver) escapeRank(c child, seen map[uint64]bool) int {
	switch e := s.table[c.key]; {
	case e.proven():
		return 0
	case c.futile || seen[c.key] || e.refuted() && !e.assumed:
		return 3
	case e.refuted():
		return 2
	}
	return 1
}
