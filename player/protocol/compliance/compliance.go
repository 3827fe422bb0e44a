// Package compliance checks how well an engine speaks UCI or USI.
package compliance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol"
)

// DefaultPatience is how long an engine may take over what should be done at once.
const DefaultPatience = 5 * time.Second

// Report is the result of all checks.
type Report struct {
	OK bool `json:"ok"`
	// Checks names those that were made, in order.
	Checks   []string  `json:"checks"`
	Problems []Problem `json:"problems"`
}

// Problem is something that the engine gets wrong.
type Problem struct {
	Check string `json:"check"`
	Text  string `json:"text"`
	// Commands are the last that it was sent, for the author to try.
	Commands []string `json:"commands"`
}

// checker is one run of the checks.
type checker struct {
	Report
	ctx      context.Context
	game     *games.Game
	config   protocol.Config
	protocol string
	patience time.Duration

	session  *protocol.Session
	declared []protocol.Option
	sent     []string
	// said holds the kinds of problem reported, so that each shows once.
	said map[string]bool
}

// Check runs each check in a process of its own, with the config's options set. A time
// limit may be overrun by a fifth of the patience, for which zero means DefaultPatience.
// An error means that no check could be made.
func Check(ctx context.Context, game *games.Game, config protocol.Config, patience time.Duration) (Report, error) {
	c := &checker{
		Report: Report{Problems: []Problem{}}, ctx: ctx, game: game, config: config, protocol: protocol.Of(game),
		patience: cmp.Or(patience, DefaultPatience), said: map[string]bool{},
	}
	for i, check := range c.checks() {
		var err error
		if c.session, err = protocol.OpenSession(config); err != nil {
			return Report{}, err
		}
		c.Checks, c.sent = append(c.Checks, check.name), nil
		greeted := c.greet()
		if err = greeted; err == nil {
			err = check.run()
		}
		if c.session.Close(); ctx.Err() != nil {
			return Report{}, ctx.Err()
		}
		if fault, ok := errors.AsType[*protocol.Fault](err); ok {
			text := fmt.Sprintf("it %v: %s", fault.Kind, fault.Detail)
			if n := len(fault.Errors); n > 0 {
				text += "; its last error output is " + fault.Errors[n-1]
			}
			c.report(text)
		} else if err != nil {
			c.report(err.Error())
		}
		if greeted != nil && i == 0 {
			break
		}
	}
	c.OK = len(c.Problems) == 0
	return c.Report, nil
}

func (c *checker) report(text string) {
	const shown = 2
	c.Problems = append(c.Problems, Problem{c.Checks[len(c.Checks)-1], text, c.sent[max(0, len(c.sent)-shown):]})
}

// wrong reports the first problem of its kind, which the format stands for.
func (c *checker) wrong(format string, args ...any) {
	if !c.said[format] {
		c.said[format] = true
		c.report(fmt.Sprintf(format, args...))
	}
}

func (c *checker) send(commands ...string) error {
	ctx, cancel := context.WithTimeout(c.ctx, c.patience)
	defer cancel()
	for _, command := range commands {
		if command != "isready" {
			c.sent = append(c.sent, command)
		}
		if err := c.session.Send(ctx, command); errors.Is(err, context.DeadlineExceeded) {
			return errors.New("it does not read its input")
		} else if err != nil {
			return err
		}
	}
	return nil
}

// ready sends commands and isready to an engine that is not searching.
func (c *checker) ready(limit time.Duration, commands ...string) error {
	if err := c.send(append(commands, "isready")...); err != nil {
		return err
	}
	return c.session.Await(c.ctx, limit, "readyok", func(line string) bool {
		if strings.HasPrefix(line, "bestmove") {
			c.wrong("it says %.80q when no search is owed an answer", line)
		}
		return line == "readyok"
	})
}

func (c *checker) greet() error {
	loading := cmp.Or(c.config.HandshakeTimeout, protocol.DefaultHandshakeTimeout)
	if err := c.send(c.protocol); err != nil {
		return err
	}
	var ids []string
	c.declared = nil
	if err := c.session.Await(c.ctx, loading, c.protocol+"ok", func(line string) bool {
		if words := strings.Fields(line); len(words) > 2 && words[0] == "id" {
			ids = append(ids, words[1])
		} else if len(words) > 0 && words[0] == "option" {
			c.declare(line)
		}
		return line == c.protocol+"ok"
	}); err != nil {
		return err
	}
	if missing := slices.DeleteFunc([]string{"name", "author"}, func(id string) bool {
		return slices.Contains(ids, id)
	}); len(missing) > 0 {
		c.wrong("it gives no id %s", strings.Join(missing, " and no id "))
	}
	var commands []string
	for _, setting := range c.config.Options {
		commands = append(commands, "setoption name "+setting.Name+" value "+setting.Value)
	}
	if err := c.ready(loading, commands...); err != nil {
		return err
	}
	return c.ready(loading, c.protocol+"newgame")
}
