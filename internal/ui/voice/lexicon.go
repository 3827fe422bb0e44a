package voice

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// role is the part that a word plays in a phrase.
type role uint8

const (
	filler  role = iota
	strange      // not in the lexicon
	file
	rank
	number // a file or a rank, whichever is due
	piece
	from
	to
	link // "to", but only after a piece or a whole square
	takes
	passant
	promote
	decline
	drop
	same
	castle
	wing
	place  // left or right
	motion // up, back or across
	straight
	check
	mate
	yes
	no
	command
)

// token is one meaning of a word.
type token struct {
	role role
	// n is a coordinate from 0, or a direction: −1 for left or back, +1 for right or up.
	// A link has 1 if the word is also a file.
	n int
	// name is a piece's, a command's or the notation of a castling.
	name string
}

// lexicon gives every meaning of each normalised spelling.
type lexicon map[string][][]token

// add gives a meaning to spellings separated by "|".
func (l lexicon) add(spellings string, meaning ...token) {
	for spelling := range strings.SplitSeq(spellings, "|") {
		key := normalise(spelling)
		if !slices.ContainsFunc(l[key], func(known []token) bool { return slices.Equal(known, meaning) }) {
			l[key] = append(l[key], meaning)
		}
	}
}

func (l lexicon) addRoles(spellings map[role]string) {
	for r, words := range spellings {
		l.add(words, token{role: r})
	}
}

func (l lexicon) addNames(r role, spellings map[string]string) {
	for name, words := range spellings {
		l.add(words, token{role: r, name: name})
	}
}

func (l lexicon) addCommands(spellings map[Command]string) {
	for c, words := range spellings {
		l.add(words, token{role: command, name: string(c)})
	}
}

// addSeries numbers the spellings from first.
func (l lexicon) addSeries(r role, first int, spellings ...string) {
	for i, words := range spellings {
		l.add(words, token{role: r, n: first + i})
	}
}

// normalise removes what recognisers vary freely: case, width, accents,
// punctuation, the kind of kana and the mark of a long vowel.
func normalise(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r >= 0x300 && r <= 0x36f, r == '\'', r == '’', r == 'ー':
			return -1
		case r >= 'ァ' && r <= 'ヶ':
			return r - 'ァ' + 'ぁ'
		case r == '=' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			return unicode.ToLower(r)
		case r >= '♔' && r <= '♟':
			return rune("kqrbnp"[(r-'♔')%6])
		case r == '×':
			return 'x'
		}
		return ' '
	}, norm.NFKD.String(text))
	// 不 alone is a misheard pawn, but never in 不成.
	text = strings.ReplaceAll(norm.NFC.String(text), "不成", "ならず")
	return strings.Join(strings.Fields(text), " ")
}

// Bounds on the work for one utterance. No real phrase comes near them.
const (
	mostAlternatives = 32
	mostBytes        = 240
	mostSteps        = 4000
	longestSpelling  = 36
)

// readings returns every way to read the text as a series of tokens, or none if
// there are too many to try them all.
func (t *tongue) readings(text string) [][]token {
	text = normalise(text)
	if t.unspaced {
		text = strings.ReplaceAll(text, " ", "")
	}
	cuts := t.cuts(text)
	var all [][]token
	steps := 0
	var walk func(start int, read []token)
	walk = func(start int, read []token) {
		if steps++; steps > mostSteps {
			return
		}
		if start == len(text) {
			all = append(all, slices.Clone(read))
			return
		}
		if text[start] == ' ' {
			start++
		}
		// What ends in a filler is never cut shorter: "the one" names no rank.
		known, filled := false, false
		for end := min(len(text), start+longestSpelling); end > start && !filled; end-- {
			if !cuts[end] {
				continue
			}
			for _, meaning := range t.words[text[start:end]] {
				// The 2 of R2e4 is no "to".
				if meaning[0].role == link && !isWord(text, start, end) {
					continue
				}
				known, filled = true, filled || meaning[len(meaning)-1].role == filler
				walk(end, append(read, meaning...))
			}
		}
		if !known {
			walk(t.skip(text, start), append(read, token{role: strange}))
		}
	}
	walk(0, nil)
	if steps > mostSteps {
		return nil
	}
	return all
}

// cuts marks where a spelling may end. A word with a digit, such as e2e4, may
// be cut anywhere; any other stays whole, or "bad" would be three files.
func (t *tongue) cuts(text string) []bool {
	cuts := make([]bool, 1, len(text)+2)
	for word := range strings.SplitSeq(text, " ") {
		anywhere := t.unspaced || strings.ContainsFunc(word, unicode.IsDigit)
		for i := range len(word) {
			cuts = append(cuts, anywhere || i == len(word)-1)
		}
		cuts = append(cuts, false)
	}
	return cuts
}

// skip returns the end of the unknown word at start.
func (t *tongue) skip(text string, start int) int {
	if t.unspaced {
		_, size := utf8.DecodeRuneInString(text[start:])
		return start + size
	}
	word, _, _ := strings.Cut(text[start:], " ")
	return start + len(word)
}

func isWord(text string, start, end int) bool {
	return (start == 0 || text[start-1] == ' ') && (end == len(text) || text[end] == ' ')
}
