package gamestest

import (
	"maps"
	"slices"

	"github.com/sentei/sentei/games"
)

func checkStages(s *suite) {
	buffer := make([]games.Move, 1, 1+games.MaxMoves)
	s.each(2, func(n node) {
		before := look(n.Position)
		if len(n.moves) > games.MaxMoves {
			failf("there are %d moves, which is over MaxMoves", len(n.moves))
		}
		classOf := map[games.Move]games.Stage{}
		for class := games.Noisy; class <= games.Inferior; class <<= 1 {
			for _, m := range n.Moves(class, nil) {
				if other, ok := classOf[m]; ok {
					failf("move %s comes twice, in stages %04b and %04b", fields(m), other, class)
				}
				classOf[m] = class
				s.checkFields(m)
			}
		}
		all := slices.Sorted(maps.Keys(classOf))
		for stages := range games.All + 1 {
			buffer[0] = games.NoMove
			list := n.Moves(stages, buffer)
			if len(list) == 0 || &list[0] != &buffer[0] || list[0] != games.NoMove {
				failf("Moves(%04b) does not append to the list that it is given", stages)
			}
			want := slices.DeleteFunc(slices.Clone(all), func(m games.Move) bool { return classOf[m]&stages == 0 })
			if !slices.Equal(sorted(list[1:]), want) {
				failf("the %d moves of Moves(%04b) are not the %d of its classes one by one", len(list)-1, stages,
					len(want))
			}
		}
		for _, m := range all {
			checkClass(m, classOf)
		}
		before.require(n.Position, "Moves")
	})
}

func (s *suite) checkFields(m games.Move) {
	if m == games.Pass {
		return
	}
	squares, kinds := games.Square(s.game.Squares()), games.Kind(len(s.game.Kinds))
	switch {
	case m.Piece() == 0 || max(m.Piece(), m.Captured(), m.Promoted()) >= kinds:
		failf("move %s names a kind that Game.Kinds lacks", fields(m))
	case m.IsDrop() && m.From() != games.NoSquare:
		failf("drop %s has an origin", fields(m))
	case m.To() >= squares || !m.IsDrop() && m.From() >= squares:
		failf("move %s names a square off the board", fields(m))
	}
}

func checkClass(m games.Move, classOf map[games.Move]games.Stage) {
	if classOf[m] == games.Inferior {
		for better, class := range classOf {
			if class != games.Inferior && better.From() == m.From() && better.To() == m.To() &&
				better.Promoted() != m.Promoted() {
				return
			}
		}
		failf("move %s is Inferior, but no other promotion of it is offered", fields(m))
	}
	want := games.Quiet
	switch {
	case m.IsNoisy():
		want = games.Noisy
	case m.IsDrop():
		want = games.Drops
	}
	if classOf[m] != want {
		failf("move %s is in stage %04b, but its fields say %04b", fields(m), classOf[m], want)
	}
}

// checkLegal offers what a search does: moves of nearby positions, as killers
// are, and of any position at all, as after a clash in the table.
func checkLegal(s *suite) {
	seen := map[games.Move]bool{}
	s.each(1, func(n node) {
		for _, m := range n.moves {
			seen[m] = true
		}
	})
	pool := slices.Sorted(maps.Keys(seen))
	s.random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })

	var recent [4][]games.Move
	s.each(1, func(n node) {
		before := look(n.Position)
		for _, m := range n.moves {
			if !n.Legal(m) {
				failf("Legal refuses %s, which Moves holds", n.FormatMove(m))
			}
		}
		window := min(len(pool), 1000)
		strangers := pool[s.random.IntN(len(pool)-window+1):][:window]
		for _, list := range append(recent[:], strangers, []games.Move{games.NoMove, games.Pass}) {
			for _, m := range list {
				if n.Legal(m) && !slices.Contains(n.moves, m) {
					failf("Legal accepts %s, which Moves lacks", fields(m))
				}
			}
		}
		recent[s.ply%len(recent)] = n.moves
		before.require(n.Position, "Legal")
	})
}
