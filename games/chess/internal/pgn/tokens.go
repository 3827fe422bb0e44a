package pgn

import (
	"strings"

	"github.com/sentei/sentei/games"
)

// endsWord marks the bytes that cannot continue a word.
var endsWord = func() (table [256]bool) {
	for c := range table {
		table[c] = c <= ' ' || strings.IndexByte("{()[;$*", byte(c)) >= 0
	}
	return table
}()

func isDigit(c byte) bool { return c-'0' < 10 }

func isNameByte(c byte) bool { return isDigit(c) || c|0x20-'a' < 26 || c == '_' }

// leadingWord returns the first word of text, which is not empty, and whether it
// is a move number. A number ends with its dots, as in "12...Nf6".
func leadingWord(text string) (word string, numbered bool) {
	digits := 0
	for digits < len(text) && isDigit(text[digits]) {
		digits++
	}
	end := digits
	for end < len(text) && text[end] == '.' {
		end++
	}
	if end > digits {
		return text[:end], true
	}
	end = max(end, 1)
	for end < len(text) && !endsWord[text[end]] {
		end++
	}
	return text[:end], end == digits && text[0] != '0'
}

// isAnnotation reports whether a word is a numeric glyph or a symbol such as ±.
func isAnnotation(word string) bool {
	switch {
	case word[0] == '$':
		return len(word) > 1 && strings.Trim(word[1:], "0123456789") == ""
	case word == "e.p." || word == "ep" || word == "N":
		return true
	case isNameByte(word[0]):
		return false
	}
	return word != "--" && !strings.ContainsFunc(word, func(c rune) bool {
		return c < 0x80 && !strings.ContainsRune(`!?+-=/\~#`, c)
	})
}

// StartsGame reports whether text starts with something that only PGN has: a
// tag, a comment, a move number or a result.
func StartsGame(text string) bool {
	word, numbered := leadingWord(text)
	_, isResult := ParseResult(word)
	return text[0] == '[' || text[0] == '{' || numbered || isResult
}

// startsPosition reports whether a word begins a record of one line, which a
// game without a result must not swallow.
func startsPosition(word string) bool {
	return len(word) >= len("startpos") && (word == "startpos" || word == "position" || strings.Count(word, "/") == 7)
}

func isTag(text string) bool {
	if !strings.HasPrefix(text, "[") {
		return false
	}
	_, _, ok := cutTag(text)
	return ok
}

var standardNames = []string{
	"Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Variant", "Termination",
	"WhiteElo", "BlackElo", "TimeControl", "Time", "UTCDate", "UTCTime", "Opening", "ECO",
}

// StandardName returns the usual spelling of a tag's name that is in another case.
func StandardName(name string) string {
	for _, standard := range standardNames {
		if len(name) == len(standard) && strings.EqualFold(name, standard) {
			return standard
		}
	}
	return name
}

// cutTag reads the tag at the start of text. Since many programs escape nothing,
// a quote ends the value only if a bracket follows it.
func cutTag(text string) (tag games.Tag, rest string, ok bool) {
	name, value, _ := strings.Cut(text[1:], `"`)
	if tag.Name = StandardName(strings.TrimSpace(name)); tag.Name == "" {
		return games.Tag{}, "", false
	}
	for i := range len(tag.Name) {
		if c := tag.Name[i]; !isNameByte(c) && c != '-' {
			return games.Tag{}, "", false
		}
	}
	escaped := false
	for i := 0; i < len(value); i++ {
		switch value[i] {
		case '\\':
			escaped = true
			i++
		case '"':
			next := i + 1
			for next < len(value) && (value[next] == ' ' || value[next] == '\t') {
				next++
			}
			if rest, ok = strings.CutPrefix(value[next:], "]"); ok {
				if tag.Value = value[:i]; escaped {
					tag.Value = unescaper.Replace(tag.Value)
				}
				return tag, rest, true
			}
		}
	}
	// A value that ends in a backslash seemed to escape its closing quote.
	if tag.Value, rest, ok = strings.Cut(value, `"]`); !ok {
		return games.Tag{}, "", false
	}
	return tag, rest, true
}

var (
	unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
	escaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)
