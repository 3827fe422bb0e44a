package gamestest

import (
	"fmt"
	"slices"

	"github.com/sentei/sentei/games"
)

// snapshot is all that can be seen of a position.
type snapshot struct {
	Text    string
	Side    games.Side
	Status  games.Status
	Outcome games.Outcome
	// Moves and Board are digests.
	Moves, Board uint64
}

func look(p games.Position) snapshot {
	return snapshot{p.String(), p.Side(), p.Status(), p.Outcome(), movesDigest(p), boardDigest(p)}
}

// require fails unless p looks as it did.
func (want snapshot) require(p games.Position, after string) {
	if got := look(p); got != want {
		failf("after %s, the position is\n%+v, want\n%+v", after, got, want)
	}
}

func movesDigest(p games.Position) uint64 { return digestOf(sorted(p.Moves(games.All, nil))) }

func boardDigest(p games.Position) uint64 {
	if mailbox, ok := p.(games.Mailbox); ok {
		return digestOf(mailbox.Board())
	}
	return 0
}

func digestOf[T ~uint8 | ~uint32 | ~uint64](values []T) uint64 {
	sum := uint64(len(values))
	for _, v := range values {
		sum = (sum ^ uint64(v)) * 0x9e3779b97f4a7c15
		sum ^= sum >> 29
	}
	return sum
}

func sorted(moves []games.Move) []games.Move {
	moves = slices.Clone(moves)
	slices.Sort(moves)
	return moves
}

// fields describes a move that may be too wrong for FormatMove.
func fields(m games.Move) string {
	return fmt.Sprintf("{from %d, to %d, piece %d, captured %d, promoted %d, drop %t, tag %d}",
		m.From(), m.To(), m.Piece(), m.Captured(), m.Promoted(), m.IsDrop(), m.Tag())
}

// poll judges an answer that may trade exactness for speed, for example by
// overlooking pins, and so need only be right most of the time.
type poll struct {
	right, wrong int
	example      string
}

func (p *poll) count(right bool, example func() string) {
	if right {
		p.right++
		return
	}
	if p.wrong++; p.wrong == 1 {
		p.example = example()
	}
}

// require fails if over a fifth of a fair number of answers were wrong.
func (p *poll) require(claim string) {
	if total := p.right + p.wrong; total >= 40 && p.wrong*5 > total {
		failf("%s: wrong in %d of %d cases, such as %s", claim, p.wrong, total, p.example)
	}
}

// moveIn names a move as an example for a poll.
func moveIn(p games.Position, m games.Move) func() string {
	return func() string { return p.FormatMove(m) + " in " + p.String() }
}
