package pgn

import (
	"errors"
	"fmt"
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
		ahead, whole := r.lookAhead(min(size, commentLookAhead))
		text, _, closed := strings.Cut(ahead, "}")
		switch opened := strings.IndexByte(text, '{'); {
		case strings.Count(text, "{") > 1, opened >= 0 && movetext.MatchString(text[:opened+1]):
			return false
		case closed, whole, size >= commentLookAhead:
			return closed
		}
	}
}

const (
	// commentLookAhead is how many bytes commentCloses looks at.
	commentLookAhead = 64 << 10
	// maxComments bounds a move's comments together, so that they can be written on one line.
	maxComments = 1 << 20
)

// comment returns the comment on the latest move, or before the first.
func (r *Reader) comment() *string {
	if n := len(r.game.Moves); n > 0 {
		return &r.game.Moves[n-1].Comment
	}
	return &r.game.Intro
}

func (r *Reader) addComment(text string) {
	text = strings.TrimSpace(text)
	switch comment := r.comment(); {
	case text == "" || r.fault != nil:
	case r.depth > 0:
		r.addToVariation("{" + strings.ReplaceAll(text, "}", ")") + "}")
	case *comment == "":
		*comment = text
	case len(*comment)+len(r.further)+len(text) < maxComments:
		r.further = append(append(r.further, ' '), text...)
	default:
		r.fail(r.number, fmt.Errorf("the comments on one move are longer than %d MiB", maxComments>>20))
	}
}
