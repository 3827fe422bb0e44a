package kifu

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sentei/sentei/games"
)

// Phrase is a move in Japanese notation. It takes a position to tell which
// piece is meant.
type Phrase struct {
	// To is games.NoSquare for 同, the square of the move before.
	To games.Square
	// From is games.NoSquare unless the origin is given, as it is in KIF.
	From games.Square
	// Piece is the kind before the move. It may be 0 if the origin is given.
	Piece games.Kind
	// Place is Left, Right, Straight or 0, and Motion is Up, Back, Across or 0.
	Place, Motion rune
	// Action is Promote, Decline, Drop or "".
	Action string
	// Written is the move's text, if it was in Western notation.
	Written string
}

// The marks that tell a piece from others of its kind, as the mover sees them.
const (
	Left     = '左'
	Right    = '右'
	Straight = '直'
	Up       = '上'
	Back     = '引'
	Across   = '寄'
)

// The words that may end a move.
const (
	Promote = "成"
	Decline = "不成"
	Drop    = "打"
)

var (
	numerals  = []rune("一二三四五六七八九")
	kindWords = [...]string{"", "歩", "香", "桂", "銀", "角", "飛", "金", "玉", "と", "成香", "成桂", "成銀", "馬", "龍"}
	// kindSigns has one character for each kind, as in a diagram.
	kindSigns = []rune("・歩香桂銀角飛金玉と杏圭全馬龍")
)

// String returns the move as KI2 and KIF write it, such as ５八金右 or ７六歩(77).
func (p Phrase) String() string {
	if p.Written != "" {
		return p.Written
	}
	text := "同"
	if p.To != games.NoSquare {
		text = string([]rune{'１' + rune(p.To/9), numerals[p.To%9]})
	}
	text += kindWords[p.Piece]
	for _, mark := range []rune{p.Place, p.Motion} {
		if mark != 0 {
			text += string(mark)
		}
	}
	text += p.Action
	if p.From != games.NoSquare {
		text += "(" + string(appendSquare(nil, p.From)) + ")"
	}
	return text
}

// narrow replaces full-width forms of ASCII, and the alternative characters
// that programs and newspapers use.
func narrow(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '　', '\t', '\u00a0':
			return ' '
		case '王':
			return '玉'
		case '竜':
			return '龍'
		case '仝':
			return '同'
		case '☗', '▼':
			return '▲'
		case '☖', '▽':
			return '△'
		case '･':
			return '・'
		}
		if r >= '！' && r <= '～' {
			return r - '！' + '!'
		}
		return r
	}, text)
}

// cursor consumes narrowed text from the left.
type cursor struct{ rest string }

func (c *cursor) take(word string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, word)
	return found
}

// takeAny consumes the next character if it is one of those given, or returns 0.
func (c *cursor) takeAny(wanted string) rune {
	r, size := utf8.DecodeRuneInString(c.rest)
	if !strings.ContainsRune(wanted, r) {
		return 0
	}
	c.rest = c.rest[size:]
	return r
}

func (c *cursor) skipSpace() { c.rest = strings.TrimLeft(c.rest, " ") }

// digit consumes a numeral of either script and returns 1 to 9, or else 0.
func (c *cursor) digit() int {
	r := c.takeAny("123456789一二三四五六七八九")
	if r >= '1' && r <= '9' {
		return int(r - '0')
	}
	return slices.Index(numerals, r) + 1
}

func (c *cursor) square() (games.Square, bool) {
	before := *c
	if file, rank := c.digit(), c.digit(); file > 0 && rank > 0 {
		return games.Square(file*9 + rank - 10), true
	}
	*c = before
	return games.NoSquare, false
}

// kind consumes the name of a piece, or returns 0.
func (c *cursor) kind() games.Kind {
	for kind := pawn; int(kind) < len(kindWords); kind++ {
		if c.take(kindWords[kind]) || c.take(string(kindSigns[kind])) {
			return kind
		}
	}
	return 0
}

func (c *cursor) phrase() (p Phrase, ok bool) {
	p.To, ok = c.square()
	same := c.take("同")
	if same {
		c.skipSpace()
	}
	if p.Piece = c.kind(); p.Piece == 0 || !ok && !same {
		return Phrase{}, false
	}
	p.Place = c.takeAny("左右直")
	if p.Motion = c.takeAny("上引寄行入"); p.Motion == '行' || p.Motion == '入' {
		p.Motion = Up
	}
	switch {
	case c.take(Promote):
		p.Action = Promote
	case c.take(Decline), c.take("生"):
		p.Action = Decline
	case c.take(Drop):
		p.Action = Drop
	}
	p.From = games.NoSquare
	// Some programs give the hand as an origin, as CSA does.
	if c.take("(00)") {
		plain := p.Action == "" || p.Action == Drop
		p.Action = Drop
		return p, plain
	}
	// A bracket may also open the time.
	if ahead := *c; ahead.take("(") {
		if from, ok := ahead.square(); ok && ahead.take(")") {
			p.From, *c = from, ahead
		}
	}
	return p, p.From == games.NoSquare || p.Action != Drop
}
