package voice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// mostListed is how many moves a listener can keep in mind.
const mostListed = 4

// decide weighs the alternatives of one utterance together.
func (b *board) decide(heard []hearing, asked []*option) Understanding {
	var options []*option
	var commands []Command
	// The recogniser's first choice was another move, though an illegal one.
	hesitant := len(heard) > 0 && heard[0].illegal != nil
	var illegal *phrase
	for _, h := range heard {
		if h.sure {
			options = union(options, h.options)
		}
		if h.command != "" && !slices.Contains(commands, h.command) {
			commands = append(commands, h.command)
		}
		hesitant = hesitant || h.negated || h.command != ""
		illegal = cmp.Or(illegal, h.illegal)
	}
	sure := options
	for _, h := range heard {
		// A garbled form of a move that was also heard clearly is no rival to it.
		if !slices.ContainsFunc(h.options, func(o *option) bool { return slices.Contains(sure, o) }) {
			options = union(options, h.options)
		}
	}
	switch {
	case len(options) == 1 && len(sure) == 1 && !hesitant:
		return Understanding{Kind: Moved, Move: options[0].move, Reply: b.announce(options[0])}
	case len(commands) == 1 && len(sure) == 0 && (heard[0].command != "" || len(options) == 0 && illegal == nil):
		return b.obey(commands[0])
	case len(options) > 0:
		return b.ask(options)
	case len(asked) > 0:
		// The question stands.
		again := b.ask(asked)
		again.Reply = b.objection(illegal) + " " + again.Reply
		return again
	}
	return b.refuse(illegal)
}

func (b *board) obey(c Command) Understanding {
	return Understanding{Kind: Commanded, Command: c, Reply: b.replies.commands[c], Question: b.replies.questions[c]}
}

// answer returns yes, no, or else filler.
func (b *board) answer(text string) role {
	if len(text) <= mostBytes {
		for _, tokens := range b.readings(text) {
			if word, ok := soleWord(tokens); ok && word.role != command {
				return word.role
			}
		}
	}
	return filler
}

func (b *board) ask(options []*option) Understanding {
	u := Understanding{Kind: Asked, Candidates: make([]games.Move, len(options))}
	for i, o := range options {
		u.Candidates[i] = o.move
	}
	switch {
	case len(options) == 1:
		u.Reply = fmt.Sprintf(b.replies.confirm, b.say(b, options[0]))
	case samePath(options):
		u.Reply = b.replies.promotion
	case len(options) > mostListed:
		u.Reply = b.replies.many
	default:
		moves := make([]string, len(options))
		for i, o := range options {
			moves[i] = b.say(b, o)
		}
		u.Reply = fmt.Sprintf(b.replies.choose, strings.Join(moves, b.replies.or))
	}
	return u
}
