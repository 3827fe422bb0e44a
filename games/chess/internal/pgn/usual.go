package pgn

import "strings"

// usualTokens consumes a run of the main line's numbers, plain moves and closed
// comments, which make up nearly all of a file. It is only a shortcut: it stops
// at anything else, and token reads the same text in the same way.
func (r *Reader) usualTokens() {
	if !r.inMoves || r.depth > 0 || r.fault != nil {
		return
	}
	text, at := r.rest, 0
	for at < len(text) {
		end := at + 1
		switch c := text[at]; {
		case c == ' ':
		case c == '{':
			length := strings.IndexByte(text[end:], '}')
			if length < 0 {
				r.rest = text[at:]
				return
			}
			r.addComment(text[end : end+length])
			end += length + 1
		case isDigit(c):
			for end < len(text) && isDigit(text[end]) {
				end++
			}
			for end < len(text) && text[end] == '.' {
				end++
			}
			if text[end-1] != '.' {
				r.rest = text[at:]
				return
			}
		default:
			for end < len(text) && !endsWord[text[end]] {
				end++
			}
			if !isPlainMove(text[at:end]) || len(r.game.Moves) == MaxPlies {
				r.rest = text[at:]
				return
			}
			r.addMove(text[at:end])
		}
		if at = end; at < len(text) && text[at] == ' ' {
			at++
		}
	}
	r.rest = ""
}

// isPlainMove reports whether a word can be nothing but a move, sound or not.
func isPlainMove(word string) bool {
	return len(word) >= 2 && len(word) < len("startpos") && word[0]|0x20-'a' < 26 && word != "ep" && word != "e.p."
}
