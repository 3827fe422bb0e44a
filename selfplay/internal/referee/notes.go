package referee

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

// The notes that need no annotator: every journal has the nodes.
const (
	NodesNote = "nodes"
	NoNotes   = "none"
)

// furtherNotes is in the order of writing.
var furtherNotes = []string{"seldepth", "timeleft", "latency", "nps", "hashfull", "tbhits", "pv"}

// longestNoteLine, in bytes, keeps a talkative engine from swelling the journal.
const longestNoteLine = 1000

// annotator writes further notes on moves, in fastchess's words.
type annotator struct {
	names    []string
	patterns []*regexp.Regexp
}

// newAnnotator returns nil if there is nothing for one to write.
func newAnnotator(names, patterns []string) (*annotator, error) {
	known := append([]string{NoNotes, NodesNote}, furtherNotes...)
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown note %q (there are: %s)%s",
				name, strings.Join(known, ", "), suggest.Hint(name, known))
		}
	}
	if slices.Contains(names, NoNotes) && len(names)+len(patterns) > 1 {
		return nil, fmt.Errorf("the note %q goes with no others", NoNotes)
	}
	unwanted := func(name string) bool { return !slices.Contains(names, name) }
	a := &annotator{names: slices.DeleteFunc(slices.Clone(furtherNotes), unwanted)}
	for _, text := range patterns {
		pattern, err := regexp.Compile(text)
		if err != nil {
			return nil, fmt.Errorf("the lines to note: %w", err)
		}
		a.patterns = append(a.patterns, pattern)
	}
	if len(a.names)+len(a.patterns) == 0 {
		return nil, nil
	}
	return a, nil
}

// comment takes the position before the move, and the clock after it. It leaves out
// what the player did not say. Heard is nil for a player in this process.
func (a *annotator) comment(p games.Position, result search.Result, c *clock, heard *protocol.Heard) string {
	if heard == nil {
		heard = new(protocol.Heard)
	}
	var parts []string
	add := func(known bool, format string, values ...any) {
		if known {
			parts = append(parts, fmt.Sprintf(format, values...))
		}
	}
	for _, name := range a.names {
		switch name {
		case "seldepth":
			add(true, "sd=%d", result.SelDepth)
		case "timeleft":
			add(c.HasClock(), "tl=%.3fs", c.left.Seconds())
		case "latency":
			own, given := heard.Number("time")
			add(given, "latency=%.3fs", (result.Elapsed - time.Duration(own)*time.Millisecond).Seconds())
		case "pv":
			add(len(result.PV) > 0, `pv="%s"`, formatVariation(p, result.PV))
		default:
			number, given := heard.Number(name)
			if !given && name == "nps" && result.Elapsed > 0 {
				number, given = int64(float64(result.Nodes)/result.Elapsed.Seconds()), true
			}
			add(given, "%s=%d", name, number)
		}
	}
	for _, line := range heard.Lines {
		add(line != "", `line="%s"`, strings.ToValidUTF8(line[:min(len(line), longestNoteLine)], ""))
	}
	return strings.Join(parts, ", ")
}

func formatVariation(p games.Position, moves []games.Move) string {
	words := make([]string, len(moves))
	for i, move := range moves {
		words[i] = p.FormatMove(move)
		p.Make(move)
	}
	for range moves {
		p.Unmake()
	}
	return strings.Join(words, " ")
}
