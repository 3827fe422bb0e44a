package serve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/player/protocol"
)

// maxWaiting bounds the commands that are kept until a search ends.
const maxWaiting = 1024

// obey carries out a command.
func (s *session) obey(line string) error {
	command, rest := cutWord(strings.TrimPrefix(line, "\ufeff"))
	if len(line) > maxCommand {
		// It still has the effect of any other bad command of its kind.
		_ = s.obey(shorten(command) + " ...")
		return fmt.Errorf("a command is longer than %d bytes", maxCommand)
	}
	switch command {
	case "", "debug", "register":
	case "quit":
		s.quitting = true
	case "stop", "gameover":
		s.stop()
	case "ponderhit":
		return s.ponderHit(strings.Fields(rest))
	case "isready":
		if s.job == nil {
			if err := s.prepare(); err != nil {
				return err
			}
		}
		s.out.println("readyok")
	default:
		if s.job == nil {
			return s.obeyIdle(command, rest)
		}
		return s.postpone(command, line)
	}
	return nil
}

// postpone keeps a command until the search has ended, so that a script can be
// piped in whole.
func (s *session) postpone(command, line string) error {
	// Every go is owed an answer, so this one stands for the stop that was left out.
	if s.job.endless() && command == "go" {
		s.report(errors.New("go during a search, which is now stopped"))
		s.stop()
		if s.quitting {
			return nil
		}
		return s.obey(line)
	}
	if s.job.endless() && len(s.waiting) >= maxWaiting {
		return fmt.Errorf("%s during a search: send stop first", command)
	}
	s.waiting = append(s.waiting, line)
	for s.job != nil && len(s.waiting) > maxWaiting && !s.job.endless() {
		s.conclude(s.await())
	}
	return nil
}

func (s *session) obeyIdle(command, rest string) error {
	switch command {
	case protocol.UCI, protocol.USI:
		return s.greet(command, rest == protocol.AllOptions)
	case "setoption":
		return s.setOption(rest)
	case "ucinewgame", "usinewgame":
		s.infer(strings.TrimSuffix(command, "newgame"))
		s.restart()
		if s.searcher == nil || len(s.refused) > 0 {
			return s.prepare()
		}
		return s.searcher.NewGame(s.ctx)
	case "position":
		return s.setPosition(strings.Fields(rest))
	case "go":
		return s.start(strings.Fields(rest))
	case "bench":
		return s.bench(rest)
	case "genfens":
		return s.generate(rest)
	}
	return fmt.Errorf("unknown command %q%s", shorten(command), suggest.Hint(shorten(command), []string{
		"uci", "usi", "isready", "setoption", "ucinewgame", "usinewgame", "position", "go", "stop",
		"ponderhit", "gameover", "quit", "bench", "genfens",
	}))
}

// gameFor returns the first game on offer that is spoken in a protocol.
func (s *session) gameFor(name string) *games.Game {
	if i := slices.IndexFunc(s.config.Games, func(g *games.Game) bool { return protocol.Of(g) == name }); i >= 0 {
		return s.config.Games[i]
	}
	return nil
}

// infer lets a script leave out the greeting, if a command shows its protocol.
func (s *session) infer(name string) {
	if game := s.gameFor(name); !s.greeted && game != nil && game != s.game {
		chosen := s.settings
		s.choose(game)
		s.settings = chosen
		s.restart()
	}
}

func (s *session) greet(name string, all bool) error {
	game := s.gameFor(name)
	if game == nil || s.greeted && game != s.game {
		return fmt.Errorf("this engine is playing %s, which is spoken in %s", s.game.Name, protocol.Of(s.game))
	}
	s.infer(name)
	s.greeted = true
	lines := []string{"id name " + s.config.Name, "id author the Sentei authors"}
	for _, option := range s.declared(all) {
		lines = append(lines, option.String())
	}
	s.out.println(strings.Join(append(lines, name+"ok"), "\n"))
	return nil
}

func (s *session) bench(arguments string) error {
	switch {
	case arguments != "":
		return errors.New("bench takes no arguments")
	case s.config.Bench == nil:
		return errors.New("this engine has no bench")
	case s.config.Host.Has(s.settings.preset(s.game)):
		return fmt.Errorf("bench measures the pruning search, which the preset %s does not use",
			s.settings.preset(s.game))
	}
	if err := s.prepare(); err != nil {
		return err
	}
	var report strings.Builder
	if err := s.config.Bench(s.ctx, s.game, s.searchOptions(), &report); err != nil {
		return fmt.Errorf("bench: %w", err)
	}
	s.out.println(strings.TrimRight(report.String(), "\n"))
	return nil
}

// cutWord splits off the first word, and trims the rest.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// cutAtWord splits text around the first occurrence of a whole word.
func cutAtWord(text, word string) (before, after string, found bool) {
	for rest := text; rest != ""; {
		next, tail := cutWord(rest)
		if next == word {
			return strings.TrimSpace(text[:len(text)-len(rest)]), tail, true
		}
		rest = tail
	}
	return text, "", false
}
