package voice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// mostHints is how many legal moves a refusal offers.
const mostHints = 2

// objection says what was made of a phrase that is not played. Illegal is nil if no move was.
func (b *board) objection(illegal *phrase) string {
	if illegal == nil {
		return b.replies.unknown
	}
	text := fmt.Sprintf(b.replies.illegal, b.retell(b, *illegal))
	if b.position.Status().InCheck {
		text += " " + b.replies.inCheck
	}
	return text
}

// refuse objects, and offers the legal moves that come nearest.
func (b *board) refuse(illegal *phrase) Understanding {
	u := Understanding{Kind: Unknown, Reply: b.objection(illegal)}
	wanted := phrase{from: anywhere(), to: point{b.size / 2, b.size / 2}}
	if illegal != nil {
		u.Kind, wanted = Illegal, *illegal
	}
	nearest := slices.SortedStableFunc(slices.Values(b.options), func(x, y *option) int {
		return cmp.Compare(wanted.distance(x), wanted.distance(y))
	})
	var hints []string
	for _, o := range nearest[:min(len(nearest), mostHints)] {
		hint := b.say(b, o)
		if b.words == nil {
			hint = b.position.FormatMove(o.move) // Any keyboard has its letters.
		}
		u.Hints, hints = append(u.Hints, o.move), append(hints, hint)
	}
	if len(hints) > 0 {
		u.Reply += " " + fmt.Sprintf(b.replies.try, strings.Join(hints, b.replies.alternatively))
	}
	return u
}

// distance says how far a move is from a phrase. Its piece counts for more than any number of squares.
func (p phrase) distance(o *option) (sum int) {
	const wrongPiece = 100
	if !p.from.admits(o.from) {
		sum += wrongPiece
	}
	if p.mover != "" && p.mover != o.mover || p.said[castle] && o.mover != "king" {
		sum += wrongPiece
	}
	if p.to.whole() {
		files, ranks := p.to.file-o.to.file, p.to.rank-o.to.rank
		sum += max(files, -files) + max(ranks, -ranks)
	}
	return sum
}
