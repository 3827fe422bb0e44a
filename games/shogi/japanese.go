package shogi

import (
	"errors"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

// Notate implements games.Notator, in Japanese notation as KI2 has it.
func (p *position) Notate(m games.Move) string {
	phrase := phraseOf(m, p.now.move)
	from, to := m.From(), m.To()
	rivals := p.origins(m.Piece(), to)
	if m.IsDrop() {
		if !rivals.any() {
			phrase.Action = ""
		}
		return phrase.String()
	}
	if m.Promoted() == 0 && canPromote(m.Piece()) && zone(p.side).meets(only(from).or(only(to))) {
		phrase.Action = kifu.Decline
	}
	// The simplest marks that leave one piece. Only a composed position, with
	// three dragons or the like, can need the origin.
	motion, straight := p.motion(from, to), rune(kifu.Straight)
	if isMajor(m.Piece()) {
		straight = 0
	}
	for _, marks := range [][2]rune{
		{0, 0}, {0, motion}, {straight, 0}, {kifu.Left, 0}, {kifu.Right, 0}, {kifu.Left, motion}, {kifu.Right, motion},
	} {
		if p.marked(rivals, to, marks[0], marks[1]) == only(from) {
			phrase.Place, phrase.Motion, phrase.From = marks[0], marks[1], games.NoSquare
			break
		}
	}
	return phrase.String()
}

// phraseOf returns a move as KIF writes it, with its origin.
func phraseOf(m, previous games.Move) kifu.Phrase {
	phrase := kifu.Phrase{To: m.To(), From: m.From(), Piece: m.Piece()}
	if previous != games.NoMove && previous.To() == m.To() {
		phrase.To = games.NoSquare
	}
	if m.IsDrop() {
		phrase.Action = kifu.Drop
	} else if m.Promoted() != 0 {
		phrase.Action = kifu.Promote
	}
	return phrase
}

// interpret returns the legal move that a phrase means, or why there is none.
func (p *position) interpret(phrase kifu.Phrase) (games.Move, error) {
	to, promotes := phrase.To, phrase.Action == kifu.Promote
	if to == games.NoSquare {
		if p.now.move == games.NoMove {
			return games.NoMove, errors.New("同 has no move before it")
		}
		to = p.now.move.To()
	}
	origins := p.origins(phrase.Piece, to)
	plain := phrase.Action == "" && phrase.Place == 0 && phrase.Motion == 0
	switch {
	case phrase.From != games.NoSquare:
		if phrase.Piece != 0 && p.at(phrase.From) != games.NewPiece(p.side, phrase.Piece) {
			return games.NoMove, errors.New(noSuchPiece.String())
		}
		return p.ifLegal(p.boardMove(phrase.From, to, promotes))
	case phrase.Action == kifu.Drop:
		return p.ifLegal(games.NewDrop(to, phrase.Piece))
	}
	found, err := games.NoMove, errors.New("no such piece can get there")
	for b := p.marked(origins, to, phrase.Place, phrase.Motion); b.any(); b = b.rest() {
		m, fault := p.ifLegal(p.boardMove(b.first(), to, promotes))
		switch {
		case fault != nil:
			err = fault
		case found != games.NoMove:
			return games.NoMove, errors.New("more than one piece can get there")
		default:
			found = m
		}
	}
	switch {
	case found != games.NoMove:
		return found, nil
	// Some programs leave out 打 where the piece on the board is pinned.
	case plain && phrase.Piece <= gold && p.now.hands[p.side].has(phrase.Piece):
		return p.ifLegal(games.NewDrop(to, phrase.Piece))
	}
	return games.NoMove, err
}

func (p *position) ifLegal(m games.Move) (games.Move, error) {
	if f := p.faultOf(m); f != noFault {
		return games.NoMove, errors.New(f.String())
	}
	return m, nil
}

// origins returns the mover's pieces of a kind that bear on a square, pinned or not.
func (p *position) origins(kind games.Kind, to games.Square) (found bitboard) {
	piece, occupied := games.NewPiece(p.side, kind), p.occupied()
	for b := p.pieces(p.side); b.any(); b = b.rest() {
		if from := b.first(); p.at(from) == piece && reach(piece, from).has(to) && !between(from, to).meets(occupied) {
			found = found.or(only(from))
		}
	}
	return found
}

// marked returns those of the origins that the marks describe.
func (p *position) marked(origins bitboard, to games.Square, place, motion rune) (found bitboard) {
	var moving bitboard
	for b := origins; b.any(); b = b.rest() {
		if motion == 0 || p.motion(b.first(), to) == motion {
			moving = moving.or(only(b.first()))
		}
	}
	for b := moving; b.any(); b = b.rest() {
		if p.standsAt(place, b.first(), to, moving) {
			found = found.or(only(b.first()))
		}
	}
	return found
}

// standsAt reports whether a piece is left or right of its destination, or below
// it. A major piece is instead left or right of the other one.
func (p *position) standsAt(place rune, from, to games.Square, rivals bitboard) bool {
	switch place {
	case 0:
		return true
	case kifu.Straight:
		return fileOf(from) == fileOf(to) && p.motion(from, to) == kifu.Up
	}
	// Sente's left is the ninth file.
	sign := 1
	if (place == kifu.Left) != (p.side == sente) {
		sign = -1
	}
	if !isMajor(p.at(from).Kind()) {
		return sign*fileOf(from) > sign*fileOf(to)
	}
	for b := rivals; b.any(); b = b.rest() {
		if sign*fileOf(b.first()) > sign*fileOf(from) {
			return false
		}
	}
	return true
}

func (p *position) motion(from, to games.Square) rune {
	switch {
	case rankOf(from) == rankOf(to):
		return kifu.Across
	case (rankOf(to) < rankOf(from)) == (p.side == sente):
		return kifu.Up
	}
	return kifu.Back
}

func isMajor(kind games.Kind) bool { return demote(kind) == bishop || demote(kind) == rook }
