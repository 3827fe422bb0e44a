package kifu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
)

// CSAParser reads one game in CSA, up to version 3, a line at a time. The zero
// value is ready for use.
type CSAParser struct {
	draft
	diagram diagramParser
	// playing is set once the headers and the diagram are over.
	playing, hasSide bool
}

// EndsBefore reports whether a line separates games or starts another.
func (p *CSAParser) EndsBefore(line Line) bool {
	return line.Text == "/" || p.Started() && isVersion(line.Text) ||
		p.playing && hasPrefix(line.Text, "N+", "N-", "PI", "P1")
}

// Add reads a line of the game.
func (p *CSAParser) Add(line Line) {
	text, err := line.Text, line.Err
	if text == "/" {
		return
	}
	text = cmp.Or(strings.TrimPrefix(text, lastMoveMark), text)
	isComment := strings.HasPrefix(text, "'")
	if !p.Started() && !isComment {
		p.game.Line = line.Number
	}
	p.playing = p.playing || hasPrefix(text, "+", "-", "%")
	switch {
	case p.err != nil:
		return
	case err != nil:
	case isComment:
		err = p.comment(text[1:])
	case hasPrefix(text, "N+", "N-"):
		side, _ := parseSign(text[1])
		p.game.Players[side], p.lastValue = text[2:], &p.game.Players[side]
	case text[0] == '$':
		err = p.header(text[1:])
	default:
		p.lastValue = nil
		err = p.statements(text, line.Number)
	}
	if err != nil {
		p.err = &games.RecordError{Line: line.Number, Err: err}
	}
}

// Finish returns the game, or a *games.RecordError, and readies the parser for
// the next.
func (p *CSAParser) Finish() (Game, error) {
	if p.err == nil && !p.hasSide {
		err := errors.New("the record ends before it says which side moves first")
		p.err = &games.RecordError{Line: p.game.Line, Err: err}
	}
	game, err := p.finish()
	*p = CSAParser{}
	return game, err
}

// statements reads a line that may hold several, with commas between them.
func (p *CSAParser) statements(text string, line int) error {
	for text != "" {
		if text[0] == '\'' {
			return p.comment(text[1:])
		}
		statement, rest, _ := strings.Cut(text, ",")
		if err := p.statement(strings.TrimSpace(statement), line); err != nil {
			return err
		}
		text = strings.TrimSpace(rest)
	}
	return nil
}

func (p *CSAParser) statement(text string, line int) error {
	switch {
	case text == "":
		return nil
	case isVersion(text):
		if major, _, _ := strings.Cut(text[1:], "."); len(major) > 1 || major > "3" {
			return fmt.Errorf("CSA version %.20q is too new: versions up to 3 can be read", text[1:])
		}
		return nil
	case isDiagram(text):
		if p.hasSide {
			return errors.New("the position goes on after the side to move")
		}
		return p.diagram.add(text)
	case text == "+" || text == "-":
		if p.hasSide {
			return errors.New("the side to move is given twice")
		}
		return p.begin(text[0])
	case text[0] == '+' || text[0] == '-':
		return p.move(text, line)
	case text[0] == 'T':
		return p.clock(text)
	case text[0] == '%':
		return p.closing(text[1:])
	}
	return fmt.Errorf("%.40q is not a CSA statement", text)
}

// begin ends the diagram with the sign of the side to move.
func (p *CSAParser) begin(sign byte) error {
	start, err := p.diagram.finish()
	start.Side, _ = parseSign(sign)
	start.Number = max(p.game.Start.Number, 1)
	p.game.Start, p.playing, p.hasSide = start, true, true
	return err
}

func (p *CSAParser) move(text string, line int) error {
	m, ok := parseMove(text)
	switch {
	case !ok:
		return fmt.Errorf("%.40q is not a CSA move such as +7776FU", text)
	case p.game.Closing != "":
		return fmt.Errorf("%s comes after %%%s", text, p.game.Closing)
	case len(p.game.Moves) == MaxMoves:
		return ErrLongGame
	}
	m.Line = line
	p.game.Moves = append(p.game.Moves, m)
	if !p.hasSide {
		return p.begin(text[0])
	}
	return nil
}

func parseMove(text string) (Move, bool) {
	if len(text) != len("+7776FU") {
		return Move{}, false
	}
	side, _ := parseSign(text[0])
	from, fromOK := parseSquare(text[1:3])
	to, toOK := parseSquare(text[3:5])
	m := Move{Side: side, From: from, To: to, Kind: parseKind(text[5:])}
	return m, fromOK && toOK && to != games.NoSquare && m.Kind != 0
}

func (p *CSAParser) clock(text string) error {
	// Servers whose clocks disagree have written negative times.
	elapsed, err := time.ParseDuration(text[1:] + "s")
	if err != nil || strings.Trim(text[1:], "-0123456789.") != "" {
		return fmt.Errorf("%.40q is not a time such as T12", text)
	}
	if note := p.note(); note != nil {
		note.Elapsed = max(elapsed, 0)
	}
	return nil
}

func (p *CSAParser) closing(word string) error {
	if _, known := closings[word]; !known {
		return fmt.Errorf("%.40q is not a CSA closing word", "%"+word)
	}
	if p.game.Closing == "" {
		p.game.Closing = word
	}
	return nil
}
