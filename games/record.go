package games

import (
	"fmt"
	"time"
)

// Record is a game, or a single position if it has no moves.
type Record struct {
	// Start is the position before the first move. Clone it to play on it.
	Start Position
	// Moves is the main line. Every move is legal.
	Moves []Move
	// Notes is empty, or holds what the player reported for each move.
	Notes []Note
	// Comments is empty, or holds the text after each move, other than what
	// Notes and Outcome stand for.
	Comments []string
	// Intro is the comment before the first move.
	Intro string
	// Glyphs is empty, or holds each move's annotations as PGN numbers them: "$1 $16".
	Glyphs []string
	// Variations holds the side lines, in the order of the text.
	Variations []Variation
	// Outcome is how the record says that the game ended.
	Outcome Outcome
	// Players holds the players' names, by Side.
	Players [2]string
	// Tags holds the other headers, under their PGN names where they have one.
	Tags []Tag
	// Line is the line of the file on which the record starts, from 1.
	Line int
}

// Variation is one or more side lines as a record had them, unchecked. Only a
// writer of the same format keeps them.
type Variation struct {
	// Format is the name of the Format of Text, or "" if none can write it.
	Format string
	// Move is the index of the move that Text follows, where the format sets it among the moves.
	Move int
	Text string
}

// Tag is a header of a record.
type Tag struct{ Name, Value string }

// Note is what a player reported with a move.
type Note struct {
	// Book marks a move of the opening, which no player chose.
	Book bool
	// Scored tells a Score of zero from none. The score is the mover's.
	Scored  bool
	Score   Score
	Depth   int
	Nodes   uint64
	Elapsed time.Duration
}

// Final returns a new position after the record's last move.
func (r Record) Final() Position {
	p := r.Start.Clone()
	for _, m := range r.Moves {
		p.Make(m)
	}
	return p
}

// LastMove returns the record's last move, or NoMove.
func (r Record) LastMove() Move {
	if len(r.Moves) == 0 {
		return NoMove
	}
	return r.Moves[len(r.Moves)-1]
}

// Tag returns the value of the first tag of that name, or "".
func (r Record) Tag(name string) string {
	for _, tag := range r.Tags {
		if tag.Name == name {
			return tag.Value
		}
	}
	return ""
}

// RecordError is a fault in one record, after which reading can go on.
type RecordError struct {
	// Line is where the fault is, from 1.
	Line int
	Err  error
}

// Error names the line and the cause.
func (e *RecordError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *RecordError) Unwrap() error { return e.Err }
