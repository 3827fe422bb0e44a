package serve

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/suggest"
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

// parseGo reads the words after go.
func parseGo(words []string, p games.Position, usi bool) (request, error) {
	var r request
	numbers, keywords := map[string]int64{}, goKeywords()
	for len(words) > 0 {
		word := words[0]
		switch words = words[1:]; {
		case !slices.Contains(keywords, word):
			return r, fmt.Errorf("unknown word %q%s", shorten(word), suggest.Hint(shorten(word), keywords))
		case word == "infinite":
			r.infinite = true
		case word == "ponder":
			r.ponder = true
		case word == "searchmoves":
			for ; len(words) > 0 && !slices.Contains(keywords, words[0]); words = words[1:] {
				move, err := p.ParseMove(words[0])
				if err != nil {
					return r, fmt.Errorf("searchmoves: %w", err)
				}
				r.limits.Moves = append(r.limits.Moves, move)
			}
		case word == "mate" && usi && (len(words) == 0 || words[0] == "infinite"):
			r.problem = true
		case len(words) == 0:
			return r, fmt.Errorf("%s needs a number", word)
		default:
			number, err := strconv.ParseInt(words[0], 10, 64)
			// A clock may have run below zero by the time that it is sent.
			if err != nil && !errors.Is(err, strconv.ErrRange) || number < 0 && word != "wtime" && word != "btime" {
				return r, fmt.Errorf("%s needs a whole number from 0, not %q", word, shorten(words[0]))
			}
			numbers[word], words = max(0, min(number, longest)), words[1:]
		}
	}
	r.setLimits(numbers, usi)
	r.limits.Clocks[p.Side()] = moverClock(numbers, p.Side(), usi)
	if r.infinite {
		r.limits.Clocks, r.limits.MoveTime = [2]search.Clock{}, 0
	}
	return r, nil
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
