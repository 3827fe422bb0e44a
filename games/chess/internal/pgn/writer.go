package pgn

import (
	"strconv"
	"strings"
	"unicode"
)

// lineWidth is the longest line of moves that the export format allows.
const lineWidth = 79

// Append writes the game after text, and ends with a blank line. The first move
// is ply firstPly of the game, where 0 is White's move 1. No tag or comment can
// break the syntax, whatever it holds.
func (g *Game) Append(text []byte, firstPly int) []byte {
	for _, tag := range g.Tags {
		text = append(append(text, '['), tagName(tag.Name)...)
		text = append(append(text, ` "`...), escaper.Replace(oneLine(tag.Value))...)
		text = append(text, "\"]\n"...)
	}
	w := wrapper{text: append(text, '\n')}
	w.comment(g.Intro)
	numberBlack := true
	for i, m := range g.Moves {
		ply, number := firstPly+i, ""
		if ply%2 == 0 {
			number = strconv.Itoa(ply/2+1) + ". "
		} else if numberBlack {
			number = strconv.Itoa(ply/2+1) + "... "
		}
		w.add(number, m.Text, "")
		w.words(m.Glyphs)
		w.comment(m.Comment)
		w.words(m.Variations)
		numberBlack = m.Comment != "" || m.Variations != ""
	}
	w.add("", g.Result, "")
	return append(w.text, "\n\n"...)
}

// wrapper fills lines. It never splits a comment, since scripts search for them.
type wrapper struct {
	text   []byte
	column int
}

func (w *wrapper) add(before, token, after string) {
	width := len(before) + len(token) + len(after)
	if w.column > 0 && w.column+1+width > lineWidth {
		w.text, w.column = append(w.text, '\n'), 0
	} else if w.column > 0 {
		w.text, w.column = append(w.text, ' '), w.column+1
	}
	w.text = append(append(append(w.text, before...), token...), after...)
	w.column += width
}

func (w *wrapper) comment(text string) {
	if text != "" {
		w.add("{", strings.ReplaceAll(oneLine(text), "}", ")"), "}")
	}
}

func oneLine(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}

func tagName(name string) string {
	if name == "" {
		return "_"
	}
	return strings.Map(func(c rune) rune {
		if c < 0x80 && isNameByte(byte(c)) {
			return c
		}
		return '_'
	}, name)
}
