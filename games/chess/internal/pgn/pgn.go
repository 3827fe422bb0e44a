// Package pgn reads and writes the syntax of Portable Game Notation. It knows no
// rules: a move is just a word. The reader accepts what programs really write,
// and the writer keeps to the standard's export format.
package pgn

import "github.com/sentei/sentei/games"

// Limits on one game, which bound the memory that a damaged file can take.
const (
	// MaxPlies exceeds the longest game that the seventy-five-move rule allows.
	MaxPlies = 20_000
	// MaxNesting bounds the depth of variations.
	MaxNesting = 1000
	// MaxTags bounds the number of tags.
	MaxTags = 1000
	// MaxGame bounds the length of a game's text, in bytes.
	MaxGame = 16 << 20
)

// Game is the tags and the moves of a game.
type Game struct {
	Tags  []Tag
	Moves []Move
	// Intro is the comment before the first move.
	Intro string
	// Result is the token that closes the moves, or "" if there is none.
	Result string
	// Line is where the game starts, from 1.
	Line int
}

// Tag is a header, and the line on which it was read.
type Tag struct {
	games.Tag
	Line int
}

// Move is a move as it is written, without its number.
type Move struct {
	Text string
	// Comment joins the comments that follow the move.
	Comment string
	// Glyphs holds the numeric glyphs that follow it, and Variations the bracketed lines.
	Glyphs, Variations string
	Line               int
}

// ParseResult reads a result, as a closing token or a tag's value.
func ParseResult(text string) (result games.Result, ok bool) {
	switch text {
	case "1-0":
		return games.FirstWins, true
	case "0-1":
		return games.SecondWins, true
	case "1/2-1/2", "½-½", "1/2":
		return games.Draw, true
	}
	return games.Undecided, text == "*"
}
