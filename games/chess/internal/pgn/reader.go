package pgn

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// Reader streams games. Between games its caller sees each line first, and may
// take it away, so that one file can also hold records of a line each.
type Reader struct {
	scanner
	game Game
	// fault is the first in the current game, whose rest is read but not kept.
	fault *games.RecordError
	size  int
	// further gathers the comments after a move's first.
	further []byte
	// glyphs and variations gather those of the latest move.
	glyphs, variations []byte
	// depth counts the open variations, and opened is the line of the outermost.
	depth, opened int
	// inMoves means that the tags are over, and afterBlank that an empty line has
	// come since the last token.
	inMoves, afterBlank bool
}

// NewReader returns a reader of UTF-8 text.
func NewReader(r io.Reader) *Reader {
	return &Reader{scanner: scanner{source: bufio.NewReaderSize(r, 64<<10)}}
}

// Peek returns the next text between games, up to the end of its line. It passes
// over blank lines and those that start with #, % or a semicolon. The error is
// io.EOF at the end, a *games.RecordError for a line too long, or the source's.
func (r *Reader) Peek() (text string, line int, err error) {
	for !r.skipSpace() || strings.IndexByte("#%;", r.rest[0]) >= 0 {
		if !r.advance() {
			return "", r.number, r.err
		}
		if r.tooLong {
			return "", r.number, &games.RecordError{Line: r.number, Err: errLongLine}
		}
	}
	return r.rest, r.number, nil
}

// SkipLine consumes what Peek returned.
func (r *Reader) SkipLine() { r.rest = "" }

// Game reads the game that starts with what Peek returned. The game is valid
// until the next call, and is nil if it has neither tags nor moves. After a
// *games.RecordError the reader stands at the next game.
func (r *Reader) Game() (*Game, error) {
	empty := Game{Tags: r.game.Tags[:0], Moves: r.game.Moves[:0], Line: r.number}
	*r = Reader{scanner: r.scanner, further: r.further, game: empty}
	for r.nextToken() && r.token() {
		r.afterBlank = false
		r.usualTokens()
	}
	r.closeMove()
	if r.depth > 0 {
		r.fail(r.opened, errors.New("the variation is not closed"))
	}
	switch {
	case r.failure() != nil:
		return nil, r.failure()
	case r.fault != nil:
		return nil, r.fault
	case len(r.game.Tags)+len(r.game.Moves) == 0:
		return nil, nil
	}
	return &r.game, nil
}

func (r *Reader) fail(line int, err error) {
	if r.fault == nil {
		r.fault = &games.RecordError{Line: line, Err: err}
	}
}

func (r *Reader) nextLine() bool {
	if !r.advance() {
		return false
	}
	if r.tooLong {
		r.fail(r.number, errLongLine)
	}
	if r.fault == nil {
		if r.size += len(r.rest); r.size > MaxGame {
			r.fail(r.number, fmt.Errorf("the game is longer than %d MiB", MaxGame>>20))
		}
	}
	return true
}

func (r *Reader) nextToken() bool {
	for !r.skipSpace() {
		if !r.nextLine() {
			return false
		}
		if r.tooLong {
			// It was surely the moves, so the next tag starts the next game.
			r.inMoves = true
		} else if !r.skipSpace() {
			r.afterBlank = true
		} else if r.rest[0] == '%' {
			r.rest = ""
		}
	}
	return true
}

// token consumes one token, and reports whether the game goes on.
func (r *Reader) token() bool {
	switch r.rest[0] {
	case '[':
		if !r.inMoves {
			return r.tag()
		}
		if r.afterBlank || isTag(r.rest) {
			return false
		}
		r.fail(r.number, errors.New(`"[" stands among the moves`))
	case '{':
		return r.braceComment()
	case ';':
		r.addComment(r.rest[1:])
		r.rest = ""
		return true
	case '(':
		if r.depth++; r.depth == 1 {
			r.opened = r.number
		} else if r.depth > MaxNesting {
			r.fail(r.number, fmt.Errorf("variations are nested more than %d deep", MaxNesting))
		}
		r.addToVariation("(")
	case ')':
		if r.depth == 0 {
			r.fail(r.number, errors.New(`")" closes no variation`))
		}
		r.depth = max(r.depth-1, 0)
		r.addToVariation(")")
	default:
		return r.word()
	}
	r.rest = r.rest[1:]
	return true
}

func (r *Reader) tag() bool {
	tag, rest, ok := cutTag(r.rest)
	switch {
	case !ok:
		r.fail(r.number, errors.New(`want a tag of the form [Name "value"]`))
	case r.startsNextGame(tag.Name):
		return false
	case len(r.game.Tags) == MaxTags:
		r.fail(r.number, fmt.Errorf("the game has more than %d tags", MaxTags))
	case r.size <= MaxGame:
		if len(r.game.Tags) == 0 && r.fault == nil {
			r.game.Line = r.number
		}
		r.game.Tags = append(r.game.Tags, Tag{tag, r.number})
	}
	r.rest = rest
	return true
}

// startsNextGame tells the tags of a game without moves from those of the next.
func (r *Reader) startsNextGame(name string) bool {
	return (r.afterBlank || name == "Event") &&
		slices.ContainsFunc(r.game.Tags, func(tag Tag) bool { return tag.Name == name })
}

// word consumes a move, its number, an annotation or the result.
func (r *Reader) word() bool {
	word, numbered := leadingWord(r.rest)
	if r.afterBlank && numbered && r.depth == 0 && len(r.game.Moves) > 0 &&
		strings.HasPrefix(r.rest, "1.") && !strings.HasPrefix(r.rest, "1..") {
		return false // The next game has no tags, and this one had no result.
	}
	if r.depth == 0 && startsPosition(word) {
		return false
	}
	// What follows a stray result is the rest of a game, and may be legal from the start.
	if numbered && !r.inMoves && len(r.game.Tags) == 0 && strings.TrimRight(word, ".") != "1" {
		r.fail(r.number, fmt.Errorf("moves without tags start at %.10q, not at 1", word))
	}
	r.rest, r.inMoves = r.rest[len(word):], true
	if r.depth > 0 {
		r.addToVariation(word)
	}
	if numbered || r.depth > 0 {
		return true
	}
	if _, ok := ParseResult(word); ok {
		r.game.Result = word
		return false
	}
	if isAnnotation(word) {
		r.addGlyph(word)
		return true
	}
	if len(r.game.Moves) == MaxPlies {
		r.fail(r.number, fmt.Errorf("the game has more than %d plies", MaxPlies))
	}
	if r.fault == nil {
		r.addMove(word)
	}
	return true
}

func (r *Reader) addMove(text string) {
	r.closeMove()
	r.game.Moves = append(r.game.Moves, Move{Text: text, Line: r.number})
	if last := text[len(text)-1]; last == '!' || last == '?' {
		r.addGlyph(text[len(strings.TrimRight(text, "!?")):])
	}
}
