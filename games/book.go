package games

import "io"

// Book is an opening book: the moves that it recommends, by position. It is
// read-only, and safe to share.
type Book interface {
	// Moves returns the book's legal moves in p, each once and with a weight above
	// zero, in an order that never changes. It leaves p as it was.
	Moves(p Position) []BookMove
	// Starts returns the positions from which the book's lines begin, in the
	// notation that Game.Parse reads.
	Starts() []string
}

// BookMove is a move that is to be played in proportion to its weight.
type BookMove struct {
	Move   Move
	Weight uint32
}

// BookFormat is a game's format of opening books.
type BookFormat struct {
	// Extension is that of a file in the format, without the dot.
	Extension string
	// Binary means that Holds and Read get a file's bytes, and not UTF-8 text.
	Binary bool
	// Holds reports whether a file that starts with head is such a book.
	Holds func(head []byte) bool
	// Read reads a whole book. A fault in a line of text is a *RecordError.
	Read func(r io.Reader) (Book, error)
}
