package kifu

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
)

// handicaps lists, by file and rank, the pieces that the giver takes off.
var handicaps = [...]struct{ name, removed string }{
	{"平手", ""}, {"香落ち", "11"}, {"右香落ち", "91"}, {"両香落ち", "11 91"},
	{"角落ち", "22"}, {"飛車落ち", "82"}, {"飛香落ち", "82 11"},
	{"二枚落ち", "82 22"}, {"三枚落ち", "82 22 11"}, {"四枚落ち", "82 22 11 91"},
	{"五枚落ち", "82 22 11 91 81"}, {"左五枚落ち", "82 22 11 91 21"}, {"六枚落ち", "82 22 11 91 21 81"},
	{"左七枚落ち", "82 22 11 91 21 81 31"}, {"右七枚落ち", "82 22 11 91 21 81 71"},
	{"八枚落ち", "82 22 11 91 21 81 31 71"}, {"十枚落ち", "82 22 11 91 21 81 31 71 41 61"},
	{"左香落ち", "11"}, {"飛落ち", "82"}, {"右五枚落ち", "82 22 11 91 81"},
}

// handicapStart returns the position without those pieces. The giver moves first.
func handicapStart(removed string) Diagram {
	d := Diagram{Board: evenBoard}
	for digits := range strings.FieldsSeq(removed) {
		s, _ := parseSquare(digits)
		d.Board[s], d.Side = 0, games.Second
	}
	return d
}

var handicapNumerals = strings.NewReplacer(
	"10", "十", "2", "二", "3", "三", "4", "四", "5", "五", "6", "六", "7", "七", "8", "八")

// Handicaps returns the starting positions of handicap games, by name.
func Handicaps() map[string]Diagram {
	starts := map[string]Diagram{}
	for _, h := range handicaps[1:] {
		starts[h.name] = handicapStart(h.removed)
	}
	return starts
}

func namedStart(name string) (Diagram, bool) {
	name = handicapNumerals.Replace(name)
	for _, h := range handicaps {
		if name == h.name || name+"ち" == h.name || name == "" {
			return handicapStart(h.removed), true
		}
	}
	return Diagram{}, false
}

// handicapName returns the name of a starting position, or "".
func (d Diagram) handicapName() string {
	d.Number = 0
	for _, h := range handicaps {
		if d == handicapStart(h.removed) {
			return h.name
		}
	}
	return ""
}

// boardParser gathers what a KIF record says of its start, in any order.
type boardParser struct {
	drawn    Diagram
	ranks    int
	hasSide  bool
	handicap string
}

// rank reads a narrowed row such as "|v香v桂 ・ ・v玉 ・ ・v桂v香|一".
func (b *boardParser) rank(text string) error {
	if b.ranks == 9 {
		return errors.New("the board has more than 9 ranks")
	}
	rank := b.ranks
	b.ranks++
	c := cursor{strings.ReplaceAll(text[1:], " ", "")}
	for file := 8; file >= 0; file-- {
		side := games.First
		if mark := c.takeAny("vV^"); mark != 0 && mark != '^' {
			side = games.Second
		}
		if c.take("・") {
			continue
		}
		kind := c.kind()
		if kind == 0 {
			return fmt.Errorf("rank %d, file %d: %.3q is not a piece", rank+1, file+1, c.rest)
		}
		b.drawn.Board[file*9+rank] = games.NewPiece(side, kind)
	}
	if !c.take("|") {
		return fmt.Errorf("rank %d does not end after 9 squares", rank+1)
	}
	if label := c.digit(); label != 0 && label != rank+1 {
		return fmt.Errorf("rank %d stands where rank %d should", label, rank+1)
	}
	return nil
}

// hand reads narrowed text such as "飛 金二 歩十八".
func (b *boardParser) hand(side games.Side, text string) error {
	c := cursor{strings.NewReplacer(" ", "", "、", "", ",", "", "なし", "").Replace(text)}
	b.drawn.Hands[side] = [8]int{}
	for c.rest != "" {
		kind := c.kind()
		if kind == 0 || kind > gold {
			return fmt.Errorf("%.40q is not a hand such as 飛 金二 歩十八", text)
		}
		b.drawn.Hands[side][kind] += c.count()
	}
	return nil
}

// count consumes a number below 100 in either script. No number at all means 1.
func (c *cursor) count() int {
	if n, ok := c.number(); ok {
		return min(n, 99)
	}
	n := c.digit()
	if c.take("十") {
		return 10*max(n, 1) + c.digit()
	}
	return max(n, 1)
}

// number consumes decimal digits.
func (c *cursor) number() (int, bool) {
	rest := strings.TrimLeft(c.rest, "0123456789")
	if len(rest) == len(c.rest) {
		return 0, false
	}
	n, err := strconv.ParseUint(c.rest[:len(c.rest)-len(rest)], 10, 30)
	if err == nil {
		c.rest = rest
	}
	return int(n), err == nil
}

// finish returns the start. A drawing outranks the handicap's name.
func (b *boardParser) finish() (Diagram, error) {
	start, named := namedStart(b.handicap)
	switch {
	case b.ranks == 9:
		start.Board = b.drawn.Board
	case b.ranks > 0:
		return Diagram{}, fmt.Errorf("the board has %d ranks, not 9", b.ranks)
	case !named:
		return Diagram{}, fmt.Errorf("the handicap %.20q is unknown, and the record draws no board", b.handicap)
	}
	if start.Hands = b.drawn.Hands; b.hasSide {
		start.Side = b.drawn.Side
	}
	return start, nil
}

func (d *Diagram) appendDrawing(text []byte) []byte {
	const edge = "+---------------------------+\n"
	text = append(d.appendHand(text, games.Second), "  ９ ８ ７ ６ ５ ４ ３ ２ １\n"+edge...)
	for rank := range 9 {
		text = append(text, '|')
		for file := 8; file >= 0; file-- {
			piece := d.Board[file*9+rank]
			text = fmt.Appendf(text, "%c%c", " v"[piece.Side()], kindSigns[piece.Kind()])
		}
		text = fmt.Appendf(text, "|%c\n", numerals[rank])
	}
	text = d.appendHand(append(text, edge...), games.First)
	return fmt.Appendf(text, "%s番\n", sideWords[d.Side])
}

func (d *Diagram) appendHand(text []byte, side games.Side) []byte {
	var held []string
	for _, kind := range []games.Kind{6, 5, gold, 4, 3, 2, pawn} { // From the rook down.
		count, word := d.Hands[side][kind], kindWords[kind]
		if count >= 20 {
			word += string(numerals[count/10-1])
		}
		if count >= 10 {
			word += "十"
		}
		if count > 1 && count%10 != 0 {
			word += string(numerals[count%10-1])
		}
		if count > 0 {
			held = append(held, word)
		}
	}
	if held == nil {
		held = []string{"なし"}
	}
	return fmt.Appendf(text, "%sの持駒：%s\n", sideWords[side], strings.Join(held, "　"))
}
