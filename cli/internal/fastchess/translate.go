// Package fastchess translates the command lines of fastchess and cutechess-cli into
// those of the command "match", and prints the lines of theirs that scripts read.
package fastchess

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/player"
)

// Runner is a program whose command line and output are imitated. Either takes the
// options of both; they differ in their defaults.
type Runner string

// The runners.
const (
	Fastchess Runner = "fastchess"
	Cutechess Runner = "cutechess"
)

// Named returns the runner that a program's name stands for, or "". OpenBench adds
// "-ob" to it.
func Named(program string) Runner {
	for _, runner := range []Runner{Fastchess, Cutechess} {
		if strings.HasPrefix(strings.ToLower(program), string(runner)) {
			return runner
		}
	}
	return ""
}

// Match is a translated command line.
type Match struct {
	// Players holds each engine's settings, which may have commas in them.
	Players [][]player.KeyValue
	// Flags are those of the command "match".
	Flags []string
	// Warnings name what was accepted, but has another effect here.
	Warnings []string
}

// Setting is what a command line leaves to chance and to the time of day.
type Setting struct {
	// Seed shuffles the openings unless there is -srand.
	Seed uint64
	// Now names the output files that are given no name.
	Now time.Time
	// Cores is what a -concurrency of zero or less counts from.
	Cores int
}

// translator gathers a command line.
type translator struct {
	Match
	Setting
	runner Runner
	// flags holds the native flags by name, so that the last of two options wins.
	flags   map[string][]string
	engines [][]string
	each    []string

	games, rounds, repeat int
	noSwap, chess960      bool
	resign, draw, recover bool
	handshake             int
	notes                 []string
	// own holds the native flags that the command line has as they are.
	own []string
}

// Translate returns an error that names the option at fault. Words that start with
// two dashes are flags of "match", and outrank the options.
func Translate(runner Runner, args []string, setting Setting) (Match, error) {
	t := translator{runner: runner, Setting: setting, flags: map[string][]string{}, games: 2, rounds: 2}
	t.set("config", "none")
	t.set("jobs", 1)
	t.set("lines", runner)
	t.set("adjudicate-like", runner)
	// Neither runner limits a search by nodes or depth, but one that hangs must end.
	t.set("stall-limit", "1h")
	if t.set("rating-interval", 10); runner == Cutechess {
		t.games, t.rounds, t.repeat = 1, 1, 1
		t.set("rating-interval", 0)
	}
	for len(args) > 0 {
		end := 1
		for end < len(args) && !isOption(args[end]) {
			end++
		}
		if err := t.option(args[0], args[1:end]); err != nil {
			return Match{}, err
		}
		args = args[end:]
	}
	if err := t.finish(); err != nil {
		return Match{}, err
	}
	for _, name := range slices.Sorted(maps.Keys(t.flags)) {
		if !t.hasOwn(name) {
			for _, value := range t.flags[name] {
				t.Flags = append(t.Flags, "--"+name+"="+value)
			}
		}
	}
	t.Flags = append(t.Flags, t.own...)
	return t.Match, nil
}

// isOption tells an option from a value, which may be a negative number.
func isOption(word string) bool {
	return len(word) > 1 && word[0] == '-' && (word[1] < '0' || word[1] > '9')
}

func (t *translator) option(name string, words []string) error {
	if strings.HasPrefix(name, "--") {
		t.own = append(append(t.own, name), words...)
		return nil
	}
	if !isOption(name) {
		return fmt.Errorf("%q comes before any option; an engine is -engine cmd=PROGRAM", name)
	}
	if reason, lacking := lacking()[name]; lacking {
		return fmt.Errorf("%s is not supported: %s", name, reason)
	}
	options := t.options()
	read, known := options[name]
	if !known {
		return fmt.Errorf("unknown option %s%s", name, suggest.Hint(name, slices.Sorted(maps.Keys(options))))
	}
	if err := read(words); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (t *translator) set(flag string, value any) { t.flags[flag] = []string{fmt.Sprint(value)} }

func (t *translator) add(flag, value string) { t.flags[flag] = append(t.flags[flag], value) }

func (t *translator) has(flag string) bool { return t.flags[flag] != nil || t.hasOwn(flag) }

func (t *translator) hasOwn(flag string) bool {
	return slices.ContainsFunc(t.own, func(word string) bool {
		return word == "--"+flag || strings.HasPrefix(word, "--"+flag+"=")
	})
}

// finish sets the flags that depend on several options.
func (t *translator) finish() error {
	if err := cmp.Or(t.finishEngines(), t.finishSchedule()); err != nil {
		return err
	}
	if !t.resign {
		t.set("resign-moves", 0)
	}
	if !t.draw {
		t.set("draw-moves", 0)
	}
	// Shogi has no rule that ends every game, so it keeps its own limit.
	if !t.has("max-plies") && t.flags["game"][0] == "chess" {
		t.set("max-plies", -1)
	}
	if !t.recover {
		t.set("stop-on-crash", true)
	}
	if t.handshake > 0 {
		t.set("handshake-timeout", fmt.Sprint(t.handshake, "ms"))
	}
	if !t.has("openings") && !t.has("genfens") && !t.has("no-openings") && !t.has("handicap") {
		t.set("no-openings", true)
		t.Warnings = append(t.Warnings, "without -openings, every game starts from the initial position")
	}
	// A run in a folder must find the same order when it goes on.
	if !t.has("seed") && !t.has("openings-in-order") && !t.has("out") {
		t.set("seed", t.Seed)
	}
	return nil
}

func (t *translator) finishSchedule() error {
	if t.runner == Fastchess {
		// Fastchess takes many games in few rounds for a slip, and turns them round.
		if t.games > 2 && t.rounds <= 2 && t.repeat == 0 {
			t.games, t.rounds = t.rounds, t.games
		}
		t.repeat = cmp.Or(t.repeat, t.games)
	}
	total := int64(t.games) * int64(t.rounds)
	if t.repeat == 2 && total%2 == 0 && !t.noSwap {
		t.set("pairs", total/2)
		return nil
	}
	if total > 1<<30 {
		return errors.New("-rounds and -games ask for too many games")
	}
	t.set("single-games", total)
	t.set("opening-repeats", t.repeat)
	t.set("no-swap", t.noSwap)
	return nil
}

// whole reads a number that is at least least.
func whole(text string, least int) (int, error) {
	n, err := strconv.ParseInt(text, 10, 30)
	if err != nil || int(n) < least {
		return 0, fmt.Errorf("want a whole number from %d, found %q", least, text)
	}
	return int(n), nil
}
