package progress

import (
	"fmt"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	redrawEvery = 100 * time.Millisecond
	// Plain lines come less and less often, so that a day's log stays short.
	firstLineAfter = 5 * time.Second
	longestSilence = time.Minute

	barColumns = 12
	// frameColumns is what the widget takes around the text, the bar included.
	frameColumns = barColumns + 12
	barSteps     = 1000
)

// Bar shows the progress of one piece of work.
type Bar struct {
	console     *Console
	label, unit string

	done, total int
	status      string
	finished    bool

	// The rate counts from the first update, since a resumed run starts with
	// work that took no time.
	started   time.Time
	startDone int

	due     time.Time
	silence time.Duration
	logged  bool
	// loggedDone is the count in the last plain line.
	loggedDone int

	widget   *progressbar.ProgressBar
	spinning bool
}

// Bar returns a bar for work such as "playing", counted in a unit such as
// "pairs". It appears with its first update.
func (c *Console) Bar(label, unit string) *Bar {
	return &Bar{console: c, label: label, unit: unit, silence: firstLineAfter}
}

// Update reports how much is done. A total of 0 or less means unknown.
func (b *Bar) Update(done, total int) {
	c := b.console
	c.mu.Lock()
	defer c.mu.Unlock()
	if b.finished || c.options.Quiet {
		return
	}
	now := c.options.Now()
	if b.started.IsZero() || done < b.done {
		b.started, b.startDone = now, done
		if c.options.Width == nil {
			b.due = now.Add(b.silence)
		}
	}
	b.done, b.total = done, total
	switch {
	case now.Before(b.due):
	case c.options.Width != nil:
		b.due = now.Add(redrawEvery)
		b.draw()
	default:
		b.silence = min(2*b.silence, longestSilence)
		b.due = now.Add(b.silence)
		b.log()
	}
}

// Status sets the text beside the bar, such as the score so far. It shows from
// the next update.
func (b *Bar) Status(text string) {
	b.console.mu.Lock()
	defer b.console.mu.Unlock()
	b.status = text
}

// Finish removes the bar. Later calls on it do nothing.
func (b *Bar) Finish() {
	c := b.console
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.shown == b {
		c.clear()
	}
	if b.logged && b.loggedDone != b.done {
		b.log()
	}
	b.finished = true
}

func (b *Bar) log() {
	b.logged, b.loggedDone = true, b.done
	_, _ = fmt.Fprintln(b.console.out, b.text())
}

func (b *Bar) draw() {
	c := b.console
	if spinning := b.total <= 0; b.widget == nil || spinning != b.spinning || c.shown != b {
		c.clear()
		b.widget, b.spinning = b.newWidget(spinning), spinning
	}
	c.shown = b
	step := b.done
	if !b.spinning {
		// The widget stops drawing for good once it is full.
		step = int(min(float64(b.done)/float64(b.total)*barSteps, barSteps-1))
	}
	b.widget.Describe(truncate(b.text(), c.options.Width()-frameColumns))
	_ = b.widget.Set(step)
}

func (b *Bar) newWidget(spinning bool) *progressbar.ProgressBar {
	steps := barSteps
	if spinning {
		steps = -1
	}
	theme := progressbar.Theme{Saucer: "=", SaucerHead: ">", SaucerPadding: " ", BarStart: "[", BarEnd: "]"}
	if b.console.options.Color {
		theme.BarStart, theme.BarEnd = "[[green]", "[reset]]"
	}
	return progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(b.console.out),
		progressbar.OptionSetWidth(barColumns),
		progressbar.OptionSetTheme(theme),
		progressbar.OptionEnableColorCodes(b.console.options.Color),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionShowDescriptionAtLineEnd())
}

// text is such as "playing 30/100 pairs, 2.5/s, 28s left; +12 Elo".
func (b *Bar) text() string {
	text := fmt.Sprintf("%s %d", b.label, b.done)
	if b.total > 0 {
		text += fmt.Sprintf("/%d", b.total)
	}
	if b.unit != "" {
		text += " " + b.unit
	}
	if elapsed := b.console.options.Now().Sub(b.started).Seconds(); elapsed > 0 && b.done > b.startDone {
		rate := float64(b.done-b.startDone) / elapsed
		text += ", " + formatRate(rate)
		const year = 365 * 24 * 3600
		if left := float64(b.total-b.done) / rate; left > 0 && left < year {
			text += fmt.Sprintf(", %v left", time.Duration(left+0.5)*time.Second)
		}
	}
	if b.status != "" {
		text += "; " + b.status
	}
	return text
}

func formatRate(perSecond float64) string {
	switch {
	case perSecond >= 100:
		return fmt.Sprintf("%.0f/s", perSecond)
	case perSecond >= 1:
		return fmt.Sprintf("%.1f/s", perSecond)
	case perSecond >= 1.0/60:
		return fmt.Sprintf("%.1f/min", perSecond*60)
	}
	return fmt.Sprintf("%.1f/h", perSecond*3600)
}
