// Package serve makes the built-in players UCI and USI engines.
//
// One goroutine obeys commands and another reads them, while a search runs on a
// third. So stop and isready are answered at once, whatever is being searched.
package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

// Config describes the engine.
type Config struct {
	// Games are the games on offer. The greeting picks the first that has its
	// protocol; until then the first of all is played.
	Games []*games.Game
	// Name is the id name.
	Name string
	// Player holds the options' defaults. Its Model, or else the Weights of a
	// neural player, were read from ModelFile.
	Player    search.Options
	Weights   []byte
	ModelFile string
	// Host adds the program's other presets.
	Host player.Host
	// Commands are obeyed before any input. With them, a bad command is an error.
	Commands []string
	// Bench runs the bench command, and prints its report.
	Bench func(ctx context.Context, game *games.Game, player search.Options, w io.Writer) error

	// matePatience, unless zero, replaces defaultMatePatience.
	matePatience time.Duration
}

// Run obeys the commands on in until quit, the end of the input or the end of
// ctx. At the end of the input, a search with a limit is finished first. It is
// an error to be asked to play with options that cannot be honoured.
func Run(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &session{ctx: ctx, config: config, out: &printer{writer: out}}
	s.choose(config.Games[0])
	defer s.stop()

	for _, command := range config.Commands {
		if err := s.obey(command); err != nil {
			return fmt.Errorf("%s: %w", shorten(command), err)
		}
		if s.finish(); s.quitting {
			return errors.Join(s.fatal, s.out.failure())
		}
	}
	lines := make(chan string)
	go readLines(ctx, in, lines)
	for !s.quitting && s.out.failure() == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case answer := <-s.job.answers():
			s.conclude(answer)
		case line, ok := <-lines:
			if !ok {
				s.finish()
				return errors.Join(ctx.Err(), s.fatal, s.out.failure())
			}
			s.report(s.obey(line))
		}
	}
	return errors.Join(s.fatal, s.out.failure())
}

// session is the state of a conversation.
type session struct {
	ctx    context.Context
	config Config
	out    *printer

	game     *games.Game
	usi      bool
	greeted  bool
	quitting bool
	fatal    error // why the engine is quitting, unless it was told to
	position games.Position
	history  games.Record // what led to position
	lost     bool         // the last position command was refused
	settings settings
	refused  map[string]error // by option, until it is given a good value
	searcher search.Player    // nil until it is needed

	job     *job     // the search in progress, or nil
	waiting []string // commands that came during it
}

// choose starts afresh with a game.
func (s *session) choose(game *games.Game) {
	s.game, s.usi, s.searcher = game, protocol.Of(game) == protocol.USI, nil
	s.settings = newSettings(s.config)
	if s.refused == nil {
		s.refused = map[string]error{}
	}
	s.restart()
}

// report tells the other side of an error, if there is one.
func (s *session) report(err error) {
	if err != nil {
		s.out.note("error: " + err.Error())
	}
}
