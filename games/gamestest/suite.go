package gamestest

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

// longestPlayout keeps a game of endless shuffling from using up the sample.
const longestPlayout = 300

// sampleSize is the number of positions that the playouts visit, at least.
func sampleSize() int {
	if testenv.Exhaustive() {
		return 100_000
	}
	return 5000
}

// suite holds a game and the playouts on which it is checked.
type suite struct {
	game     *games.Game
	playouts []*playout
	random   *rand.Rand

	// The first ply moves of current lead to the position being checked.
	current *playout
	ply     int
}

// playout is a game of random moves.
type playout struct {
	start games.Position
	moves []games.Move
	// words holds the start and the moves as text, so that reporting a fault
	// needs nothing more from a game that has just proved faulty.
	words []string
}

// node is a position of a playout, to be left as it was found.
type node struct {
	games.Position
	moves []games.Move
	// keys holds the keys of the earlier positions.
	keys []uint64
}

func (n node) repeated() bool { return slices.Contains(n.keys, n.Status().Key) }

func newSuite(game *games.Game, positions []string, size int) (*suite, error) {
	s := &suite{game: game}
	return s, s.run(check{body: func(*suite) {
		checkDescription(game)
		openings := []games.Record{{Start: game.Start()}}
		for _, text := range positions {
			opening, err := game.ParseLine(text)
			if err != nil {
				failf("the given position %q: %v", text, err)
			}
			openings = append(openings, opening)
		}
		for round, visited := 0, 0; round < int(manners) || visited < size; round++ {
			for _, opening := range openings {
				length := min(game.MaxPlies, longestPlayout)
				if opening.Start != openings[0].Start {
					length = min(length, max(size/len(openings)/int(manners), 16))
				}
				visited += 1 + len(s.play(opening, manner(round)%manners, length).moves)
			}
		}
	}})
}

// reset gives each check the same random numbers, whichever ran before it.
func (s *suite) reset() {
	s.random, s.current = rand.New(rand.NewPCG(1, 2)), nil
}

// manner is a way of choosing moves. Each reaches positions that others miss.
type manner int

const (
	aimless   manner = iota
	greedy           // prefers captures and promotions, and so reaches endings
	dithering        // takes moves back, and so repeats positions
	checking         // prefers checks, and so reaches evasions and mates
	manners
)

func (s *suite) play(opening games.Record, how manner, length int) *playout {
	line := &playout{start: opening.Start, words: []string{opening.Start.String()}}
	s.playouts, s.current, s.ply = append(s.playouts, line), line, 0
	p := opening.Start.Clone()
	advance := func(m games.Move) {
		line.moves, line.words = append(line.moves, m), append(line.words, p.FormatMove(m))
		s.ply++
		p.Make(m)
	}
	for _, m := range opening.Moves {
		advance(m)
	}
	for range length {
		moves := p.Moves(games.All, nil)
		if len(moves) == 0 || p.Outcome().Result != games.Undecided {
			break
		}
		if liked := how.prefer(p, moves, line.moves); len(liked) > 0 && s.random.IntN(4) > 0 {
			moves = liked
		}
		advance(s.pick(moves))
	}
	return line
}

func (how manner) prefer(p games.Position, moves, played []games.Move) []games.Move {
	return slices.DeleteFunc(slices.Clone(moves), func(m games.Move) bool {
		switch how {
		case greedy:
			return !m.IsNoisy()
		case dithering:
			return len(played) < 2 || !reverses(m, played[len(played)-2])
		case checking:
			defer p.Unmake()
			return !p.Make(m).InCheck
		}
		return false
	})
}

func reverses(m, earlier games.Move) bool {
	return m.From() == earlier.To() && m.To() == earlier.From()
}

// each visits a random one in every so many positions of the playouts, and
// always the first and the last of each.
func (s *suite) each(every int, visit func(node)) {
	for _, line := range s.playouts {
		n := node{Position: line.start.Clone()}
		for s.current, s.ply = line, 0; ; s.ply++ {
			if s.ply == 0 || s.ply == len(line.moves) || s.random.IntN(every) == 0 {
				n.moves = n.Moves(games.All, nil)
				visit(n)
			}
			if s.ply == len(line.moves) {
				break
			}
			n.keys = append(n.keys, n.Status().Key)
			n.Make(line.moves[s.ply])
		}
	}
	s.current = nil
}

// eachWith is each for the positions that have an optional ability.
func eachWith[Ability any](s *suite, every int, visit func(node, Ability)) {
	_, expected := s.game.Start().(Ability)
	s.each(every, func(n node) {
		ability, ok := n.Position.(Ability)
		if ok != expected {
			failf("Start, Parse and Clone return positions with different abilities")
		}
		if ok {
			visit(n, ability)
		}
	})
}

func (s *suite) where() string {
	if s.current == nil {
		return ""
	}
	words := s.current.words[:s.ply+1]
	if len(words) == 1 {
		return words[0]
	}
	return words[0] + " moves " + strings.Join(words[1:], " ")
}

func (s *suite) pick(moves []games.Move) games.Move { return moves[s.random.IntN(len(moves))] }

// reparse returns the same position without its history.
func (s *suite) reparse(p games.Position) games.Position {
	text := p.String()
	again, err := s.game.Parse(text)
	if err != nil {
		failf("Parse refuses %q, which String wrote: %v", text, err)
	}
	return again
}

func (line *playout) record() games.Record {
	return games.Record{Start: line.start, Moves: line.moves}
}
