// Package fakeengine is a scriptable UCI and USI engine for tests. The test
// binary itself is the engine:
//
//	func TestMain(m *testing.M) {
//		fakeengine.RunIfAsked(chess.Game(), shogi.Game())
//		os.Exit(m.Run())
//	}
//
//	command, args := fakeengine.Command("crash=3")  // for protocol.Config
//	player := fakeengine.Player("crash=3")          // "cmd=...,arg=...,arg=crash=3"
//
// It plays a legal move chosen by the position's key and its seed, so games are
// repeatable. It declares the options Hash, Threads, Ponder, OwnBook, Style,
// Skill, Book File, Clear Hash and UCI_Chess960. Skill is the percentage of
// moves on which it takes a mate in one or the dearest piece.
//
// A script is a list of words. In these, N is the number of the go that the
// fault strikes, from 1 in each process; without =N it strikes every go.
//
//	crash[=N]    print on both streams and exit with status 3
//	silent[=N]   never answer, not even stop
//	deaf[=N]     answer, then never read again
//	illegal[=N]  answer with a move that is not legal
//	resign[=N]   answer "resign"
//	win[=N]      answer "win"
//	twice[=N]    answer twice
//	late[=N]     answer again, with another move, on reading the next command
//	slow[=N]     sleep for the delay before answering
//	busy[=N]     compute for the delay before answering
//	flood[=N]    print 8 MB on each stream first, half of it in a single line
//	babble[=N]   print on both streams for ever, and never answer
//
// The other words:
//
//	delay=D      the duration for slow and busy (default 1s)
//	once=FILE    strike only if FILE does not exist, and create it
//	seed=N       vary the choice of moves
//	fickle       vary it from one go to the next, so that games do not repeat
//	score=N      the score to report, in centipawns
//	nodes=N      the nodes to report (default 100)
//	name=TEXT    the id name, with %XX for any byte (default Fake)
//	declare=HEX  declare the options in these lines, and not the usual ones
//	only=P       speak only the protocol P, uci or usi
//	mute         print a banner and never finish the handshake
//	early        answer go ponder at once
//	no960        do not declare UCI_Chess960
//	stubborn     ignore quit and the end of the input
//	child        start a child process that never ends
//	pids=FILE    append the process ids of the engine and its child to FILE
//	log=FILE     append every command received to FILE
package fakeengine

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/sentei/sentei/games"
)

const marker = "-fake-engine"

// Command returns the program and arguments that run a script.
func Command(script ...string) (command string, args []string) {
	command, err := os.Executable()
	must(err)
	return command, append([]string{marker}, script...)
}

// Player returns a script in the command line's notation for players.
func Player(script ...string) string {
	command, args := Command(script...)
	return "cmd=" + command + ",arg=" + strings.Join(args, ",arg=")
}

// RunIfAsked returns at once, unless Command started this process. Then it
// plays the first of the games that has the protocol asked for, and exits.
func RunIfAsked(known ...*games.Game) {
	if len(os.Args) < 2 || os.Args[1] != marker {
		return
	}
	e := &engine{known: known, script: map[string]string{}}
	for _, word := range os.Args[2:] {
		key, value, _ := strings.Cut(word, "=")
		e.script[key] = value
	}
	if e.has("idle") {
		hang()
	}
	e.appendTo("pids", strconv.Itoa(os.Getpid()))
	if e.has("child") {
		command, args := Command("idle")
		child := exec.Command(command, args...)
		child.Stdout = os.Stdout
		must(child.Start())
		e.appendTo("pids", strconv.Itoa(child.Process.Pid))
	}
	for input := bufio.NewScanner(os.Stdin); input.Scan() && input.Text() != "quit"; {
		e.appendTo("log", input.Text())
		e.obey(input.Text())
	}
	if e.has("stubborn") {
		hang()
	}
	syscall.Exit(0) // os.Exit would linger for a second under the race detector
}

type engine struct {
	known    []*games.Game
	script   map[string]string
	game     *games.Game
	position games.Position
	skill    int
	chess960 bool
	searches int
	held     bool   // a go ponder awaits its end
	owed     string // what to print on reading the next command
}

func (e *engine) obey(line string) {
	fmt.Print(e.owed)
	e.owed = ""
	switch word, rest, _ := strings.Cut(line, " "); word {
	case "uci", "usi":
		e.greet(word)
	case "isready":
		if !e.has("mute") {
			fmt.Println("readyok")
		}
	case "setoption":
		if value, ok := strings.CutPrefix(rest, "name Skill value "); ok {
			e.skill, _ = strconv.Atoi(value)
		} else if value, ok := strings.CutPrefix(rest, "name UCI_Chess960 value "); ok {
			e.chess960 = value == "true"
		}
	case "position":
		e.setPosition(rest)
	case "go":
		e.searches++
		if e.held = strings.HasPrefix(rest, "ponder") && !e.has("early"); !e.held {
			e.answer()
		}
	case "stop", "ponderhit":
		if e.held {
			e.held = false
			e.answer()
		}
	}
}

func (e *engine) greet(protocol string) {
	if e.has("mute") {
		fmt.Println("loading the network")
		return
	}
	for _, game := range e.known {
		if e.game == nil && (game.Protocol == protocol || game.Protocol == "" && protocol == "uci") {
			e.game = game
		}
	}
	if e.game == nil || e.has("only") && e.script["only"] != protocol {
		fmt.Println("unknown command", protocol)
		return
	}
	name := "Fake"
	if e.has("name") {
		// Windows passes only valid text as an argument.
		name, _ = url.PathUnescape(e.script["name"])
	}
	if e.has("declare") {
		lines, err := hex.DecodeString(e.script["declare"])
		must(err)
		fmt.Printf("id name %s\n%s\n%sok\n", name, lines, protocol)
		return
	}
	fmt.Print("id name ", name, `
option name Hash type spin default 16 min 1 max 1024
option name Threads type spin default 1 min 1 max 8
option name Ponder type check default false
option name OwnBook type check default true
option name Style type combo default Normal var Solid var Normal var Very Risky
option name Skill type spin default 0 min 0 max 100
option name Book File type string default <empty>
option name Clear Hash type button
`)
	if !e.has("no960") {
		fmt.Println("option name UCI_Chess960 type check default false")
	}
	fmt.Println(protocol + "ok")
}

func (e *engine) setPosition(text string) {
	start, moves, _ := strings.Cut(text, " moves ")
	record, err := e.game.ParseLine(start)
	must(err)
	e.position = record.Start
	if variant, ok := e.position.(interface{ SetChess960(bool) }); ok && e.chess960 {
		variant.SetChess960(true)
	}
	for word := range strings.FieldsSeq(moves) {
		move, err := e.position.ParseMove(word)
		must(err)
		e.position.Make(move)
	}
}

func (e *engine) has(word string) bool {
	_, ok := e.script[word]
	return ok
}

func (e *engine) number(word string) int {
	n, _ := strconv.Atoi(e.script[word])
	return n
}

func (e *engine) appendTo(word, line string) {
	if !e.has(word) {
		return
	}
	file, err := os.OpenFile(e.script[word], os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	must(err)
	_, err = fmt.Fprintln(file, line)
	must(err)
	must(file.Close())
}

// hang lasts longer than any test, but not for ever should a test fail to end it.
func hang() {
	time.Sleep(10 * time.Minute)
	os.Exit(1)
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
