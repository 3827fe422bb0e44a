package chess

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	reference "github.com/corentings/chess/v2"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/internal/booktable"
)

// A Polyglot book is a series of entries, sorted by key: the key, a move, its
// weight and four bytes that are not used here.
const polyglotEntrySize = 16

// Where each group starts among Polyglot's random numbers. The pieces' come first.
const (
	polyglotCastling  = 768
	polyglotEnPassant = 772
	polyglotWhite     = 780
)

func polyglotEntry(data []byte) booktable.Entry {
	order := binary.BigEndian
	move, weight := order.Uint16(data[8:]), order.Uint16(data[10:])
	return booktable.Entry{Key: order.Uint64(data), Move: uint32(move), Weight: uint32(weight)}
}

// isPolyglot goes by the order of the keys, since the format has no mark.
func isPolyglot(head []byte) bool {
	if !bytes.Contains(head, []byte{0}) || bytes.HasPrefix(head, []byte("\xff\xfe")) ||
		bytes.HasPrefix(head, []byte("\xfe\xff")) {
		return false
	}
	var last uint64
	for ; len(head) >= polyglotEntrySize; head = head[polyglotEntrySize:] {
		key := polyglotEntry(head).Key
		if key < last {
			return false
		}
		last = key
	}
	return last != 0
}

type polyglotBook struct{ table booktable.Table }

func readPolyglot(r io.Reader) (games.Book, error) {
	book, source := new(polyglotBook), bufio.NewReader(r)
	for data := make([]byte, polyglotEntrySize); ; {
		_, err := io.ReadFull(source, data)
		switch {
		case errors.Is(err, io.EOF):
			book.table.Sort()
			return book, nil
		case errors.Is(err, io.ErrUnexpectedEOF):
			return nil, errors.New("the Polyglot book is cut short")
		case err == nil:
			err = book.table.Add(polyglotEntry(data))
		}
		if err != nil {
			return nil, err
		}
	}
}

// Starts implements games.Book. A hash does not tell its position, so no other
// start can be found.
func (b *polyglotBook) Starts() []string { return []string{startFEN} }

// Moves implements games.Book.
func (b *polyglotBook) Moves(at games.Position) (moves []games.BookMove) {
	p := at.(*position)
	for _, entry := range b.table.Find(p.polyglotKey()) {
		from, to, promoted := square(entry.Move>>6&63), square(entry.Move&63), kind(entry.Move>>12)
		if promoted > queen-pawn {
			continue
		} else if promoted != 0 {
			promoted += pawn
		}
		// Castling has two spellings, and an illegal move is another position's with the same key.
		m := p.moveBetween(from, to, promoted)
		same := func(known games.BookMove) bool { return known.Move == m }
		if m != games.NoMove && !slices.ContainsFunc(moves, same) {
			moves = append(moves, games.BookMove{Move: m, Weight: entry.Weight})
		}
	}
	return moves
}

func (p *position) polyglotKey() (key uint64) {
	mix := func(index int) { key ^= binary.BigEndian.Uint64(reference.GetPolyglotHashBytes(index)) }
	for s, piece := range p.board {
		if piece != 0 {
			mix(64*(2*int(piece.Kind()-pawn)+int(piece.Side().Other())) + s)
		}
	}
	for rooks := p.castling; rooks != 0; rooks &= rooks - 1 {
		owner := p.board[first(rooks)].Side()
		index := polyglotCastling + 2*int(owner)
		if first(rooks) < p.kingSquare(owner) {
			index++
		}
		mix(index)
	}
	// Polyglot counts a capture en passant even if it is illegal.
	target := square(p.enPassant)
	if p.previous != games.Pass && p.previous.Tag() == doubleStepTag {
		target = enPassantVictim(destination(p.previous))
	}
	if target != 0 && reach[p.turn.Other()][pawn][target]&p.pieces(p.turn, pawn) != 0 {
		mix(polyglotEnPassant + int(target&7))
	}
	if p.turn == white {
		mix(polyglotWhite)
	}
	return key
}
