package shogi

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

// pieceLetters holds Sente's letters by kind. Gote's are in lower case.
const pieceLetters = " PLNSBRGK"

// handOrder is the order in which SFEN lists a hand.
var handOrder = [...]games.Kind{rook, bishop, gold, silver, knight, lance, pawn}

func letterOf(side games.Side, kind games.Kind) byte {
	return pieceLetters[kind] + byte(side)*('a'-'A')
}

// pieceOfLetter returns the unpromoted piece that a letter stands for, or 0.
func pieceOfLetter(letter rune) games.Piece {
	side := sente
	if letter >= 'a' && letter <= 'z' {
		side, letter = gote, letter-('a'-'A')
	}
	if kind := strings.IndexRune(pieceLetters, letter); kind > 0 {
		return games.NewPiece(side, games.Kind(kind))
	}
	return 0
}

func parseSFEN(text string) (*position, error) {
	d := new(kifu.Diagram)
	if err := readSFEN(d, strings.Fields(text)); err != nil {
		return nil, fmt.Errorf("bad SFEN: %w", err)
	}
	return newPosition(d)
}

func readSFEN(d *kifu.Diagram, fields []string) error {
	if len(fields) < 3 || len(fields) > 4 {
		return fmt.Errorf("expected board, side, hands and move number, found %d fields", len(fields))
	}
	ranks := strings.Split(fields[0], "/")
	if len(ranks) != boardSide {
		return fmt.Errorf("the board has %d ranks, not 9", len(ranks))
	}
	for rank, text := range ranks {
		if err := readRank(d, rank, text); err != nil {
			return fmt.Errorf("rank %c: %w", 'a'+rank, err)
		}
	}
	switch fields[1] {
	case "b":
		d.Side = sente
	case "w":
		d.Side = gote
	default:
		return fmt.Errorf("the side to move is %.20q, not b or w", fields[1])
	}
	d.Number = 1
	if len(fields) == 4 {
		number, err := strconv.ParseUint(fields[3], 10, 30)
		if err != nil {
			return fmt.Errorf("%.20q is not a move number", fields[3])
		}
		d.Number = max(int(number), 1)
	}
	return readHands(d, fields[2])
}

func readRank(d *kifu.Diagram, rank int, text string) error {
	filled, promoted := 0, false
	for _, letter := range text {
		piece := pieceOfLetter(letter)
		switch {
		case promoted && (piece == 0 || !canPromote(piece.Kind())):
			return fmt.Errorf("%q cannot be promoted", letter)
		case letter == '+':
			promoted = true
		case letter >= '1' && letter <= '9':
			filled += int(letter - '0')
		case piece == 0:
			return fmt.Errorf("%q is not a piece", letter)
		default:
			if promoted {
				piece, promoted = piece+games.Piece(promotion), false
			}
			if filled++; filled <= boardSide {
				d.Board[squareAt(boardSide-filled, rank)] = piece
			}
		}
	}
	if promoted {
		return errors.New("no piece follows the +")
	}
	if filled != boardSide {
		return fmt.Errorf("it has %d squares, not 9", filled)
	}
	return nil
}

func readHands(d *kifu.Diagram, text string) error {
	if text == "-" {
		return nil
	}
	count, digits := 0, 0
	for _, letter := range text {
		if letter >= '0' && letter <= '9' {
			count, digits = count*10+int(letter-'0'), digits+1
			continue
		}
		piece := pieceOfLetter(letter)
		switch {
		case piece == 0 || piece.Kind() == king:
			return fmt.Errorf("%q cannot be in hand", letter)
		case digits > 2 || digits > 0 && count == 0:
			return fmt.Errorf("the count of %q in hand is out of range", letter)
		}
		d.Hands[piece.Side()][piece.Kind()] += max(count, 1)
		count, digits = 0, 0
	}
	if digits > 0 {
		return errors.New("the hands end with a count")
	}
	return nil
}

// String returns the position in SFEN.
func (p *position) String() string {
	text := make([]byte, 0, 128)
	for rank := range boardSide {
		if rank > 0 {
			text = append(text, '/')
		}
		text = p.appendRank(text, rank)
	}
	text = append(text, ' ', "bw"[p.side], ' ')
	for side, held := range p.now.hands {
		for _, kind := range handOrder {
			if held.count(kind) > 1 {
				text = strconv.AppendInt(text, int64(held.count(kind)), 10)
			}
			if held.has(kind) {
				text = append(text, letterOf(games.Side(side), kind))
			}
		}
	}
	if p.now.hands == [2]hand{} {
		text = append(text, '-')
	}
	return string(strconv.AppendInt(append(text, ' '), int64(p.firstNumber+p.ply), 10))
}

func (p *position) appendRank(text []byte, rank int) []byte {
	inGap := false
	for file := boardSide - 1; file >= 0; file-- {
		piece := p.board[squareAt(file, rank)]
		switch kind := piece.Kind(); {
		case piece == 0 && inGap:
			text[len(text)-1]++
		case piece == 0:
			text = append(text, '1')
		case kind > king:
			text = append(text, '+', letterOf(piece.Side(), demote(kind)))
		default:
			text = append(text, letterOf(piece.Side(), kind))
		}
		inGap = piece == 0
	}
	return text
}
