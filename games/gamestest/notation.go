package gamestest

import (
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

func nonsense() []string { return []string{"", " ", "?", "no such thing", "\x00\xff"} }

func checkPositionText(s *suite) {
	for _, text := range nonsense() {
		if _, err := s.game.Parse(text); err == nil {
			failf("Parse accepts %q", text)
		}
	}
	s.each(2, func(n node) {
		s.requireRoundTrip(n.Position)
		// A slip of the hand is refused, or else gives a sound position.
		if p, err := s.game.Parse(s.mistype(n.String())); err == nil {
			s.requireRoundTrip(p)
			s.wander(p, 2)
		}
	})
	for _, line := range s.playouts {
		text := s.game.FormatLine(line.record())
		record, err := s.game.ParseLine(text)
		if err != nil || record.Start.String() != line.start.String() || !slices.Equal(record.Moves, line.moves) {
			failf("ParseLine does not read back %q (error: %v)", text, err)
		}
	}
}

func (s *suite) requireRoundTrip(p games.Position) {
	text, again := p.String(), s.reparse(p)
	switch {
	case strings.ContainsAny(text, "\r\n"):
		failf("String returns %q, want one line", text)
	case again.String() != text:
		failf("Parse reads %q as %q", text, again.String())
	case again.Side() != p.Side() || movesDigest(again) != movesDigest(p) || boardDigest(again) != boardDigest(p):
		failf("Parse reads %q with another board, side or moves than the position that wrote it", text)
	}
}

// mistype cuts the text short, or drops, adds or changes a character.
func (s *suite) mistype(text string) string {
	if text == "" {
		return text
	}
	i, other := s.random.IntN(len(text)), string(text[s.random.IntN(len(text))])
	head := text[:i]
	return head + []string{"", text[i+1:], other + text[i:], other + text[i+1:]}[s.random.IntN(4)]
}

func checkMoveText(s *suite) {
	var earlier []string
	s.each(8, func(n node) {
		before := look(n.Position)
		var words []string
		for _, m := range n.moves {
			word := n.FormatMove(m)
			if !isWord(word) {
				failf("FormatMove returns %q, want one word", word)
			}
			if got, err := n.ParseMove(word); err != nil || got != m {
				failf("ParseMove(%q) returns %s, %v, want %s", word, fields(got), err, fields(m))
			}
			words = append(words, word)
			earlier = append(earlier, s.mistype(word))
		}
		for _, word := range earlier {
			if m, err := n.ParseMove(word); err == nil && !slices.Contains(n.moves, m) {
				failf("ParseMove accepts %q, which is illegal", word)
			}
		}
		for _, word := range nonsense() {
			if _, err := n.ParseMove(word); err == nil {
				failf("ParseMove accepts %q", word)
			}
		}
		earlier = words
		before.require(n.Position, "FormatMove and ParseMove")
	})
}

func checkNotator(s *suite) {
	eachWith(s, 8, func(n node, notator games.Notator) {
		before := look(n.Position)
		named := map[string]games.Move{}
		for _, m := range n.moves {
			text := notator.Notate(m)
			if other, taken := named[text]; taken || text == "" {
				failf("Notate returns %q for %s, which does not tell it from %s", text, fields(m), fields(other))
			}
			named[text] = m
		}
		before.require(n.Position, "Notate")
	})
}
