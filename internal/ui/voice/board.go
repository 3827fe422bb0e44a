package voice

import (
	"strings"

	"github.com/sentei/sentei/games"
)

// board is a position as a listener needs it.
type board struct {
	*tongue
	position games.Position
	options  []*option
}

// option is a legal move in the terms that phrases use.
type option struct {
	move                    games.Move
	from, to                point
	mover, victim, promoted string
	written                 string // see board.notation
}

func newBoard(game *games.Game, p games.Position, language string) *board {
	b := &board{tongue: tongueFor(game, language), position: p}
	locate := func(square games.Square) point {
		if square == games.NoSquare || b.size == 0 {
			return anywhere()
		}
		f, r := game.Locate(square, games.First)
		return point{f, r}
	}
	name := func(kind games.Kind) string {
		if kind == 0 {
			return ""
		}
		return game.Kinds[kind].Name
	}
	for _, m := range p.Moves(games.All, make([]games.Move, 0, games.MaxMoves)) {
		b.options = append(b.options, &option{
			move: m, from: locate(m.From()), to: locate(m.To()),
			mover: name(m.Piece()), victim: name(m.Captured()), promoted: name(m.Promoted()),
		})
	}
	return b
}

// notation writes the move as people do, without a sign for check. It is also
// the one way to learn that a move castles or recaptures.
func (b *board) notation(o *option) string {
	if o.written != "" {
		return o.written
	}
	if notator, ok := b.position.(games.Notator); ok {
		o.written = strings.TrimRight(notator.Notate(o.move), "+#")
	} else {
		o.written = b.position.FormatMove(o.move)
	}
	return o.written
}

// The notation of the two castlings.
const (
	shortCastling = "O-O"
	longCastling  = "O-O-O"
)

func (b *board) castles(o *option) bool {
	return o.mover == "king" && strings.HasPrefix(b.notation(o), shortCastling)
}

func (b *board) recaptures(o *option) bool { return strings.HasPrefix(b.notation(o), "同") }

func (b *board) takesEnPassant(o *option) bool {
	mailbox, ok := b.position.(games.Mailbox)
	return ok && o.victim != "" && mailbox.Board()[o.move.To()] == 0
}

func (b *board) effect(o *option) (checks, mates bool) {
	defer b.position.Unmake()
	checks = b.position.Make(o.move).InCheck
	return checks, checks && b.position.Outcome().Ending == games.Checkmate
}

// announce says the move and what it does to the king.
func (b *board) announce(o *option) string {
	switch checks, mates := b.effect(o); {
	case b.words == nil:
	case mates:
		return b.say(b, o) + b.replies.mate
	case checks:
		return b.say(b, o) + b.replies.check
	}
	return b.say(b, o)
}

// facing turns a difference of coordinates to the mover's point of view.
func (b *board) facing(difference int) int {
	if b.position.Side() == games.Second {
		return -difference
	}
	return difference
}

func filter(options []*option, keep func(*option) bool) (kept []*option) {
	for _, o := range options {
		if keep(o) {
			kept = append(kept, o)
		}
	}
	return kept
}

// prefer filters the options unless none would be left.
func prefer(options []*option, keep func(*option) bool) []*option {
	if kept := filter(options, keep); len(kept) > 0 {
		return kept
	}
	return options
}
