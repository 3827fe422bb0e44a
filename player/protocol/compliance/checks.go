package compliance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol"
)

type check struct {
	name string
	run  func() error
}

func (c *checker) checks() []check {
	return []check{
		{"handshake", func() error { return nil }},
		{"options", c.options},
		{"stray commands", func() error { return c.ready(c.patience, "", "no such command", "stop") }},
		{"clocks", c.clocks},
		{"move time", c.moveTime},
		{"depth", c.depth},
		{"nodes", c.nodes},
		{"stop", c.stop},
		{"positions", c.positions},
		{"mate scores", c.mates},
		{"quit", c.quit},
		{"end of input", c.endOfInput},
	}
}

func (c *checker) declare(line string) {
	o, ok := protocol.ParseOption(line)
	number, err := strconv.ParseFloat(o.Default, 64)
	switch {
	case !ok || o.IsText() && o.Type != protocol.String && o.Type != "filename":
		c.wrong("%.120q is not of the form: option name NAME type check|spin|combo|button|string", line)
	case slices.ContainsFunc(c.declared, func(old protocol.Option) bool { return strings.EqualFold(old.Name, o.Name) }):
		c.wrong("it declares the option %q twice", o.Name)
	case o.Type == protocol.Spin && (!strings.Contains(line, " min ") || !strings.Contains(line, " max ")):
		c.wrong("the spin option %q lacks a min or max", o.Name)
	case o.Type == protocol.Spin && (err != nil || number < float64(o.Min) || number > float64(o.Max)),
		o.Type == protocol.Check && o.Default != "true" && o.Default != "false",
		o.Type == protocol.Combo && !slices.Contains(o.Choices, o.Default):
		c.wrong("the default of the option %q, %q, is not among its values", o.Name, o.Default)
	case len(c.declared) < 1<<12:
		c.declared = append(c.declared, o)
	}
}

// options sets defaults again, as a GUI does. Those of text may name missing files.
func (c *checker) options() error {
	for _, o := range c.declared {
		given := slices.ContainsFunc(c.config.Options, func(s protocol.Setting) bool {
			return strings.EqualFold(s.Name, o.Name)
		})
		if !given && !o.IsText() && o.Type != protocol.Button {
			if err := c.send("setoption name " + o.Name + " value " + o.Default); err != nil {
				return err
			}
		}
	}
	return c.ready(protocol.DefaultHandshakeTimeout)
}

// clockWords gives each side its milliseconds.
func (c *checker) clockWords(first, second, increment int) string {
	if c.protocol == protocol.USI {
		return fmt.Sprintf("btime %d wtime %d binc %[3]d winc %[3]d", first, second, increment)
	}
	return fmt.Sprintf("wtime %d btime %d winc %[3]d binc %[3]d", first, second, increment)
}

// timed searches under a limit that must be kept.
func (c *checker) timed(line games.Record, limits string, allowed time.Duration) error {
	a, err := c.search(line, limits, allowed)
	if err == nil && a.elapsed > allowed+c.patience/5 {
		c.report(fmt.Sprintf("it takes %v, when it has %v", a.elapsed.Round(time.Millisecond), allowed))
	}
	return err
}

// clocks gives the opponent hours, which shows an engine that reads the wrong clock.
func (c *checker) clocks() error {
	const own, other = 1000, 10_000_000
	if err := c.timed(c.opening(8), c.clockWords(own, other, 10), time.Second); err != nil {
		return err
	}
	err := c.timed(c.opening(9), c.clockWords(other, own, 10), time.Second)
	if err != nil || c.protocol == protocol.USI {
		return err
	}
	return c.timed(c.opening(10), "wtime 300 btime 300 movestogo 1", 300*time.Millisecond)
}

func (c *checker) moveTime() error {
	if c.protocol == protocol.USI {
		return c.timed(c.opening(8), "btime 0 wtime 0 byoyomi 200", 200*time.Millisecond)
	}
	return c.timed(c.opening(8), "movetime 200", 200*time.Millisecond)
}

func (c *checker) depth() error {
	const limit = 3
	a, err := c.search(c.opening(8), fmt.Sprint("depth ", limit), 0)
	if err == nil && a.figures["depth"] > limit {
		c.wrong("it reaches depth %d, past its limit", a.figures["depth"])
	}
	return err
}

func (c *checker) nodes() error {
	// Engines look at their limits only every few thousand nodes.
	const limit, spare = 10_000, 3
	a, err := c.search(c.opening(8), fmt.Sprint("nodes ", limit), 0)
	if nodes, given := a.figures["nodes"]; err == nil && !given {
		c.wrong("it reports no nodes")
	} else if nodes > spare*limit {
		c.wrong("it searches %d nodes, far past its limit", nodes)
	}
	return err
}

func (c *checker) stop() error {
	const thinking = 300 * time.Millisecond
	a, err := c.begin(c.opening(8), "infinite")
	if err != nil {
		return err
	}
	// Nothing should come, so the stall is what is wanted.
	if err := c.session.Await(c.ctx, thinking, "", a.take); err != nil && !errors.Is(err, protocol.ErrStall) {
		return err
	}
	// USI has isready only between games.
	if c.protocol == protocol.UCI && !a.done {
		if err := c.send("isready"); err != nil {
			return err
		}
		if err := c.session.Await(c.ctx, c.patience, "readyok during a search", func(line string) bool {
			return line == "readyok" || a.take(line)
		}); err != nil {
			return err
		}
	}
	if a.done {
		return errors.New("it answers an infinite search before stop")
	}
	if err := c.send("stop"); err != nil {
		return err
	}
	return c.finish(a, c.patience)
}

// positions asks in checks, where nearly any error on the board makes a move illegal.
func (c *checker) positions() error {
	const lines, each, longest = 4, 3, 300
	for seed := range uint64(lines) {
		line, checks := c.playout(seed, longest, false)
		for i := range each {
			asked := line
			if i < len(checks) && i > 0 {
				asked.Moves = line.Moves[:checks[(len(checks)-1)/i]]
			}
			if i == each-1 {
				// The same from a position in the middle, for the reader of FEN or SFEN.
				half := len(asked.Moves) / 2
				middle := games.Record{Start: line.Start, Moves: asked.Moves[:half]}.Final()
				asked = games.Record{Start: middle, Moves: asked.Moves[half:]}
			}
			if _, err := c.search(asked, c.clockWords(200, 200, 10), time.Second); err != nil {
				return err
			}
		}
	}
	return nil
}

// mates shows a score from the wrong side, or a distance in the wrong unit.
func (c *checker) mates() error {
	const tries = 50
	var asked [2]bool
	for seed := uint64(0); seed < tries && asked != [2]bool{true, true}; seed++ {
		line, _ := c.playout(seed, 200, true)
		if line.Outcome.Ending != games.Checkmate || asked[line.Final().Side()] {
			continue
		}
		asked[line.Final().Side()] = true
		a, err := c.search(line, c.clockWords(2000, 2000, 10), 2*time.Second)
		if err != nil {
			return err
		}
		if a.mates && a.score != "" && a.score != "mate 1" && a.score != "mate +" && a.score != "mate +1" {
			c.wrong("it mates in one with the score %q, in place of \"mate 1\" from its own side", a.score)
		}
	}
	return nil
}

func (c *checker) exits(cause string) error {
	ctx, cancel := context.WithTimeout(c.ctx, c.patience)
	defer cancel()
	// The output is read so that a full pipe holds nothing up.
	_ = c.session.Await(ctx, c.patience, "", func(string) bool { return false })
	if status, ended := c.session.Exits(ctx); !ended {
		return fmt.Errorf("it still runs %v after %s", c.patience, cause)
	} else if status != 0 {
		return fmt.Errorf("it ends with status %d after %s", status, cause)
	}
	return nil
}

func (c *checker) quit() error {
	if err := c.send("quit"); err != nil {
		return err
	}
	return c.exits("quit")
}

// endOfInput is all that an engine learns when its GUI is killed.
func (c *checker) endOfInput() error {
	c.session.EndInput()
	return c.exits("its input was closed")
}
