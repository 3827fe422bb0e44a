package voice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// algebraicWords returns what is written alike in every language that names
// squares from a1 to h8.
func algebraicWords() lexicon {
	l := lexicon{}
	l.addSeries(file, 0, "a|alpha|alfa", "b|bravo", "c|charlie", "d|delta", "e|echo", "f|foxtrot", "g|golf", "h|hotel")
	l.addSeries(rank, 0, "1", "2", "3", "4", "5", "6", "7", "8")
	l.addNames(piece, map[string]string{"pawn": "p", "knight": "n", "bishop": "b", "rook": "r", "queen": "q",
		"king": "k"})
	l.addRoles(map[role]string{takes: "x", promote: "=", passant: "en passant|ep|e.p."})
	l.add("O-O|0-0|OO", token{role: castle}, token{role: wing, name: shortCastling})
	l.add("O-O-O|0-0-0|OOO", token{role: castle}, token{role: wing, name: longCastling})
	return l
}

// algebraicSpeech holds the words between the pieces and squares of a move.
type algebraicSpeech struct{ to, takes, promotes, castles, short, long string }

func (s algebraicSpeech) say(b *board, o *option) string {
	switch b.notation(o) {
	case shortCastling:
		return s.short
	case longCastling:
		return s.long
	}
	text, verb := b.pieces[o.mover], s.to
	if slices.ContainsFunc(b.options, func(rival *option) bool {
		return rival.mover == o.mover && rival.to == o.to && rival.from != o.from
	}) {
		text += " " + algebraic(o.from)
	}
	if o.victim != "" {
		verb = s.takes
	}
	text += " " + verb + " " + algebraic(o.to)
	if o.promoted != "" {
		text += ", " + s.promotes + " " + b.pieces[o.promoted]
	}
	return text
}

func (s algebraicSpeech) retell(b *board, p phrase) string {
	if p.said[castle] {
		return map[string]string{"": s.castles, shortCastling: s.short, longCastling: s.long}[p.wing]
	}
	mover, verb := p.mover, s.to
	if p.said[takes] || p.said[passant] {
		verb = s.takes
	} else if mover == "" && p.from.open() {
		mover = "pawn"
	}
	words := []string{b.pieces[mover], algebraic(p.from), verb, b.pieces[p.victim], algebraic(p.to)}
	if p.said[passant] {
		words = append(words, "en passant")
	}
	if promoted := cmp.Or(p.promoted, p.trailing); promoted != "" {
		words = append(words, s.promotes, b.pieces[promoted])
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// algebraic uses a capital, which a synthesiser spells and never takes for an article.
func algebraic(square point) (text string) {
	if square.file != unsaid {
		text = string(rune('A' + square.file))
	}
	if square.rank != unsaid {
		text += fmt.Sprint(square.rank + 1)
	}
	return text
}
