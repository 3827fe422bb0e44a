package player

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/search"
)

// Limits says how long a player may think. Zero fields set no limit, and a move
// ends at the first limit that it reaches.
type Limits struct {
	// Nodes, Depth and MoveTime limit each move.
	Nodes    uint64
	Depth    int
	MoveTime time.Duration

	// Time is on the clock at the start, and is added again after every Moves
	// moves unless Moves is zero.
	Time  time.Duration
	Moves int
	// Increment is added to the clock after each move.
	Increment time.Duration
	// Byoyomi is allowed for each move once the clock is spent.
	Byoyomi time.Duration
}

var limitKeys = []string{"nodes", "depth", "movetime", "tc", "byoyomi"}

// LongestTime keeps every sum of clock times far from overflow.
const LongestTime = 1000 * time.Hour

// Set reads one limit as the command line and player descriptions write it:
//
//	nodes     20000
//	depth     8
//	movetime  100ms
//	tc        [MOVES/][MINUTES:]SECONDS[+INCREMENT], such as 10+0.1 or 40/60
//	byoyomi   1s
//
// On an error the limits are unchanged.
func (l *Limits) Set(key, value string) error {
	next := *l
	var err error
	switch key {
	case "nodes":
		var nodes int64
		if nodes, err = strconv.ParseInt(value, 10, 64); err != nil || nodes < 1 {
			err = errNotCount
		}
		next.Nodes = uint64(nodes)
	case "depth":
		next.Depth, err = parseCount(value)
	case "movetime":
		next.MoveTime, err = parseSpan(value)
	case "byoyomi":
		next.Byoyomi, err = parseSpan(value)
	case "tc":
		err = next.setTimeControl(value)
	default:
		return fmt.Errorf("unknown limit %q%s", key, suggest.Hint(key, limitKeys))
	}
	if err == nil {
		err = next.Check()
	}
	if err != nil {
		return fmt.Errorf("%s %q: %w", key, value, err)
	}
	*l = next
	return nil
}

func (l *Limits) setTimeControl(text string) error {
	bad := errors.New("want seconds as in 10+0.1, or moves and seconds as in 40/60")
	l.Moves, l.Increment = 0, 0
	if moves, rest, found := strings.Cut(text, "/"); found {
		var err error
		if l.Moves, err = parseCount(moves); err != nil {
			return bad
		}
		text = rest
	}
	text, increment, hasIncrement := strings.Cut(text, "+")
	minutes, seconds, hasMinutes := strings.Cut(text, ":")
	if !hasMinutes {
		minutes, seconds = "0", text
	}
	if !hasIncrement {
		increment = "0"
	}
	var parts [3]time.Duration
	for i, part := range []string{minutes, seconds, increment} {
		n, err := strconv.ParseFloat(part, 64)
		if err != nil || !(n >= 0 && n <= LongestTime.Seconds()) {
			return bad
		}
		parts[i] = time.Duration(n*1e6+0.5) * time.Microsecond
	}
	l.Time, l.Increment = 60*parts[0]+parts[1], parts[2]
	if l.Time == 0 && l.Increment == 0 {
		return errors.New("it leaves no time to move in")
	}
	return nil
}

// Check returns an error for limits that are out of range, or that exclude each other.
func (l Limits) Check() error {
	for _, span := range []time.Duration{l.MoveTime, l.Time, l.Increment, l.Byoyomi} {
		if span < 0 || span > LongestTime {
			return fmt.Errorf("a time of %v is out of range", span)
		}
	}
	switch {
	case l.Depth < 0 || l.Moves < 0:
		return errors.New("a limit cannot be negative")
	case l.Moves > 0 && l.Time == 0:
		return errors.New("a number of moves needs a time to play them in")
	case l.Byoyomi > 0 && l.Increment > 0:
		return errors.New("a clock has an increment or byoyomi, not both")
	case l.MoveTime > 0 && l.HasClock():
		return errors.New("give movetime or a clock (tc, byoyomi), not both")
	}
	return nil
}

// String writes the limits as player settings, such as "depth=8,tc=10+0.1".
func (l Limits) String() string {
	var parts []string
	if l.Nodes > 0 {
		parts = append(parts, fmt.Sprint("nodes=", l.Nodes))
	}
	if l.Depth > 0 {
		parts = append(parts, fmt.Sprint("depth=", l.Depth))
	}
	if l.MoveTime > 0 {
		parts = append(parts, fmt.Sprint("movetime=", l.MoveTime))
	}
	if l.Time > 0 || l.Increment > 0 {
		parts = append(parts, "tc="+l.TimeControl())
	}
	if l.Byoyomi > 0 {
		parts = append(parts, fmt.Sprint("byoyomi=", l.Byoyomi))
	}
	return strings.Join(parts, ",")
}

// TimeControl writes the clock as PGN's TimeControl tag does.
func (l Limits) TimeControl() string {
	seconds := func(d time.Duration) string { return strconv.FormatFloat(float64(d)/1e9, 'f', -1, 64) }
	text := seconds(l.Time)
	if l.Moves > 0 {
		text = fmt.Sprintf("%d/%s", l.Moves, text)
	}
	if l.Increment > 0 {
		text += "+" + seconds(l.Increment)
	}
	return text
}

// InMilliseconds rounds the times of a move to what an outside engine can be told.
func (l Limits) InMilliseconds() Limits {
	for _, span := range []*time.Duration{&l.MoveTime, &l.Byoyomi} {
		if *span > 0 {
			*span = max(span.Round(time.Millisecond), time.Millisecond)
		}
	}
	return l
}

// HasClock reports whether time is kept from move to move.
func (l Limits) HasClock() bool { return l.Time > 0 || l.Increment > 0 || l.Byoyomi > 0 }

// Timed reports whether there is any limit on time.
func (l Limits) Timed() bool { return l.MoveTime > 0 || l.HasClock() }

var errNotCount = errors.New("want a whole number above zero")

func parseCount(text string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 1 {
		return 0, errNotCount
	}
	return int(n), nil
}

func parseSpan(text string) (time.Duration, error) {
	span, err := time.ParseDuration(text)
	if err != nil || span <= 0 {
		return 0, errors.New("want a time above zero with its unit, such as 100ms or 1s")
	}
	return span, nil
}

// Scaled returns the limits for a machine that needs scale times as long.
func (l Limits) Scaled(scale float64) Limits {
	for _, span := range []*time.Duration{&l.MoveTime, &l.Time, &l.Increment, &l.Byoyomi} {
		if *span > 0 {
			*span = cmp.Or(time.Duration(min(float64(*span)*scale, float64(LongestTime))), 1)
		}
	}
	return l
}

// FirstMove returns the limits of a game's first move.
func (l Limits) FirstMove(cpuClock bool) search.Limits {
	clock := search.Clock{Remaining: l.Time, Increment: l.Increment, Byoyomi: l.Byoyomi}
	return search.Limits{
		Depth: l.Depth, Nodes: l.Nodes, MoveTime: l.MoveTime,
		Clocks: [2]search.Clock{clock, clock}, MovesToGo: l.Moves, CPUClock: cpuClock,
	}
}
