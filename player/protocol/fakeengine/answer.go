package fakeengine

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/cputime"
)

// strikes reports whether the script has this fault for the present go.
func (e *engine) strikes(fault string) bool {
	if !e.has(fault) || e.script[fault] != "" && e.number(fault) != e.searches {
		return false
	}
	if !e.has("once") {
		return true
	}
	file, err := os.OpenFile(e.script["once"], os.O_CREATE|os.O_EXCL, 0o644)
	return err == nil && file.Close() == nil
}

func (e *engine) answer() {
	e.dawdle()
	p := e.position
	moves := p.Moves(games.All, nil)
	switch {
	case e.strikes("illegal"):
		fmt.Println("bestmove a1a1")
		return
	case e.strikes("win"):
		fmt.Println("bestmove win")
		return
	case e.strikes("resign") || len(moves) == 0:
		fmt.Println("bestmove resign")
		return
	}
	best := e.choose(moves)
	variation := p.FormatMove(best)
	answer := "bestmove " + variation
	p.Make(best)
	if replies := p.Moves(games.All, nil); len(replies) > 0 {
		reply := p.FormatMove(e.choose(replies))
		variation, answer = variation+" "+reply, answer+" ponder "+reply
	}
	p.Unmake()
	fmt.Printf("info depth 2 seldepth 3 score cp %d nodes %d pv %s\n%s\n",
		e.number("score"), cmp.Or(e.number("nodes"), 100), variation, answer)

	switch {
	case e.strikes("twice"):
		fmt.Println(answer)
	case e.strikes("late"):
		e.owed = "bestmove " + p.FormatMove(moves[0]) + "\n"
	case e.strikes("deaf"):
		hang()
	}
}

// dawdle acts out the faults that come before an answer.
func (e *engine) dawdle() {
	delay, err := time.ParseDuration(e.script["delay"])
	if err != nil {
		delay = time.Second
	}
	switch {
	case e.strikes("crash"):
		fmt.Println("info string about to crash")
		fmt.Fprintln(os.Stderr, "assertion failed")
		os.Exit(3)
	case e.strikes("silent"):
		fmt.Println("info string thinking")
		hang()
	case e.strikes("slow"):
		time.Sleep(delay)
	case e.strikes("busy"):
		runtime.LockOSThread()
		for end := cputime.Thread() + delay; cputime.Thread() < end; {
			continue
		}
	case e.strikes("flood"):
		flood()
	case e.strikes("babble"):
		for {
			flood()
		}
	}
}

func flood() {
	const half = 4 << 20
	const line = "info string the quick brown fox jumps over the lazy dog once more\n"
	for _, text := range []string{strings.Repeat("x", half) + "\n", strings.Repeat(line, half/len(line))} {
		for _, stream := range []*os.File{os.Stderr, os.Stdout} {
			_, err := stream.WriteString(text)
			must(err)
		}
	}
}

func (e *engine) choose(moves []games.Move) games.Move {
	p := e.position
	seed := e.number("seed")
	if e.has("fickle") {
		seed += e.searches
	}
	random := rand.New(rand.NewPCG(p.Status().Key, uint64(seed)))
	best := moves[random.IntN(len(moves))]
	if random.IntN(100) >= e.skill {
		return best
	}
	mover := p.Side()
	for _, m := range moves {
		p.Make(m)
		wins := p.Outcome().Result == games.WinFor(mover)
		p.Unmake()
		if wins {
			return m
		}
		if m.Captured() != 0 && e.game.Kinds[m.Captured()].Value > e.game.Kinds[best.Captured()].Value {
			best = m
		}
	}
	return best
}
