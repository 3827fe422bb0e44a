package compare

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/plain"
)

// encoding turns a position into bits: a plane for each side's kind of piece,
// the turn, the castling rights, and the pieces in hand, counted in unary. For
// chess that makes 12×64 + 1 + 4 = 773.
type encoding struct {
	game   *games.Game
	rights string
	// held is the most of each kind that a hand can hold.
	held                            []int
	turnAt, rightsAt, handsAt, size int
	handSize                        int
}

func newEncoding(game *games.Game) (*encoding, error) {
	start := game.Start()
	mailbox, ok := start.(games.Mailbox)
	if !ok {
		return nil, fmt.Errorf("compare reads the board, which the positions of %s do not show", game.Name)
	}
	e := &encoding{game: game, rights: plain.Rights(start), turnAt: 2 * (len(game.Kinds) - 1) * game.Squares()}
	if _, ok := start.(games.Holder); ok {
		e.held = make([]int, len(game.Kinds))
		for _, piece := range mailbox.Board() {
			if piece != 0 && game.Kinds[piece.Kind()].Value > 0 {
				e.held[piece.Kind()]++
				e.handSize++
			}
		}
	}
	e.rightsAt = e.turnAt + 1
	e.handsAt = e.rightsAt + len(e.rights)
	if e.size = e.handsAt + 2*e.handSize; e.size > math.MaxUint16 {
		return nil, fmt.Errorf("the positions of %s need too many bits", game.Name)
	}
	return e, nil
}

func (e *encoding) pieceBit(piece games.Piece, square games.Square) int32 {
	plane := int(piece.Side())*(len(e.game.Kinds)-1) + int(piece.Kind()) - 1
	return int32(plane*e.game.Squares() + int(square))
}

// encode appends the places of the ones.
func (e *encoding) encode(ones []int32, p games.Position) []int32 {
	for square, piece := range p.(games.Mailbox).Board() {
		if piece != 0 {
			ones = append(ones, e.pieceBit(piece, games.Square(square)))
		}
	}
	if p.Side() == games.First {
		ones = append(ones, int32(e.turnAt))
	}
	if e.rights != "" {
		for _, right := range plain.Rights(p) {
			if i := strings.IndexRune(e.rights, right); i >= 0 {
				ones = append(ones, int32(e.rightsAt+i))
			}
		}
	}
	at := e.handsAt
	for side := range games.Second + 1 {
		for kind, most := range e.held {
			if most == 0 {
				continue
			}
			for i := range min(p.(games.Holder).InHand(side, games.Kind(kind)), most) {
				ones = append(ones, int32(at+i))
			}
			at += most
		}
	}
	return ones
}

// worths returns what each bit adds to First's lead in material.
func (e *encoding) worths() []games.Score {
	worths := make([]games.Score, e.size)
	at := e.handsAt
	for side, sign := range [2]int{1, -1} {
		for kind := 1; kind < len(e.game.Kinds); kind++ {
			for square := range e.game.Squares() {
				piece := games.NewPiece(games.Side(side), games.Kind(kind))
				worths[e.pieceBit(piece, games.Square(square))] = sign * e.game.Kinds[kind].Value
			}
		}
		for kind, most := range e.held {
			for range most {
				worths[at] = sign * e.game.Kinds[kind].Value
				at++
			}
		}
	}
	return worths
}

// turned returns where each bit goes when First takes the place of a viewer, and the files are
// mirrored or not. Only the board's bits move.
func (e *encoding) turned(viewer games.Side, mirror bool) []int32 {
	to, seenByFirst := make([]int32, e.size), map[[2]int]games.Square{}
	for bit := range to {
		to[bit] = int32(bit)
	}
	for square := range games.Square(e.game.Squares()) {
		file, rank := e.game.Locate(square, games.First)
		if mirror {
			file = e.game.Files - 1 - file
		}
		seenByFirst[[2]int{file, rank}] = square
	}
	for square := range games.Square(e.game.Squares()) {
		file, rank := e.game.Locate(square, viewer)
		for kind := games.Kind(1); int(kind) < len(e.game.Kinds); kind++ {
			for side := range games.Second + 1 {
				there := e.pieceBit(games.NewPiece(side^viewer, kind), seenByFirst[[2]int{file, rank}])
				to[e.pieceBit(games.NewPiece(side, kind), square)] = there
			}
		}
	}
	return to
}

// flips returns where each bit goes when the sides change places. The turn's
// bit stays in place, and must be inverted.
func (e *encoding) flips() []int32 {
	flips := e.turned(games.Second, false)
	for i, right := range e.rights {
		other := strings.IndexFunc(e.rights, func(r rune) bool {
			return r != right && unicode.ToLower(r) == unicode.ToLower(right)
		})
		if other < 0 {
			other = i
		}
		flips[e.rightsAt+i] = int32(e.rightsAt + other)
	}
	for i := range 2 * e.handSize {
		flips[e.handsAt+i] = int32(e.handsAt + (i+e.handSize)%(2*e.handSize))
	}
	return flips
}
