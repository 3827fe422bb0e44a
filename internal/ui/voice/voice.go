// Package voice turns what a speech recogniser heard, or a person typed, into a
// legal move, and a move into words for a synthesiser.
//
// It never guesses: a phrase that fits several moves gets a question, and so
// does one with a word that it does not know.
package voice

import (
	"slices"

	"github.com/sentei/sentei/games"
)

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
	// NothingToUndo takes the place of the reply to Undo.
	NothingToUndo string `json:"nothingToUndo"`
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
	// Hints is set for Illegal and Unknown: the legal moves that Reply offers.
	Hints []games.Move
	// Command is set for Commanded alone.
	Command Command
	// Reply is what to speak and show: the move, the question or the refusal.
	// It is empty for Repeat.
	Reply string
	// Question is set for a command that would end a game in progress. It is to
	// be asked first, and the answer passed to Confirm.
	Question string
}

// Languages lists the languages that know the game's pieces and board.
func Languages(game *games.Game) []Language {
	languages := []Language{}
	for _, t := range tongues() {
		if t.knows(game) {
			language := t.Language
			language.Examples = slices.Clone(language.Examples)
			languages = append(languages, language)
		}
	}
	return languages
}

// Understand matches every alternative that a recogniser offers for one
// utterance, best first, against the legal moves. Pending holds the Candidates
// of the question being answered, if any. Moves in the game's own notation are
// understood under any language tag, even an empty one.
func Understand(
	game *games.Game, p games.Position, language string, alternatives []string, pending []games.Move,
) Understanding {
	b := newBoard(game, p, language)
	asked := filter(b.options, func(o *option) bool { return slices.Contains(pending, o.move) })
	var heard []hearing
	for _, text := range alternatives[:min(len(alternatives), mostAlternatives)] {
		heard = append(heard, b.hear(text, asked))
	}
	return b.decide(heard, asked)
}

// Confirm hears the answer to a command's Question. It takes a yes as the first
// alternative, and a no in none. Any other phrase is understood afresh.
func Confirm(game *games.Game, p games.Position, language string, alternatives []string, c Command) Understanding {
	b := newBoard(game, p, language)
	alternatives = alternatives[:min(len(alternatives), mostAlternatives)]
	if slices.ContainsFunc(alternatives, func(text string) bool { return b.answer(text) == no }) {
		return b.obey(Cancel)
	}
	if u := b.obey(c); u.Question != "" && len(alternatives) > 0 && b.answer(alternatives[0]) == yes {
		u.Question = ""
		return u
	}
	return Understand(game, p, language, alternatives, nil)
}

// Say returns a legal move of p in words that a synthesiser pronounces rightly,
// and that Understand reads back. It names a check or a mate. For an illegal
// move it returns "".
func Say(game *games.Game, p games.Position, language string, m games.Move) string {
	b := newBoard(game, p, language)
	for _, o := range b.options {
		if o.move == m {
			return b.announce(o)
		}
	}
	return ""
}
