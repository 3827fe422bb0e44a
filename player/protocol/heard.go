package protocol

import (
	"regexp"
	"strconv"
)

// Heard is what an engine said about its latest move, beyond a search.Result.
type Heard struct {
	// Lines holds the last line that matched each pattern, or "".
	Lines []string
	info  []byte
}

// Listen is called between games. Every later Play updates what it returns.
func (e *Engine) Listen(patterns []*regexp.Regexp) *Heard {
	e.reply.patterns, e.reply.matched, e.heard = patterns, make([]string, len(patterns)), new(Heard)
	return e.heard
}

// copyFrom is needed because pondering takes the reply over.
func (h *Heard) copyFrom(r *reply) {
	h.Lines, h.info = append(h.Lines[:0], r.matched...), append(h.info[:0], r.scored...)
}

// Number returns a figure such as "hashfull" from the info line that gave the score.
func (h *Heard) Number(name string) (number int64, given bool) {
	for word, rest := cutWord(h.info); len(word) > 0; word, rest = cutWord(rest) {
		if string(word) == name {
			word, _ = cutWord(rest)
			number, err := strconv.ParseInt(string(word), 10, 64)
			return number, err == nil
		}
	}
	return 0, false
}

// IDName returns the name that the engine gives itself.
func (e *Engine) IDName() string { return e.idName }
