package voice

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// hearing is what one alternative means.
type hearing struct {
	options []*option
	// sure is unset if even a single option needs confirming.
	sure bool
	// illegal holds a whole move that has no option.
	illegal *phrase
	// negated is set if the move comes with a word such as "not".
	negated bool
	command Command
}

func (b *board) hear(text string, asked []*option) hearing {
	if len(text) > mostBytes {
		return hearing{}
	}
	var phrases []phrase
	for _, tokens := range b.readings(text) {
		if word, ok := soleWord(tokens); ok {
			return b.hearWord(word, asked)
		}
		if p, ok := b.parse(tokens); ok {
			phrases = append(phrases, p)
		}
	}
	if len(asked) < 2 {
		return b.hearMove(text, phrases)
	}
	var picked []*option
	for _, p := range phrases {
		picked = union(picked, b.answered(p, asked))
	}
	if len(picked) > 0 {
		return hearing{options: picked, sure: true}
	}
	h := b.hearMove(text, phrases)
	// A bare square may be a misheard answer as well as a change of mind.
	if slices.ContainsFunc(phrases, func(p phrase) bool { return p.to.whole() && p.from.open() && p.mover == "" }) {
		h.sure = false
	}
	return h
}

// soleWord returns the command, yes or no of a reading that says nothing else.
func soleWord(tokens []token) (token, bool) {
	isFiller := func(word token) bool { return word.role == filler }
	words := slices.Compact(slices.DeleteFunc(slices.Clone(tokens), isFiller))
	if len(words) != 1 {
		return token{}, false
	}
	return words[0], words[0].role == command || words[0].role == yes || words[0].role == no
}

func (b *board) hearWord(word token, asked []*option) hearing {
	switch {
	case word.role == command:
		return hearing{command: Command(word.name)}
	case len(asked) == 0:
		return hearing{}
	case b.squareFirst && len(asked) == 2 && samePath(asked):
		// The question was whether to promote.
		agrees := func(o *option) bool { return (o.promoted != "") == (word.role == yes) }
		return hearing{options: filter(asked, agrees), sure: true}
	case word.role == no:
		return hearing{command: Cancel}
	}
	return hearing{options: asked, sure: true}
}

func (b *board) hearMove(text string, phrases []phrase) hearing {
	if o := b.typed(text); o != nil {
		return hearing{options: []*option{o}, sure: true}
	}
	// Only the best-formed readings count, whether or not they are legal:
	// otherwise an illegal move would turn into some other move.
	for _, grade := range []struct{ complete, strange bool }{{true, false}, {false, false}, {true, true}} {
		var h hearing
		var doubtful []*option
		var read *phrase
		for _, p := range phrases {
			if b.complete(p) != grade.complete || p.said[strange] != grade.strange {
				continue
			}
			read, h.negated = cmp.Or(read, &p), h.negated || p.said[no]
			if found, sure := b.match(p); sure {
				h.options = union(h.options, found)
			} else {
				doubtful = union(doubtful, found)
			}
		}
		if read == nil {
			continue
		}
		if h.sure = len(h.options) > 0; !h.sure {
			h.options = doubtful
		}
		if len(h.options) == 0 && grade.complete && !grade.strange {
			h.illegal = read
		}
		return h
	}
	return hearing{}
}

// typed returns the move that the text spells exactly, in the notation of
// engines or of people.
func (b *board) typed(text string) *option {
	text = strings.TrimSpace(norm.NFKC.String(text))
	if b.falseFriend != "" && strings.HasPrefix(text, b.falseFriend) {
		return nil
	}
	m, err := b.position.ParseMove(text)
	bare := strings.TrimRight(text, "+#!?")
	for _, o := range b.options {
		if err == nil && o.move == m || err != nil && norm.NFKC.String(b.notation(o)) == bare {
			return o
		}
	}
	return nil
}
