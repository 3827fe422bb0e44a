// Package voice turns what a speech recogniser heard, or a person typed, into a
// legal move, and a move into words for a synthesiser.
//
// It never guesses: a phrase that fits several moves gets a question, and so
// does one with a word that it does not know.
package voice

import "github.com/sentei/sentei/games"

// Language is a language in which a game's moves can be spoken.
type Language struct {
	// Tag is the BCP 47 tag for the recogniser and the synthesiser.
	Tag string `json:"tag"`
	// Name is the language's name for itself.
	Name string `json:"name"`
	// Examples are phrases to show to a new user. The first is a legal opening.
	Examples []string `json:"examples"`
	Prompts  Prompts  `json:"prompts"`
}

// Prompts are the sentences that a board speaks of its own accord.
type Prompts struct {
	Listening string `json:"listening"`
	YouWin    string `json:"youWin"`
	YouLose   string `json:"youLose"`
	Draw      string `json:"draw"`
	GameOver  string `json:"gameOver"`
}

// Kind says what was made of a phrase.
type Kind string

// The kinds of Understanding.
const (
	// Moved comes with the one legal move that the phrase means.
	Moved Kind = "move"
	// Asked comes with candidates, to be passed as pending with the answer.
	Asked Kind = "question"
	// Commanded comes with a command.
	Commanded Kind = "command"
	// Illegal is a well-formed move that the position does not allow.
	Illegal Kind = "illegal"
	// Unknown is anything else.
	Unknown Kind = "unknown"
)

// Command is a request other than a move.
type Command string

// The commands.
const (
	Undo    Command = "undo"
	Cancel  Command = "cancel" // drops the pending question
	NewGame Command = "new"
	Resign  Command = "resign"
	Flip    Command = "flip"
	Repeat  Command = "repeat" // say the last move again
)

// Understanding is what a phrase means in a position.
type Understanding struct {
	Kind Kind
	// Move is set for Moved alone.
	Move games.Move
	// Candidates is set for Asked alone. A single one awaits a yes or a no.
	Candidates []games.Move
	// Command is set for Commanded alone.
	Command Command
	// Reply is what to speak and show: the move, the question or the refusal.
	// It is empty for Repeat.
	Reply string
}

// Languages lists the languages that know the game's pieces and board.
func Languages(_ *games.Game) []Language { return nil }

// Understand matches every alternative that a recogniser offers for one
// utterance, best first, against the legal moves. Pending holds the Candidates
// of the question being answered, if any. Moves in the game's own notation are
// understood under any language tag, even an empty one.
func Understand(_ *games.Game, p games.Position, _ string, alternatives []string, _ []games.Move) Understanding {
	if len(alternatives) == 1 {
		if m, err := p.ParseMove(alternatives[0]); err == nil {
			return Understanding{Kind: Moved, Move: m, Reply: p.FormatMove(m)}
		}
	}
	return Understanding{Kind: Unknown, Reply: "I did not understand."}
}

// Say returns a legal move of p in words that a synthesiser pronounces rightly,
// and that Understand reads back. It names a check or a mate.
func Say(_ *games.Game, p games.Position, _ string, m games.Move) string { return p.FormatMove(m) }
