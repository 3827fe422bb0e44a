package kifu

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
)

// What CSA has no statement for goes in comments, which other programs skip:
//
//	'** 35 -3334FU #1200       Sente's score, a line and nodes, as on floodgate
//	'*book depth=7 time=0.25s  the rest of a move's note
//	'*a fine move              a line of a move's comment
//	'$Round:3                  a tag that is not a CSA header
//	'verbatim "a,b"            the name or value on the line above, unaltered
//	'first-move 25             the number of the first move
//	'outcome 1-0 "crash"       the outcome, where the closing word is inexact
//
// A comment that is not in one of these forms is only a comment, never a fault.
func (p *draft) comment(text string) error {
	lastValue := p.lastValue
	p.lastValue = nil
	word, rest, _ := strings.Cut(text, " ")
	switch {
	case strings.HasPrefix(text, "**"):
		p.score(text[2:])
	case strings.HasPrefix(text, "*"):
		read, ok := parseDetails(text[1:])
		if !ok {
			return p.addProse(text[1:])
		}
		p.addDetails(read)
	case strings.HasPrefix(text, "$") && strings.Contains(text, ":"):
		return p.header(text[1:])
	case word == "verbatim" && lastValue != nil:
		if value, err := strconv.Unquote(rest); err == nil {
			*lastValue = value
			return p.chargeHeader(value)
		}
	case word == "first-move":
		if number, err := strconv.ParseUint(rest, 10, 30); err == nil {
			p.game.Start.Number = max(int(number), 1)
		}
	case word == "outcome":
		p.ruling(rest)
	}
	return nil
}

func (p *draft) score(text string) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return
	}
	score, err := strconv.Atoi(words[0])
	if err != nil {
		return
	}
	note := p.note()
	if note == nil {
		return
	}
	if score > games.Mate || score < -games.Mate {
		// Each program has its own numbers for mate.
		score = min(max(score, -games.MaxEval), games.MaxEval)
	}
	note.Scored, note.Score = true, forSide(p.game.Moves[len(p.game.Moves)-1].Side, score)
	if digits, ok := strings.CutPrefix(words[len(words)-1], "#"); ok {
		if nodes, err := strconv.ParseUint(digits, 10, 64); err == nil {
			note.Nodes = nodes
		}
	}
}

// forSide turns Sente's score into side's, and back.
func forSide(side games.Side, score games.Score) games.Score { return score * (1 - 2*int(side)) }

// parseDetails reads the rest of a note, unless the text shows itself to be prose.
func parseDetails(text string) (read games.Note, ok bool) {
	for word := range strings.FieldsSeq(text) {
		var err error
		switch name, value, _ := strings.Cut(word, "="); name {
		case "book":
			read.Book = true
		case "depth":
			read.Depth, err = strconv.Atoi(value)
		case "nodes":
			read.Nodes, err = strconv.ParseUint(value, 10, 64)
		case "time":
			read.Elapsed, err = time.ParseDuration(value)
		default:
			return read, false
		}
		if err != nil {
			return read, false
		}
	}
	return read, read != games.Note{} && text[0] != ' '
}

func (p *draft) addDetails(read games.Note) {
	if note := p.note(); note != nil {
		note.Book, note.Depth = read.Book, cmp.Or(read.Depth, note.Depth)
		note.Nodes, note.Elapsed = max(note.Nodes, read.Nodes), max(note.Elapsed, read.Elapsed)
	}
}

func (p *draft) ruling(text string) {
	name, quoted, _ := strings.Cut(text, " ")
	ending, err := strconv.Unquote(quoted)
	for result := games.Undecided; err == nil && result <= games.Draw; result++ {
		if name == result.String() {
			p.game.Ruling = &games.Outcome{Result: result, Ending: games.Ending(ending)}
		}
	}
}

func appendNote(text []byte, mover games.Side, note games.Note) []byte {
	elapsed := max(note.Elapsed, 0)
	text = fmt.Appendf(text, "T%d\n", elapsed/time.Second)
	var details []string
	if note.Book {
		details = append(details, "book")
	}
	if note.Depth != 0 {
		details = append(details, "depth="+strconv.Itoa(note.Depth))
	}
	if note.Scored {
		text = fmt.Appendf(text, "'** %d", forSide(mover, note.Score))
		if note.Nodes != 0 {
			text = fmt.Appendf(text, " #%d", note.Nodes)
		}
		text = append(text, '\n')
	} else if note.Nodes != 0 {
		details = append(details, "nodes="+strconv.FormatUint(note.Nodes, 10))
	}
	if fraction := elapsed % time.Second; fraction != 0 {
		exact := fmt.Sprintf("time=%d.%09d", elapsed/time.Second, fraction)
		details = append(details, strings.TrimRight(exact, "0")+"s")
	}
	if len(details) > 0 {
		text = fmt.Appendf(text, "'*%s\n", strings.Join(details, " "))
	}
	return text
}

// isCSANote reports whether a line would be read as a note after "'*".
func isCSANote(line string) bool {
	_, isDetails := parseDetails(line)
	return isDetails || strings.HasPrefix(line, "*")
}

// appendProse writes each line of a move's comment, or for move −1 the Intro, after the
// mark. A space keeps one that looks like a note from being read as one.
func (g *Game) appendProse(text []byte, move int, mark string, isNote func(line string) bool) []byte {
	if move >= len(g.Comments) {
		return text
	}
	comment := g.Intro
	if move >= 0 {
		comment = g.Comments[move]
	}
	for line := range strings.Lines(comment) {
		if line = oneLine(line); isNote(line) {
			line = " " + line
		}
		if line != "" {
			text = fmt.Appendf(text, "%s%s\n", mark, line)
		}
	}
	return text
}
