package shogi

import "github.com/sentei/sentei/games"

// boardIndex is a hash table from a board to the last ply that had it, or
// noPly. States in one slot are chained through state.similar, so finding a
// repetition of any length seldom looks at more than one of them.
type boardIndex [1024]int32

const noPly = -1

func (b *boardIndex) slot(s *state) *int32 { return &b[s.boardKey%uint64(len(b))] }

// start makes the index of a history that has only its first state.
func (b *boardIndex) start(first *state) {
	for i := range b {
		b[i] = noPly
	}
	*b.slot(first) = 0
}

// remember enters the current state in the index.
func (p *position) remember() {
	slot := p.latest.slot(p.now)
	p.now.similar, *slot = *slot, int32(p.ply)
}

// repetitionVerdict compares the position with those that had the same board.
func (p *position) repetitionVerdict() games.Verdict {
	now, verdict := p.now, games.Open
	held := now.hands[p.side&1]
	for ply := now.similar; ply >= now.horizon; ply = p.states[ply].similar {
		earlier := &p.states[ply]
		if earlier.boardKey != now.boardKey {
			continue
		}
		switch heldThen := earlier.hands[p.side&1]; {
		case held == heldThen:
			return p.cycleVerdict(int(ply))
		case verdict != games.Open:
		case held.covers(heldThen):
			verdict = games.Ahead
		case heldThen.covers(held):
			verdict = games.Behind
		}
	}
	return verdict
}

// cycleVerdict rules on the moves since a ply that had the current position.
func (p *position) cycleVerdict(since int) games.Verdict {
	checked, checking := true, true
	for ply := p.ply; ply > since && (checked || checking); ply -= 2 {
		checked = checked && p.states[ply].checkers.any()
		checking = checking && p.states[ply-1].checkers.any()
	}
	switch {
	case checked == checking:
		return games.Drawn
	case checked:
		return games.Won
	}
	return games.Lost
}

// fourfoldSince returns the first ply of the position's last four occurrences,
// or noPly if it has had fewer.
func (p *position) fourfoldSince() int {
	now, occurrences := p.now, 1
	for ply := now.similar; ply >= now.horizon; ply = p.states[ply].similar {
		if earlier := &p.states[ply]; earlier.boardKey == now.boardKey && earlier.hands == now.hands {
			if occurrences++; occurrences == 4 {
				return int(ply)
			}
		}
	}
	return noPly
}
