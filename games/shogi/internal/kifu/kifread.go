package kifu

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sentei/sentei/games"
)

// KIFParser reads one game in KIF or KI2, a line at a time. The
// zero value is ready for use.
type KIFParser struct {
	draft
	board   boardParser
	phrases []Phrase
	stated  games.Outcome
	// skipped is the number of moves played before the diagram, by the record's
	// own count.
	skipped int
	// substance means that there has been more than names and tags, and seen that
	// an earlier game has had, or that the text has called itself KIF.
	substance, seen bool
	// playing is set once the headers are over, and closed once a line of play is.
	playing, closed, inVariation bool
	// variations is their text, and unnumbered means that it is in KI2.
	variations []byte
	unnumbered bool
}

// StartsKIF reports whether a line is the one with which programs begin a file.
func StartsKIF(line string) bool { return hasPrefix(line, "#KIF ", "#KI2 ") }

// Settled reports whether the text has shown itself to be KIF or KI2.
func (p *KIFParser) Settled() bool { return p.substance || p.seen }

type lineKind uint8

const (
	proseLine lineKind = iota
	commentLine
	headerLine
	boardLine
	columnsLine
	moveLine
	summaryLine
	variationLine
)

var (
	sideToMove = regexp.MustCompile(`^(先手|後手|下手|上手)番$`)
	boardFrame = regexp.MustCompile(`^(\+-+\+|9 *8 *7 *6 *5 *4 *3 *2 *1)$`)
)

// classify tells what a narrowed line is.
func classify(text string) lineKind {
	c := cursor{text}
	switch {
	case hasPrefix(text, "#", "*", "&"):
		return commentLine
	case hasPrefix(text, "▲", "△"), c.moveNumber() >= 0 && c.startsMove():
		return moveLine
	case hasPrefix(text, "変化:"):
		return variationLine
	case hasPrefix(text, "まで"):
		return summaryLine
	case hasPrefix(text, "|", "手数=") || boardFrame.MatchString(text) || sideToMove.MatchString(text):
		return boardLine
	case hasPrefix(text, "手数-"):
		return columnsLine
	}
	if _, ok := (&cursor{text}).phrase(); ok {
		return moveLine
	}
	// The time after a mistyped move has a colon too.
	if name, _, ok := strings.Cut(text, ":"); ok && name != "" && (name[0] < '0' || name[0] > '9') {
		return headerLine
	}
	return proseLine
}

// moveNumber consumes the number that starts a line of KIF, or returns -1.
func (c *cursor) moveNumber() int {
	before := *c
	n, ok := c.number()
	if c.take("."); !ok || !c.take(" ") {
		*c = before
		return -1
	}
	c.skipSpace()
	return n
}

func (c cursor) startsMove() bool {
	ahead := c
	_, isMove := ahead.phrase()
	_, isClosing := c.closing(games.First)
	return isMove || isClosing || c.takeAny("▲△") != 0
}

// EndsBefore reports whether a line starts another game.
func (p *KIFParser) EndsBefore(line Line) bool {
	if StartsKIF(line.Text) {
		return p.playing || p.substance
	}
	if !p.playing {
		return false
	}
	text := narrow(line.Text)
	switch classify(text) {
	case headerLine, boardLine, columnsLine:
		return true
	case moveLine:
		return p.closed && (&cursor{text}).moveNumber() <= 1
	}
	return false
}

// Add reads a line of the game.
func (p *KIFParser) Add(line Line) {
	text := narrow(line.Text)
	kind := classify(text)
	p.seen = p.seen || StartsKIF(line.Text)
	if !p.Started() && (kind > commentLine || line.Err != nil || strings.HasPrefix(text, "#$")) {
		p.game.Line = line.Number
	}
	err := line.Err
	if kind >= columnsLine && !p.playing {
		p.playing, p.substance = true, true
		err = p.begin()
	}
	switch {
	case err != nil || p.err != nil:
	case p.inVariation || kind == variationLine:
		err = p.keepVariation(kind, line.Text, text)
	default:
		err = p.read(kind, line, text)
	}
	if err != nil && p.err == nil {
		p.err = &games.RecordError{Line: line.Number, Err: err}
	}
	switch kind {
	case summaryLine:
		p.closed = true
	case variationLine:
		p.closed, p.inVariation = false, true
	}
}

// keepVariation keeps a line of the side lines as it is.
func (p *KIFParser) keepVariation(kind lineKind, line, narrowed string) error {
	switch {
	case kind == variationLine:
		line = "\n" + line
	case kind == moveLine:
		p.unnumbered = p.unnumbered || (&cursor{narrowed}).moveNumber() < 0
		line = strings.Repeat(" ", max(4-strings.IndexByte(line+" ", ' '), 0)) + line
	case !strings.HasPrefix(narrowed, "*"):
		return nil
	}
	return p.addLine(&p.variations, line)
}

func (p *KIFParser) read(kind lineKind, line Line, text string) error {
	if kind != commentLine {
		p.lastValue = nil
	}
	switch kind {
	case commentLine:
		if comment, ok := strings.CutPrefix(line.Text, "#"); ok {
			return p.comment(comment)
		}
		if c := (cursor{line.Text}); c.takeAny("*＊") != 0 {
			if !isKIFNote(c.rest) {
				return p.addProse(c.rest)
			}
			p.analysis(text)
		}
	case headerLine:
		return p.field(line.Text)
	case boardLine:
		return p.drawing(text)
	case moveLine:
		return p.moves(text, line.Number)
	case summaryLine:
		return p.summary(text)
	case proseLine:
		if p.playing && !p.closed {
			return fmt.Errorf("%.40q is not a move such as 1 ７六歩(77) or ▲７六歩", line.Text)
		}
	}
	return nil
}

// Finish returns the game, or a *games.RecordError, and readies the parser for
// the next.
func (p *KIFParser) Finish() (KIFGame, error) {
	var err error
	if !p.substance {
		err = errors.New("the record has neither moves nor a position")
	} else if !p.playing {
		err = p.begin()
	}
	if err != nil && p.err == nil {
		p.err = &games.RecordError{Line: p.game.Line, Err: err}
	}
	if p.inVariation {
		// KIF is written with its moves numbered from 1.
		p.game.Variations = []games.Variation{{}}
		if p.skipped == 0 && !p.unnumbered {
			p.game.Variations[0] = games.Variation{Format: "kif", Text: string(p.variations)}
		}
	}
	game, err := p.finish()
	read := KIFGame{Game: game, Phrases: p.phrases, Stated: p.stated}
	*p = KIFParser{seen: p.Settled()}
	return read, err
}

func (p *KIFParser) begin() error {
	start, err := p.board.finish()
	start.Number = max(p.game.Start.Number, p.skipped+1)
	p.game.Start = start
	return err
}

func (p *KIFParser) mover() games.Side { return p.game.Start.Side ^ games.Side(len(p.phrases)&1) }

var weekday = regexp.MustCompile(`^([\d/]+) ?[(（].[)）]`)

// field reads a header. Its value is not narrowed, since it is the user's text.
func (p *KIFParser) field(text string) error {
	colon := strings.IndexAny(text, ":：")
	name, value := strings.TrimSpace(text[:colon]), cursor{text[colon:]}
	value.takeAny(":：")
	value.rest = strings.TrimSpace(value.rest)
	role := cursor{name}
	side, isSide := role.side()
	switch {
	case isSide && role.rest == "":
		p.game.Players[side], p.lastValue = value.rest, &p.game.Players[side]
		return nil
	case isSide && (role.rest == "の持駒" || role.rest == "の持ち駒"):
		return p.board.hand(side, narrow(value.rest))
	case name == "手合割":
		p.board.handicap, p.substance = narrow(value.rest), true
		return nil
	case name == "開始日時":
		value.rest = weekday.ReplaceAllString(value.rest, "$1")
	}
	for _, names := range kifNames {
		if name == names.kif {
			name = names.tag
		}
	}
	return p.header(name + ":" + value.rest)
}

func (p *KIFParser) drawing(text string) error {
	p.substance = true
	c := cursor{text}
	if side, ok := c.side(); ok {
		p.board.drawn.Side, p.board.hasSide = side, true
	} else if c.take("手数=") {
		c.skipSpace()
		p.skipped, _ = c.number()
	} else if text[0] == '|' {
		return p.board.rank(text)
	}
	return nil
}
