// Package kifu reads and writes the syntax of shogi game records. It knows
// nothing of how pieces move.
package kifu

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sentei/sentei/games"
)

// Limits on one record, which bound the memory that any input can take.
const (
	// MaxLine is the length of a line, in bytes.
	MaxLine = 1 << 20
	// MaxMoves is the length of a game.
	MaxMoves = 100_000
	// maxHeaders is the length of a game's names and tags together, in bytes.
	maxHeaders = 1 << 18
	// maxComments is the length of a game's comments together, in bytes.
	maxComments = 16 << 20
)

// The faults of a record beyond the limits.
var (
	ErrLongGame    = fmt.Errorf("the game is longer than %d moves", MaxMoves)
	errLongHeaders = fmt.Errorf("the headers are longer than %d bytes", maxHeaders)
)

// Game is a record as it is written. Its moves may be illegal.
type Game struct {
	// Line is where the record starts, from 1.
	Line    int
	Players [2]string
	Tags    []games.Tag
	Start   Diagram
	Moves   []Move
	// Notes and Comments are each empty, or have an entry for each move.
	Notes    []games.Note
	Comments []string
	// Intro and Variations are as in games.Record.
	Intro      string
	Variations []games.Variation
	// Closing is the CSA word that ends the record, without its %, or "".
	Closing string
	// Ruling, unless nil, is the outcome where Closing cannot express it.
	Ruling *games.Outcome
	// resignsEarly writes the last move as a comment. CSA lets only the side to
	// move lose without a foul, so other readers see the loser resign in its place.
	resignsEarly bool
}

// Diagram is a position. Its kinds are numbered from 1: pawn, lance, knight,
// silver, bishop, rook, gold, king, and then the first six again, promoted.
type Diagram struct {
	// Board is numbered down each file, from 1a to 9i.
	Board [81]games.Piece
	// Hands holds counts by side and kind.
	Hands [2][8]int
	Side  games.Side
	// Number is that of the first move.
	Number int
}

// Move is a move as CSA gives it.
type Move struct {
	Line int
	Side games.Side
	// From is games.NoSquare for a drop.
	From, To games.Square
	// Kind is the piece after the move.
	Kind games.Kind
}

// String returns the move in CSA, such as +7776FU.
func (m Move) String() string { return string(m.appendTo(nil)) }

func (m Move) appendTo(text []byte) []byte {
	text = appendSquare(appendSquare(append(text, signs[m.Side]), m.From), m.To)
	return append(text, kindCodes[m.Kind]...)
}

const signs = "+-"

const (
	pawn games.Kind = 1
	gold games.Kind = 7
	king games.Kind = 8
)

var kindCodes = [...]string{"", "FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"}

// parseKind returns the kind that a code names, or 0.
func parseKind(code string) games.Kind { return games.Kind(slices.Index(kindCodes[1:], code) + 1) }

func parseSign(sign byte) (games.Side, bool) {
	if sign == '-' {
		return games.Second, true
	}
	return games.First, sign == '+'
}

// parseSquare reads a file and a rank, or 00 for the hand.
func parseSquare(digits string) (games.Square, bool) {
	if digits == "00" {
		return games.NoSquare, true
	}
	file, rank := digits[0]-'1', digits[1]-'1'
	return games.Square(file*9 + rank), file < 9 && rank < 9
}

func appendSquare(text []byte, s games.Square) []byte {
	if s == games.NoSquare {
		return append(text, "00"...)
	}
	return append(text, '1'+byte(s)/9, '1'+byte(s)%9)
}

// Format is a way of writing records.
type Format int

// The formats that Sniff tells apart.
const (
	// Unknown is that of a line which could be in any format, or in none.
	Unknown Format = iota
	// USI is a position on each line, with or without moves.
	USI
	CSA
	// Japanese is KIF or KI2.
	Japanese
	PSN
)

// Sniff returns the format of a text that starts with the line.
func Sniff(line string) Format {
	word, _, _ := strings.Cut(line, " ")
	slashes := strings.Count(word, "/")
	switch {
	case hasPrefix(line, "'", "$"), isVersion(line):
		return CSA
	case psnTag.MatchString(line), psnStart.MatchString(line):
		return PSN
	case word == "position", word == "startpos", word == "sfen", slashes >= 8 && !strings.ContainsAny(word, ":："):
		return USI
	case hasPrefix(line, "N+", "N-"), slashes == 0 && isDiagram(line):
		return CSA
	case strings.ContainsFunc(line, isJapanese), strings.HasPrefix(line, "+--"), StartsKIF(line):
		return Japanese
	}
	return Unknown
}

var shogiOnly = regexp.MustCompile(`^(#KI[F2] |手合割|手数-|[-+]\d{4}[A-Z]{2}|N[-+]|PI|(?i:\[(Sente|Gote|SFEN) ))|` +
	`moves [1-9][a-i][1-9][a-i]|(^|sfen )([+\w]+/){8}[+\w]+ [bw] `)

// Shows reports whether a line can only be from a record of shogi.
func Shows(line string) bool {
	return shogiOnly.MatchString(line) || psnStart.MatchString(line) || classify(narrow(line)) == moveLine
}

func isJapanese(r rune) bool {
	return unicode.Is(unicode.Han, r) || strings.ContainsRune("▲△☗☖：９", r)
}

func hasPrefix(line string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
}

func isVersion(line string) bool {
	return len(line) > 1 && line[0] == 'V' && line[1] >= '0' && line[1] <= '9'
}

func isDiagram(line string) bool {
	return len(line) > 1 && line[0] == 'P' && strings.IndexByte("I+-123456789", line[1]) >= 0
}
