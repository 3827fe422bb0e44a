package tsume

import (
	"slices"

	"github.com/sentei/sentei/games"
)

// shortenWork is the number of moves that may be made to shorten a mate.
const shortenWork = 3_000_000

// mainLine follows a proven mate: the quickest check, the longest reply.
func (s *solver) mainLine(key uint64) []games.Move {
	s.allow(shortenWork)
	s.deepen(key)
	var line []games.Move
	for {
		attacking := s.attacking()
		children := s.enter(key)
		best, bestLength := child{}, int32(0)
		for _, c := range children {
			if !s.table[c.key].proven() {
				continue
			}
			if !attacking {
				s.position.Make(c.move)
				s.deepen(c.key)
				s.position.Unmake()
			}
			length := s.table[c.key].length
			if best.move == games.NoMove || attacking && length < bestLength || !attacking && length > bestLength {
				best, bestLength = c, length
			}
		}
		s.leave(key, children)
		if best.move == games.NoMove {
			return line
		}
		line, key = append(line, best.move), best.key
		s.position.Make(best.move)
	}
}

// deepen looks for the attacker's shortest mate.
func (s *solver) deepen(key uint64) {
	for plies := int32(1); plies < maxDepth && !s.halted() && !s.matesWithin(key, plies); {
		plies += 2
	}
}

// matesWithin reports whether a mate of at most that many plies was found. It
// takes no notice of the path, so what it stores holds for any.
func (s *solver) matesWithin(key uint64, plies int32) bool {
	e := s.table[key]
	switch {
	case e.proven() && e.length <= plies:
		return true
	case e.atLeast > plies || e.refuted() && !e.assumed || s.halted():
		return false
	}
	attacking := s.attacking()
	children := s.enter(key)
	defer s.leave(key, children)
	if attacking {
		s.provenFirst(children)
	}

	mates, length := !attacking && (plies > 0 || len(children) == 0), int32(0)
	for i := 0; plies > 0 && i < len(children) && mates != attacking; i++ {
		s.position.Make(children[i].move)
		mates = s.matesWithin(children[i].key, plies-1)
		s.position.Unmake()
		if mates {
			length = max(length, s.table[children[i].key].length+1)
		}
	}
	// A cycle may have come back here with fewer plies, and found a mate.
	switch e = s.table[key]; {
	case mates && (!e.proven() || length < e.length):
		e = entry{disproof: infinite, length: length, atLeast: e.atLeast}
	case !mates && !s.halted():
		e.atLeast = plies + 1
	}
	s.table[key] = e
	return mates
}

func (s *solver) provenFirst(children []child) {
	if i := slices.IndexFunc(children, func(c child) bool { return s.table[c.key].proven() }); i > 0 {
		children[0], children[i] = children[i], children[0]
	}
}
