package shogi

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/internal/booktable"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

const (
	// bookScoreMargin is how much worse than the best a move may be, in a book
	// that has scores but no counts. It is YaneuraOu's default too.
	bookScoreMargin = 30
	maxBookStarts   = 1 << 12
	bookColumns     = 5
)

// bookOpening matches a book's first lines where its mark is missing.
var bookOpening = regexp.MustCompile(`\A(\s*(#|//|sfen\s).*\n)*\s*sfen\s.*\n\s*([1-9][a-i]|[A-Z]\*)[1-9][a-i]`)

func isYaneuraOuBook(head []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(head), []byte("#YANEURAOU-DB")) ||
		bookOpening.Match(head[:min(len(head), 4<<10)])
}

// yaneuraOuBook is read from YaneuraOu's text format, in which a line "sfen SFEN"
// is followed by a line "MOVE [REPLY [SCORE [DEPTH [COUNT]]]]" for each move.
type yaneuraOuBook struct {
	table booktable.Table
	// starts holds the positions with the lowest move number, which is earliest.
	starts   []string
	earliest int
}

type bookLine struct {
	move         games.Move
	score, count int64
}

func readYaneuraOuBook(r io.Reader) (games.Book, error) {
	book := &yaneuraOuBook{earliest: math.MaxInt}
	var p *position
	// A bad position counts only once it has a move: YaneuraOu's standard book holds an empty board.
	var noPosition error
	var moves []bookLine
	for line, err := range kifu.Lines(r) {
		if err != nil {
			return nil, err
		}
		switch words := strings.Fields(line.Text); {
		case line.Err != nil:
			err = line.Err
		case strings.HasPrefix(line.Text, "#"), strings.HasPrefix(line.Text, "//"):
		case words[0] == "sfen":
			if err = book.add(p, moves); err == nil {
				if p, noPosition = parseSFEN(line.Text[len("sfen"):]); noPosition != nil {
					noPosition = &games.RecordError{Line: line.Number, Err: noPosition}
				}
			}
			moves = moves[:0]
		case slices.Contains([]string{"none", "resign", "win"}, strings.ToLower(words[0])):
		case noPosition != nil:
			return nil, noPosition
		case p == nil:
			err = errors.New(`a book's moves must follow a line that starts with "sfen"`)
		case len(moves) == games.MaxMoves:
			err = fmt.Errorf("the position has more than %d moves", games.MaxMoves)
		default:
			var move bookLine
			move, err = p.parseBookLine(line.Text)
			moves = append(moves, move)
		}
		if err != nil {
			return nil, &games.RecordError{Line: line.Number, Err: err}
		}
	}
	if err := book.add(p, moves); err != nil {
		return nil, err
	}
	book.table.Sort()
	return book, nil
}

func (p *position) parseBookLine(text string) (line bookLine, err error) {
	text, _, _ = strings.Cut(text, "#")
	words := strings.Fields(text)
	// Some editors leave a figure that they do not have empty, and others write "none".
	if columns := strings.Split(strings.TrimSpace(text), " "); len(columns) == bookColumns && columns[1] != "" {
		words = columns
	}
	if line.move, err = p.ParseMove(words[0]); err != nil {
		return line, err
	}
	figure := func(column int, otherwise int64) (int64, error) {
		if column >= len(words) || words[column] == "" || strings.EqualFold(words[column], "none") {
			return otherwise, nil
		}
		return strconv.ParseInt(words[column], 10, 64)
	}
	if line.score, err = figure(2, 0); err != nil {
		return line, fmt.Errorf("%.20q is not a score", words[2])
	}
	if line.count, err = figure(4, 1); err != nil || line.count < 0 {
		return line, fmt.Errorf("%.20q is not a count", words[4])
	}
	return line, nil
}

// add weighs a position's moves by their counts. A book that was made by search
// lists bad moves too, and counts them all as 0 or all as 1.
func (b *yaneuraOuBook) add(p *position, moves []bookLine) error {
	if len(moves) == 0 {
		return nil
	}
	counted, best := false, moves[0].score
	for _, m := range moves {
		counted, best = counted || m.count > 1 || m.count != moves[0].count, max(best, m.score)
	}
	for _, m := range moves {
		weight := uint32(min(m.count, math.MaxUint32))
		entry := booktable.Entry{Key: p.Status().Key, Move: uint32(m.move), Weight: weight}
		if !counted {
			if entry.Weight = 1; m.score < best-bookScoreMargin {
				continue
			}
		}
		if err := b.table.Add(entry); err != nil {
			return err
		}
	}
	if p.firstNumber < b.earliest {
		b.starts, b.earliest = nil, p.firstNumber
	}
	if p.firstNumber == b.earliest && len(b.starts) < maxBookStarts {
		b.starts = append(b.starts, p.String())
	}
	return nil
}

// Starts implements games.Book. A book for handicap games lacks the usual start.
func (b *yaneuraOuBook) Starts() []string {
	if len(b.Moves(start())) > 0 {
		return []string{startSFEN}
	}
	return slices.Clone(b.starts)
}

// Moves implements games.Book. A book need hold only one of two positions that
// are the same but for the colours.
func (b *yaneuraOuBook) Moves(at games.Position) (moves []games.BookMove) {
	p := at.(*position)
	entries, flipped := b.table.Find(p.Status().Key), false
	if len(entries) == 0 {
		entries, flipped = b.table.Find(p.flippedKey()), true
	}
	for _, entry := range entries {
		m := games.Move(entry.Move)
		if flipped && m.IsDrop() {
			m = games.NewDrop(rotate(m.To()), m.Piece())
		} else if flipped {
			m = p.boardMove(rotate(m.From()), rotate(m.To()), m.Promoted() != 0)
		}
		if p.Legal(m) {
			moves = append(moves, games.BookMove{Move: m, Weight: entry.Weight})
		}
	}
	return moves
}

// flippedKey returns the key of the position with the board turned and the sides swapped.
func (p *position) flippedKey() uint64 {
	d := p.diagram()
	slices.Reverse(d.Board[:])
	for i, piece := range d.Board {
		if piece != 0 {
			d.Board[i] = games.NewPiece(piece.Side().Other(), piece.Kind())
		}
	}
	d.Hands[sente], d.Hands[gote], d.Side = d.Hands[gote], d.Hands[sente], d.Side.Other()
	flipped, err := newPosition(&d)
	if err != nil {
		return 0
	}
	return flipped.Status().Key
}
