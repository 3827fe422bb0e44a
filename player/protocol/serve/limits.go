package serve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/search"
)

// request is a go command.
type request struct {
	limits           search.Limits
	infinite, ponder bool
	// problem marks USI's go mate, whose time is limits.MoveTime.
	problem bool
}

func goKeywords() []string {
	return []string{
		"wtime", "btime", "winc", "binc", "byoyomi", "movestogo", "movetime", "depth", "nodes", "mate",
		"infinite", "ponder", "searchmoves",
	}
}

// longest keeps sums of times from overflowing. It is over thirty years.
const longest = 1 << 40

// parseGo reads the words after go. The other side awaits an answer whatever it
// sent, so the request is good even with an error: that of the first word left out.
func parseGo(words []string, p games.Position, usi bool) (r request, fault error) {
	numbers, keywords := map[string]int64{}, goKeywords()
	skip := func(format string, args ...any) { fault = cmp.Or(fault, fmt.Errorf(format, args...)) }
	for len(words) > 0 {
		word := words[0]
		switch words = words[1:]; {
		case !slices.Contains(keywords, word):
			if fault == nil {
				skip("unknown word %q%s", shorten(word), suggest.Hint(shorten(word), keywords))
			}
		case word == "infinite":
			r.infinite = true
		case word == "ponder":
			r.ponder = true
		case word == "searchmoves":
			for ; len(words) > 0 && !slices.Contains(keywords, words[0]); words = words[1:] {
				if move, err := p.ParseMove(words[0]); err != nil {
					skip("searchmoves: %w", err)
				} else {
					r.limits.Moves = append(r.limits.Moves, move)
				}
			}
		case word == "mate" && usi && (len(words) == 0 || words[0] == "infinite"):
			r.problem = true
		case len(words) == 0:
			skip("%s needs a number", word)
		default:
			number, err := strconv.ParseInt(words[0], 10, 64)
			// A clock may have run below zero by the time that it is sent.
			if err != nil && !errors.Is(err, strconv.ErrRange) || number < 0 && word != "wtime" && word != "btime" {
				skip("%s needs a whole number from 0, not %q", word, shorten(words[0]))
			} else {
				words = words[1:]
			}
			// A limit that cannot be read is taken for the least there is.
			numbers[word] = max(0, min(number, longest))
		}
	}
	r.setLimits(numbers, usi)
	r.limits.Clocks[p.Side()] = moverClock(numbers, p.Side(), usi)
	if r.infinite {
		r.limits.Clocks, r.limits.MoveTime = [2]search.Clock{}, 0
	}
	if fault != nil && r.unlimited() && !r.infinite && !r.ponder {
		r.limits.Depth = 1
	}
	return r, fault
}

// setLimits takes a limit of 0 for the least there is, since 0 would mean none.
func (r *request) setLimits(numbers map[string]int64, usi bool) {
	const most = 1 << 20 // for an int on any system
	for word, number := range numbers {
		switch least := max(1, number); word {
		case "depth":
			r.limits.Depth = int(min(least, most))
		case "nodes":
			r.limits.Nodes = uint64(least)
		case "movestogo":
			r.limits.MovesToGo = int(min(number, most))
		case "movetime":
			r.limits.MoveTime = milliseconds(least)
		}
	}
	switch number, ok := numbers["mate"]; {
	case ok && usi:
		r.problem, r.limits.MoveTime = true, milliseconds(max(1, number))
	case ok:
		r.limits.Mate = 2*int(min(max(1, number), most)) - 1
	}
}

// moverClock returns the clock of the side to move, which is zero if there is
// none. If only the opponent's is given, that stands in for it.
func moverClock(numbers map[string]int64, mover games.Side, usi bool) search.Clock {
	own, other := "w", "b"
	if (mover == games.First) == usi {
		own, other = other, own
	}
	given := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { _, ok := numbers[word]; return ok })
	}
	if !given(own+"time", own+"inc", "byoyomi") {
		if own = other; !given(own+"time", own+"inc") {
			return search.Clock{}
		}
	}
	clock := search.Clock{
		Remaining: milliseconds(numbers[own+"time"]),
		Increment: milliseconds(numbers[own+"inc"]),
		Byoyomi:   milliseconds(numbers["byoyomi"]),
	}
	// Most USI programs let the increment be spent on this move, and the others
	// have added it to the time already. This much is safe with both.
	if usi || !given(own+"time") {
		clock.Remaining = max(clock.Remaining, clock.Increment)
	}
	// Some programs send empty clocks beside another limit.
	if clock == (search.Clock{}) && !given("movetime", "depth", "nodes") {
		clock.Remaining = time.Millisecond
	}
	return clock
}

func milliseconds(n int64) time.Duration { return time.Duration(n) * time.Millisecond }

// unlimited reports whether nothing but stop would end the search.
func (r request) unlimited() bool {
	l := r.limits
	return l.Depth == 0 && l.Nodes == 0 && l.MoveTime == 0 && l.Mate == 0 && l.Clocks == [2]search.Clock{}
}
