// Package progress shows how long work is going: a bar on a terminal, and an
// occasional plain line anywhere else.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// Options says how a Console shows progress. The zero value writes plain lines.
type Options struct {
	// Width returns the terminal's width in columns. Nil means no terminal.
	Width func() int
	// Color allows colour on a terminal.
	Color bool
	// Quiet hides all progress.
	Quiet bool
	// Now replaces time.Now.
	Now func() time.Time
}

// Console shares a stream between bars and messages, so that neither garbles
// the other. It and its bars are safe for concurrent use.
type Console struct {
	out     io.Writer
	options Options

	mu    sync.Mutex
	shown *Bar // the bar on the terminal's last line, if any
}

// New returns a console that writes to out.
func New(out io.Writer, options Options) *Console {
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Console{out: out, options: options}
}

// Println writes a line above the bar, even when the console is quiet.
func (c *Console) Println(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	bar := c.shown
	c.clear()
	// There is nowhere to report that the error stream failed.
	_, _ = fmt.Fprintln(c.out, line)
	if bar != nil {
		bar.draw()
	}
}

// Clear takes the bar off the terminal until its next update.
func (c *Console) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clear()
}

func (c *Console) clear() {
	if c.shown != nil {
		_ = c.shown.widget.Clear()
		c.shown = nil
	}
}
