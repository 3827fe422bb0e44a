package pgn

import (
	"errors"
	"regexp"
	"strings"
)

func (r *Reader) braceComment() bool {
	opened := r.number
	r.rest = r.rest[1:]
	for sound := false; ; {
		text, rest, closed := strings.Cut(r.rest, "}")
		r.addComment(text)
		if r.rest = rest; closed {
			// A comment on its own between games must not swallow what follows.
			return r.inMoves || len(r.game.Tags) > 0 || r.fault != nil
		}
		more := r.nextLine()
		// A comment may quote a tag, but a lost brace must not swallow the games that follow.
		if more && !sound && r.skipSpace() && isTag(r.rest) {
			sound = r.commentCloses()
			more = sound
		}
		if !more {
			r.fail(opened, errors.New("the comment is not closed"))
			return false
		}
	}
}

// movetext matches a line that starts with a move number or a comment.
var movetext = regexp.MustCompile(`[\r\n]\s*(\d+\.|\{)`)

// commentCloses looks ahead for the brace that closes the open comment. One that
// closes a comment among the moves of a later game does not count.
func (r *Reader) commentCloses() bool {
	for size := 256; ; size *= 4 {
		ahead, whole := r.lookAhead(min(size, maxComment))
		text, _, closed := strings.Cut(ahead, "}")
		switch opened := strings.IndexByte(text, '{'); {
		case strings.Count(text, "{") > 1, opened >= 0 && movetext.MatchString(text[:opened+1]):
			return false
		case closed, whole, size >= maxComment:
			return closed
		}
	}
}

// maxComment is the length, in bytes, past which a move gathers no further comment.
const maxComment = 64 << 10

// comment returns the comment on the latest move, or before the first.
func (r *Reader) comment() *string {
	if n := len(r.game.Moves); n > 0 {
		return &r.game.Moves[n-1].Comment
	}
	return &r.game.Intro
}

func (r *Reader) addComment(text string) {
	if r.depth > 0 || r.fault != nil {
		return
	}
	comment := r.comment()
	if text = strings.TrimSpace(text); *comment == "" {
		*comment = text
	} else if text != "" && len(*comment)+len(r.further) < maxComment {
		r.further = append(append(r.further, ' '), text...)
	}
}

// closeComment joins the comments on the latest move.
func (r *Reader) closeComment() {
	if len(r.further) > 0 {
		*r.comment() += string(r.further)
		r.further = r.further[:0]
	}
}
