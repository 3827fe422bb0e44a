package pgn

import (
	"strconv"
	"strings"
	"unicode"
)

// glyphNumbers gives the numeric glyph for each symbol that people write.
var glyphNumbers = map[string]int{
	"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "~": 13, "+=": 14, "+/=": 14, "⩲": 14,
	"=+": 15, "=/+": 15, "⩱": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19, "N": 146,
}

// addGlyph gives the latest move an annotation, unless that has no number.
func (r *Reader) addGlyph(word string) {
	if number, known := glyphNumbers[word]; known {
		word = "$" + strconv.Itoa(number)
	}
	if r.fault == nil && len(r.game.Moves) > 0 && strings.HasPrefix(word, "$") {
		r.glyphs = append(append(r.glyphs, ' '), word...)
	}
}

// addToVariation adds a token to the text of the latest move's variations.
func (r *Reader) addToVariation(token string) {
	if r.fault != nil || len(r.game.Moves) == 0 {
		return
	}
	if n := len(r.variations); n > 0 && r.variations[n-1] == '}' && token[0] == '{' {
		// The lines of one comment come one by one.
		r.variations, token = r.variations[:n-1], " "+token[1:]
	} else if n > 0 && r.variations[n-1] != '(' && token != ")" {
		r.variations = append(r.variations, ' ')
	}
	r.variations = append(r.variations, token...)
}

// closeMove gives the latest move all that has been gathered since it.
func (r *Reader) closeMove() {
	if len(r.further) > 0 {
		*r.comment() += string(r.further)
		r.further = r.further[:0]
	}
	if len(r.glyphs)+len(r.variations) > 0 {
		m := &r.game.Moves[len(r.game.Moves)-1]
		m.Glyphs, m.Variations = strings.TrimSpace(string(r.glyphs)), string(r.variations)
		r.glyphs, r.variations = r.glyphs[:0], r.variations[:0]
	}
}

// words fills lines with text that is PGN already. A line never starts with a sign,
// since some mean more there, and never ends in a move's number.
func (w *wrapper) words(text string) {
	text = oneLine(text)
	for i := 1; i+1 < len(text); i++ {
		next := rune(text[i+1])
		if text[i] == ' ' && text[i-1] != '.' &&
			(unicode.IsLetter(next) || unicode.IsDigit(next) || strings.ContainsRune("({$", next)) {
			w.add("", text[:i], "")
			text, i = text[i+1:], 0
		}
	}
	if text != "" {
		w.add("", text, "")
	}
}
