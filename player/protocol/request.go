package protocol

import (
	"slices"
	"strconv"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// Chess960Option switches castling to the king-takes-rook spelling.
const Chess960Option = "UCI_Chess960"

// Chess960Position is a position of a game that has Chess960.
type Chess960Position interface {
	Chess960() bool
	SetChess960(on bool)
}

// gameLine is the game as the engine was last told it. A move costs one Make
// and one append, however long the game is.
type gameLine struct {
	position games.Position // our own copy, after moves
	startKey uint64
	moves    []games.Move
	command  []byte // the position command, without its line end
}

func (l *gameLine) forget() { l.position = nil }

// continues reports whether the turn comes later in the same game.
func (l *gameLine) continues(turn search.Turn) bool {
	return l.position != nil && turn.Start != nil && turn.Start.Status().Key == l.startKey &&
		len(turn.Moves) > len(l.moves) && slices.Equal(turn.Moves[:len(l.moves)], l.moves)
}

// begin starts again from a position, which the line keeps.
func (l *gameLine) begin(game *games.Game, start games.Position) {
	l.position, l.startKey, l.moves = start, start.Status().Key, l.moves[:0]
	l.command = append(l.command[:0], "position "...)
	switch text := start.String(); {
	case text == game.Start().String():
		l.command = append(l.command, "startpos"...)
	case Of(game) == USI:
		l.command = append(append(l.command, "sfen "...), text...)
	default:
		l.command = append(append(l.command, "fen "...), text...)
	}
}

func (l *gameLine) push(m games.Move) {
	if len(l.moves) == 0 {
		l.command = append(l.command, " moves"...)
	}
	l.command = append(append(l.command, ' '), l.position.FormatMove(m)...)
	l.moves = append(l.moves, m)
	l.position.Make(m)
}

// rewinder returns a function that takes back every later push.
func (l *gameLine) rewinder() func() {
	plies, length := len(l.moves), len(l.command)
	return func() {
		for range len(l.moves) - plies {
			l.position.Unmake()
		}
		l.moves, l.command = l.moves[:plies], l.command[:length]
	}
}

// appendSearch appends the commands that start a search of the line's position.
// With fence, an isready separates earlier output from this search's.
func (e *Engine) appendSearch(b []byte, l search.Limits, ponder, fence bool) []byte {
	b = append(append(b, e.line.command...), '\n')
	if fence {
		b = append(b, "isready\n"...)
	}
	b = append(b, "go"...)
	if ponder {
		b = append(b, " ponder"...)
	}
	b = e.appendTime(b, l)
	if l.Depth > 0 {
		b = appendNumber(b, " depth ", int64(l.Depth))
	}
	if l.Nodes > 0 {
		b = strconv.AppendUint(append(b, " nodes "...), l.Nodes, 10)
	}
	// Under USI, go mate is another command, with another answer.
	if l.Mate > 0 && !e.usi {
		b = appendNumber(b, " mate ", int64(l.Mate+1)/2)
	}
	if len(l.Moves) > 0 {
		b = append(b, " searchmoves"...)
		for _, m := range l.Moves {
			b = append(append(b, ' '), e.line.position.FormatMove(m)...)
		}
	}
	return append(b, '\n')
}

// appendTime appends the time limits, in the words that the engine knows.
func (e *Engine) appendTime(b []byte, l search.Limits) []byte {
	mover := e.line.position.Side()
	own := l.Clocks[mover]
	switch {
	case !e.usi && e.quirks.bothClocks && own.Byoyomi > 0:
		b = appendMilliseconds(b, " wtime ", l.Clocks[games.First].Remaining)
		b = appendMilliseconds(b, " btime ", l.Clocks[games.Second].Remaining)
		b = appendMilliseconds(b, " byoyomi ", own.Byoyomi)
		return appendUCITime(b, search.Limits{MovesToGo: l.MovesToGo}, mover)
	case !e.usi || e.quirks.uciClocks || e.quirks.wholeSeconds && own.Remaining <= 0 && own.Increment == 0:
		return appendUCITime(b, l, mover)
	case e.quirks.bothClocks && l.MovesToGo > 0:
		b = appendNumber(b, " movestogo ", int64(l.MovesToGo))
	}
	return appendUSITime(b, l, mover)
}

// appendUCITime sends byoyomi, which UCI lacks, as time in hand and increment.
// Engines would save most of a bare byoyomi for later, so that is a move time.
func appendUCITime(b []byte, l search.Limits, mover games.Side) []byte {
	if own := l.Clocks[mover]; own.Remaining <= 0 && own.Byoyomi > 0 && l.MoveTime == 0 {
		l.Clocks, l.MovesToGo, l.MoveTime = [2]search.Clock{}, 0, own.Byoyomi
	}
	for side, word := range [2]string{" wtime ", " btime "} {
		if clock := l.Clocks[side]; clock != (search.Clock{}) {
			b = appendNumber(b, word, max(1, (clock.Remaining+clock.Byoyomi).Milliseconds()))
		}
	}
	for side, word := range [2]string{" winc ", " binc "} {
		if gain := max(l.Clocks[side].Increment, l.Clocks[side].Byoyomi); gain > 0 {
			b = appendMilliseconds(b, word, gain)
		}
	}
	if l.MovesToGo > 0 {
		b = appendNumber(b, " movestogo ", int64(l.MovesToGo))
	}
	if l.MoveTime > 0 {
		b = appendNumber(b, " movetime ", max(1, l.MoveTime.Milliseconds()))
	}
	return b
}

// appendUSITime sends a move time, which USI lacks, as byoyomi.
func appendUSITime(b []byte, l search.Limits, mover games.Side) []byte {
	clocks := l.Clocks
	if own := clocks[mover]; own == (search.Clock{}) || l.MoveTime > 0 && l.MoveTime < own.Remaining+own.Byoyomi {
		if l.MoveTime <= 0 {
			return b
		}
		return appendNumber(b, " btime 0 wtime 0 byoyomi ", max(1, l.MoveTime.Milliseconds()))
	}
	if clocks[mover].Byoyomi > 0 || clocks[mover].Increment == 0 {
		b = appendMilliseconds(b, " btime ", clocks[games.First].Remaining)
		b = appendMilliseconds(b, " wtime ", clocks[games.Second].Remaining)
		return appendMilliseconds(b, " byoyomi ", clocks[mover].Byoyomi)
	}
	// A USI engine may spend its time and its increment on this move, whereas
	// our clocks gain the increment afterwards.
	for side := range clocks {
		clocks[side].Increment = min(clocks[side].Increment, clocks[side].Remaining)
		clocks[side].Remaining -= clocks[side].Increment
	}
	b = appendMilliseconds(b, " btime ", clocks[games.First].Remaining)
	b = appendMilliseconds(b, " wtime ", clocks[games.Second].Remaining)
	b = appendMilliseconds(b, " binc ", clocks[games.First].Increment)
	return appendMilliseconds(b, " winc ", clocks[games.Second].Increment)
}

func appendMilliseconds(b []byte, word string, d time.Duration) []byte {
	return appendNumber(b, word, max(0, d.Milliseconds()))
}

func appendNumber(b []byte, word string, n int64) []byte {
	return strconv.AppendInt(append(b, word...), n, 10)
}
