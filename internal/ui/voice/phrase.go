package voice

import "slices"

// unsaid is a coordinate that a phrase leaves open.
const unsaid = -1

// point is a square as First sees it, or as much of one as was said.
type point struct{ file, rank int }

func anywhere() point { return point{unsaid, unsaid} }

func (p point) whole() bool { return p.file != unsaid && p.rank != unsaid }
func (p point) open() bool  { return p == anywhere() }

func (p point) admits(square point) bool {
	return (p.file == unsaid || p.file == square.file) && (p.rank == unsaid || p.rank == square.rank)
}

// phrase is what one reading says about a move.
type phrase struct {
	from, to point
	// reversible is set if the two squares may have come in either order.
	reversible              bool
	mover, victim, promoted string
	// trailing is a piece after the last square: the promotion, or else the mover.
	trailing string
	// wing is the notation of a castling.
	wing          string
	place, motion int
	said          map[role]bool
	// doubtful is set if the reading passes over what may be the piece's file.
	doubtful bool
}

// mention is a square in a phrase.
type mention struct {
	point
	origin, closed bool
}

// parse reads a move, or part of one, and reports whether the words fit together.
func (t *tongue) parse(tokens []token) (phrase, bool) {
	p := phrase{from: anywhere(), to: anywhere(), said: map[role]bool{}}
	var squares []mention
	previous := filler
	for i, word := range tokens {
		ok := true
		switch word.role {
		case filler, yes:
			continue
		case file, rank, number:
			squares = addCoordinate(squares, word, previous == from)
		case link:
			ok = previous == piece && len(squares) == 0 || len(squares) == 1 && squares[0].whole()
			p.doubtful = p.doubtful || len(squares) == 0 && word.n == 1
			fallthrough
		case to, takes:
			if len(squares) == 1 {
				squares[0].origin = true
			}
		case piece:
			ok = t.addPiece(&p, word.name, previous, len(squares) > 0, tokens[i+1:])
		case wing:
			p.wing, ok = word.name, !p.said[wing]
		case place:
			p.place, ok = word.n, !p.said[place]
		case motion:
			p.motion, ok = word.n, !p.said[motion]
		case command:
			ok = false
		}
		if !ok {
			return p, false
		}
		if len(squares) > 0 && !isCoordinate(word) {
			squares[len(squares)-1].closed = true
		}
		p.said[word.role], previous = true, word.role
	}
	return p, t.addSquares(&p, squares) && p.names()
}

func isCoordinate(word token) bool {
	return word.role == file || word.role == rank || word.role == number
}

func addCoordinate(squares []mention, word token, origin bool) []mention {
	if last := len(squares) - 1; last >= 0 && word.role != file && !squares[last].closed &&
		squares[last].rank == unsaid {
		squares[last].rank = word.n
		return squares
	}
	if word.role == rank {
		return append(squares, mention{point: point{unsaid, word.n}, origin: origin})
	}
	return append(squares, mention{point: point{word.n, unsaid}, origin: origin})
}

// addPiece tells from its neighbours what a piece's name stands for.
func (t *tongue) addPiece(p *phrase, name string, previous role, afterSquare bool, rest []token) bool {
	goesOn := slices.ContainsFunc(rest, func(word token) bool { return isCoordinate(word) || word.role == takes })
	slot := &p.trailing
	switch {
	case t.squareFirst && p.said[promote]:
		return false
	case t.squareFirst:
		slot = &p.mover
	case p.said[promote] && !goesOn:
		slot = &p.promoted
	case previous == takes:
		slot = &p.victim
	case goesOn || !afterSquare && !p.said[takes]:
		slot = &p.mover
	}
	free := *slot == ""
	*slot = name
	return free
}

func (t *tongue) addSquares(p *phrase, squares []mention) bool {
	if t.squareFirst && slices.ContainsFunc(squares, func(m mention) bool { return !m.whole() }) {
		return false
	}
	switch {
	case len(squares) > 2:
		return false
	case len(squares) == 2 && squares[1].origin:
		p.from, p.to = squares[1].point, squares[0].point
	case len(squares) == 2:
		p.from, p.to = squares[0].point, squares[1].point
		p.reversible = t.squareFirst && !squares[0].origin && p.mover != ""
	case len(squares) == 1 && squares[0].origin:
		p.from = squares[0].point
	case len(squares) == 1:
		p.to = squares[0].point
	}
	return !p.said[from] || !p.from.open()
}

// names reports whether the phrase says anything about a move.
func (p phrase) names() bool {
	for r := range p.said {
		if !slices.Contains([]role{strange, from, to, link, no}, r) {
			return true
		}
	}
	return false
}

// complete reports whether the phrase is a whole move, and not a piece of one
// that happens to fit.
func (t *tongue) complete(p phrase) bool {
	switch {
	case t.squareFirst:
		return (p.to.whole() || p.said[same]) && (p.mover != "" || p.from.whole())
	case p.said[castle], p.said[takes] && p.to.open(), p.said[passant] && p.to.open():
		return true
	}
	return p.to.whole()
}
