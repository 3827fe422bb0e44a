package shogi

import "github.com/sentei/sentei/games"

// An exchange is a series of captures on one square, each by the piece that is
// cheapest to lose. It sees through sliders. It ignores pins, and promotions
// after the first move.

// kingStake is what a king risks: so much that it captures only last.
const kingStake = 1 << 20

// stakes is captureValue with a price for the king.
var stakes = func() [games.MaxKinds]games.Score {
	values := captureValue
	values[king] = kingStake
	return values
}()

// immediateGain is what a move wins if there is no reply.
func immediateGain(m games.Move) games.Score {
	return captureValue[m.Captured()] + boardValue[landed(m)] - boardValue[m.Piece()]
}

// cheapest returns the square and stake of the cheapest of the pieces aimed at
// s that has a clear way. The stake is 0 if there is none.
func (p *position) cheapest(aimed bitboard, s games.Square, occupied bitboard) (games.Square, games.Score) {
	const none = 2 * kingStake << 8
	least, ways := none, &betweenTable[s&127]
	for ; aimed.any(); aimed = aimed.rest() {
		from := aimed.first()
		candidate := stakes[p.board[from].Kind()]<<8 | int(from)
		if ways[from&127].meets(occupied) {
			candidate = none
		}
		least = min(least, candidate)
	}
	return games.Square(least), least &^ none >> 8
}

// ExchangeAtLeast implements games.Exchanger.
func (p *position) ExchangeAtLeast(m games.Move, threshold games.Score) bool {
	margin, stake := immediateGain(m)-threshold, captureValue[landed(m)]
	if margin < 0 || margin >= stake {
		return margin >= 0
	}
	to := m.To()
	occupied := p.occupied().without(only(m.From()))
	theirs := p.aimedAt(p.side.Other(), to)
	from, theirStake := p.cheapest(theirs, to, occupied)
	if theirStake == 0 {
		return true
	}
	ours := p.aimedAt(p.side, to)
	for {
		// They have captured, and the mover is below the threshold.
		margin -= stake
		if margin+theirStake < 0 {
			return false
		}
		occupied = occupied.without(only(from))
		if from, stake = p.cheapest(ours.and(occupied), to, occupied); stake == 0 {
			return false
		}
		margin += theirStake
		if margin >= stake || theirStake == kingStake {
			return true
		}
		occupied = occupied.without(only(from))
		if from, theirStake = p.cheapest(theirs.and(occupied), to, occupied); theirStake == 0 {
			return true
		}
		if stake == kingStake {
			return false
		}
	}
}

// exchange returns what a move gains with best play on its destination. Its
// origin is not among the occupied squares.
func (p *position) exchange(m games.Move, occupied bitboard) games.Score {
	to, gain := m.To(), immediateGain(m)
	theirs := p.aimedAt(p.side.Other(), to)
	if !theirs.any() || m.Piece() == king {
		return gain
	}
	ours := p.aimedAt(p.side, to).and(occupied)

	// Either side may stop, which bounds the result: the mover can have floor,
	// and the opponent can hold it to ceiling.
	floor, ceiling, stake := -kingStake, gain, captureValue[landed(m)]
	for theirs.any() {
		from, theirStake := p.cheapest(theirs, to, occupied)
		if theirStake == 0 {
			break
		}
		if stake == kingStake {
			return floor
		}
		gain -= stake
		if floor = max(floor, gain); floor >= ceiling || !ours.any() {
			return min(floor, ceiling)
		}
		occupied = occupied.without(only(from))
		if from, stake = p.cheapest(ours, to, occupied); stake == 0 {
			return floor
		}
		if theirStake == kingStake {
			break
		}
		gain += theirStake
		if ceiling = min(ceiling, gain); ceiling <= floor {
			return floor
		}
		occupied = occupied.without(only(from))
		ours, theirs = ours.and(occupied), theirs.and(occupied)
	}
	return ceiling
}
