package kifu

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// evenBoard is the board that PI stands for.
var evenBoard = func() (board [81]games.Piece) {
	place := func(file, rank int, code string) {
		s := (file-1)*9 + rank - 1
		kind := parseKind(code)
		board[s], board[80-s] = games.NewPiece(games.First, kind), games.NewPiece(games.Second, kind)
	}
	for i, code := range strings.Fields("KY KE GI KI OU KI GI KE KY") {
		place(i+1, 9, code)
		place(i+1, 7, "FU")
	}
	place(8, 8, "KA")
	place(2, 8, "HI")
	return board
}()

const allRanks = 1<<9 - 1

// diagramParser reads the statements that start with P.
type diagramParser struct {
	Diagram
	given bool
	// ranks has a bit for each rank that has been drawn.
	ranks uint
	// takesRest marks the side that holds every piece not placed elsewhere.
	takesRest [2]bool
}

func (d *diagramParser) add(text string) error {
	d.given = true
	if side, ok := parseSign(text[1]); ok {
		return d.place(side, text[2:])
	}
	if text[1] == 'I' {
		return d.handicap(text[2:])
	}
	return d.rank(int(text[1]-'1'), text[2:])
}

// placements splits text such as 82HI22KA.
func placements(text string, each func(s games.Square, code string) error) error {
	for ; text != ""; text = text[4:] {
		if len(text) < 4 {
			return fmt.Errorf("%q is not a square and a piece such as 82HI", text)
		}
		s, ok := parseSquare(text[:2])
		if !ok {
			return fmt.Errorf("%q is not a square", text[:2])
		}
		if err := each(s, text[2:4]); err != nil {
			return fmt.Errorf("%q: %w", text[:4], err)
		}
	}
	return nil
}

func (d *diagramParser) handicap(text string) error {
	if d.ranks != 0 {
		return errors.New("the board is given twice")
	}
	d.Board, d.ranks = evenBoard, allRanks
	return placements(text, func(s games.Square, code string) error {
		if s == games.NoSquare || d.Board[s] == 0 || d.Board[s].Kind() != parseKind(code) {
			return errors.New("there is no such piece to remove")
		}
		d.Board[s] = 0
		return nil
	})
}

func (d *diagramParser) place(side games.Side, text string) error {
	return placements(text, func(s games.Square, code string) error {
		switch kind := parseKind(code); {
		case s == games.NoSquare && code == "AL":
			d.takesRest[side], d.takesRest[side.Other()] = true, false
		case kind == 0:
			return errors.New("there is no such piece")
		case s == games.NoSquare && kind > gold:
			return errors.New("that piece cannot be in hand")
		case s == games.NoSquare:
			d.Hands[side][kind]++
		case d.Board[s] != 0:
			return errors.New("the square is occupied")
		default:
			d.Board[s] = games.NewPiece(side, kind)
		}
		return nil
	})
}

// rank reads a row of the board. It ignores spaces, which editors tamper with.
func (d *diagramParser) rank(rank int, text string) error {
	if d.ranks>>rank&1 != 0 {
		return fmt.Errorf("rank %d is given twice", rank+1)
	}
	d.ranks |= 1 << rank
	text = strings.ReplaceAll(text, " ", "")
	for file := 8; file >= 0; file-- {
		if text == "" {
			return fmt.Errorf("rank %d has %d squares, not 9", rank+1, 8-file)
		}
		if text[0] == '*' {
			text = text[1:]
			continue
		}
		side, ok := parseSign(text[0])
		if !ok || len(text) < 3 || parseKind(text[1:3]) == 0 {
			return fmt.Errorf("rank %d: %.3q is not a piece", rank+1, text)
		}
		d.Board[file*9+rank], text = games.NewPiece(side, parseKind(text[1:3])), text[3:]
	}
	if text != "" {
		return fmt.Errorf("rank %d has more than 9 squares", rank+1)
	}
	return nil
}

func (d *diagramParser) finish() (Diagram, error) {
	if !d.given {
		return Diagram{}, errors.New("the record has no starting position")
	}
	for rank := range 9 {
		if d.ranks != 0 && d.ranks>>rank&1 == 0 {
			return Diagram{}, fmt.Errorf("the board lacks rank %d", rank+1)
		}
	}
	if side := slices.Index(d.takesRest[:], true); side >= 0 {
		// The low three bits of a kind are its unpromoted kind, and 0 for a king.
		var rest [8]int
		for s := range d.Board {
			rest[evenBoard[s].Kind()&7]++
			rest[d.Board[s].Kind()&7]--
		}
		for kind := pawn; kind < king; kind++ {
			d.Hands[side][kind] += max(rest[kind]-d.Hands[0][kind]-d.Hands[1][kind], 0)
		}
	}
	return d.Diagram, nil
}

func (d *Diagram) appendTo(text []byte) []byte {
	if d.Board == evenBoard && d.Hands == [2][8]int{} {
		return append(text, 'P', 'I', '\n', signs[d.Side], '\n')
	}
	for rank := range 9 {
		text = append(text, 'P', byte('1'+rank))
		for file := 8; file >= 0; file-- {
			if piece := d.Board[file*9+rank]; piece == 0 {
				text = append(text, " * "...)
			} else {
				text = append(append(text, signs[piece.Side()]), kindCodes[piece.Kind()]...)
			}
		}
		text = append(text, '\n')
	}
	for side, counts := range d.Hands {
		if counts == [8]int{} {
			continue
		}
		text = append(text, 'P', signs[side])
		for kind := gold; kind >= pawn; kind-- {
			text = append(text, strings.Repeat("00"+kindCodes[kind], counts[kind])...)
		}
		text = append(text, '\n')
	}
	return append(text, signs[d.Side], '\n')
}
