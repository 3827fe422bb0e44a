package progress

import (
	"strings"
	"sync"
	"testing"
	"time"
)

type fixture struct {
	*Console
	out strings.Builder
	now time.Time
}

func newFixture(options Options) *fixture {
	f := &fixture{now: time.Unix(1000, 0)}
	options.Now = func() time.Time { return f.now }
	f.Console = New(&f.out, options)
	return f
}

func (f *fixture) wait(d time.Duration) { f.now = f.now.Add(d) }

// screen returns what a terminal would show.
func (f *fixture) screen() string {
	var lines []string
	for line := range strings.SplitSeq(f.out.String(), "\n") {
		shown := ""
		for pass := range strings.SplitSeq(line, "\r") {
			shown = pass + shown[min(len(pass), len(shown)):]
		}
		lines = append(lines, strings.TrimRight(shown, " "))
	}
	return strings.Join(lines, "\n")
}

func columns(n int) func() int { return func() int { return n } }

func TestShortWorkIsSilentOffATerminal(t *testing.T) {
	f := newFixture(Options{})
	bar := f.Bar("playing", "pairs")
	for done := range 40 {
		bar.Update(done, 40)
		f.wait(100 * time.Millisecond)
	}
	bar.Finish()
	if f.out.Len() > 0 {
		t.Errorf("wrote %q", f.out.String())
	}
}

func TestResumedWorkDoesNotCountTowardsTheRate(t *testing.T) {
	f := newFixture(Options{})
	bar := f.Bar("playing", "pairs")
	bar.Update(900, 1000)
	f.wait(10 * time.Second)
	bar.Status("+12 Elo")
	bar.Update(920, 1000)
	bar.Finish()
	if want := "playing 920/1000 pairs, 2.0/s, 40s left; +12 Elo\n"; f.out.String() != want {
		t.Errorf("got %q, want %q", f.out.String(), want)
	}
}

func TestAnHourTakesAboutALineAMinute(t *testing.T) {
	f := newFixture(Options{})
	bar := f.Bar("reading", "games")
	for done := range 3600 {
		bar.Update(done, 0)
		f.wait(time.Second)
	}
	bar.Finish()
	text := f.out.String()
	if lines := strings.Count(text, "\n"); lines < 60 || lines > 66 {
		t.Errorf("%d lines", lines)
	}
	if strings.ContainsAny(text, "\r\x1b") || strings.Contains(text, "left") {
		t.Errorf("not plain lines of unknown total: %q", text)
	}
}

func TestMessagesGoAboveTheBar(t *testing.T) {
	f := newFixture(Options{Width: columns(80)})
	bar := f.Bar("playing", "pairs")
	bar.Update(0, 10)
	f.wait(time.Second)
	bar.Update(5, 10)
	f.Println("a warning")
	message, below, _ := strings.Cut(f.screen(), "\n")
	if message != "a warning" || !strings.Contains(below, "50%") ||
		!strings.HasSuffix(below, "playing 5/10 pairs, 5.0/s, 1s left") {
		t.Errorf("screen: %q", f.screen())
	}
	f.wait(time.Second)
	bar.Update(10, 10)
	bar.Finish()
	if f.screen() != "a warning\n" {
		t.Errorf("after the end: %q", f.screen())
	}
}

func TestTheBarFitsTheTerminal(t *testing.T) {
	for _, total := range []int{0, 100} {
		f := newFixture(Options{Width: columns(60)})
		bar := f.Bar("playing", "pairs")
		bar.Status(strings.Repeat("長い", 50))
		bar.Update(99, total)
		if !strings.Contains(f.out.String(), "playing 99") {
			t.Errorf("no bar in %q", f.out.String())
		}
		for pass := range strings.SplitSeq(f.out.String(), "\r") {
			if Columns(pass) >= 60 {
				t.Errorf("%d columns: %q", Columns(pass), pass)
			}
		}
	}
}

func TestColourOnlyWhenAllowed(t *testing.T) {
	for _, color := range []bool{false, true} {
		f := newFixture(Options{Width: columns(80), Color: color})
		f.Bar("playing", "pairs").Update(1, 2)
		if strings.Contains(f.out.String(), "\x1b[") != color {
			t.Errorf("colour %v: %q", color, f.out.String())
		}
	}
}

func TestQuietKeepsOnlyMessages(t *testing.T) {
	f := newFixture(Options{Width: columns(80), Quiet: true})
	bar := f.Bar("playing", "pairs")
	bar.Update(1, 2)
	f.Println("a warning")
	bar.Finish()
	if f.out.String() != "a warning\n" {
		t.Errorf("wrote %q", f.out.String())
	}
}

func TestConcurrentMessagesStayWhole(t *testing.T) {
	f := newFixture(Options{Width: columns(80)})
	bar := f.Bar("playing", "pairs")
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() {
			bar.Status("status")
			bar.Update(i, 20)
			f.Println("message")
		})
	}
	group.Wait()
	bar.Finish()
	if f.screen() != strings.Repeat("message\n", 20) {
		t.Errorf("screen: %q", f.screen())
	}
}
