package gamestest

import "github.com/sentei/sentei/games"

func checkUnmake(s *suite) {
	var trail []snapshot
	s.each(1, func(n node) {
		before := look(n.Position)
		trail = append(trail[:s.ply], before)
		for _, m := range n.moves {
			status := n.Make(m)
			if n.Status() != status {
				failf("Make(%s) returns %+v, but then Status returns %+v", fields(m), status, n.Status())
			}
			if n.Side() != before.Side.Other() {
				failf("Make(%s) does not hand the turn over; a side that cannot move plays games.Pass", fields(m))
			}
			n.Unmake()
			// A full look after every move would cost most of the suite's time.
			if n.Status() != before.Status || m.IsNoisy() || m.Tag() != 0 {
				before.require(n.Position, "Make and Unmake of "+fields(m))
			}
		}
		before.require(n.Position, "Make and Unmake of every move")
		if s.ply == len(s.current.moves) {
			for ply := s.ply - 1; ply >= 0; ply-- {
				n.Unmake()
				trail[ply].require(n.Position, "taking the game back move by move")
			}
		}
	})
}

func checkClone(s *suite) {
	first, second := s.game.Start(), s.game.Start()
	initial := look(second)
	s.wander(first, 2)
	initial.require(second, "moves on another position from Start")
	initial.require(s.game.Start(), "moves on an earlier position from Start")

	s.each(4, func(n node) {
		before := look(n.Position)
		clone := n.Clone()
		before.require(clone, "Clone")

		// Only a clone with the history sees the same repetitions.
		ahead := s.current.moves[s.ply:]
		ahead = ahead[:min(len(ahead), 4)]
		for _, m := range ahead {
			if got, want := clone.Make(m), n.Make(m); got != want || clone.Outcome() != n.Outcome() {
				failf("after the same moves a clone has %+v, %+v and its original %+v, %+v",
					got, clone.Outcome(), want, n.Outcome())
			}
		}
		later := look(n.Position)

		// The clone goes back into the history that it copied, and rewrites it.
		back := min(s.ply, 2)
		unmake(clone, len(ahead)+back)
		earlier := look(clone)
		s.wander(clone, 6)
		rewritten := look(clone)

		later.require(n.Position, "moves on its clone")
		unmake(n, len(ahead))
		before.require(n.Position, "moves on its clone, and Unmake")
		unmake(n, back)
		earlier.require(n.Position, "taking back as many moves as its clone did")
		for _, m := range s.current.moves[s.ply-back : s.ply] {
			n.Make(m)
		}
		rewritten.require(clone, "moves on its original")
	})
}

func checkKeys(s *suite) {
	type appearance struct {
		side         games.Side
		moves, board uint64
	}
	seen := map[uint64]appearance{}
	s.each(1, func(n node) {
		status, fresh := n.Status(), s.reparse(n.Position).Status()
		if status.Key != fresh.Key || status.InCheck != fresh.InCheck {
			failf("the status is %+v when played to, but %+v when parsed", status, fresh)
		}
		this := appearance{n.Side(), movesDigest(n.Position), boardDigest(n.Position)}
		if other, ok := seen[status.Key]; ok && other != this {
			failf("key %#x also belongs to a position with another board, side or moves", status.Key)
		}
		seen[status.Key] = this
	})
	// Rare moves, such as castling, are where an incremental key goes wrong.
	s.each(16, func(n node) {
		for _, m := range n.moves {
			status := n.Make(m)
			if fresh := s.reparse(n.Position).Status(); status.Key != fresh.Key || status.InCheck != fresh.InCheck {
				failf("after %s the status is %+v, but %+v when parsed", fields(m), status, fresh)
			}
			n.Unmake()
		}
	})
}

// wander plays up to plies random moves, whatever the outcome, and returns them.
func (s *suite) wander(p games.Position, plies int) []games.Move {
	var played []games.Move
	for range plies {
		moves := p.Moves(games.All, nil)
		if len(moves) == 0 {
			break
		}
		played = append(played, s.pick(moves))
		p.Make(played[len(played)-1])
	}
	return played
}

func unmake(p games.Position, plies int) {
	for range plies {
		p.Unmake()
	}
}
