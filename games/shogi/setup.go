package shogi

import (
	"errors"
	"fmt"

	"github.com/sentei/sentei/games"
)

var sideNames = [2]string{sente: "Sente", gote: "Gote"}

// setup is a position as a notation gives it, before it has been checked.
type setup struct {
	board  [squareCount]games.Piece
	hands  [2][king]int
	side   games.Side
	number int
}

// position refuses a setup that cannot be played, and starts a game from any other.
func (s *setup) position() (*position, error) {
	if err := s.checkMaterial(); err != nil {
		return nil, err
	}
	p := &position{
		kings:       [2]games.Square{games.NoSquare, games.NoSquare},
		side:        s.side,
		states:      []state{{similar: noPly}},
		firstNumber: s.number,
	}
	now := &p.states[0]
	p.now = now
	for square := range games.Square(squareCount) {
		piece := s.board[square]
		if piece == 0 {
			continue
		}
		if piece.Kind() == king {
			if p.kings[piece.Side()] != games.NoSquare {
				return nil, fmt.Errorf("%s has two kings", sideNames[piece.Side()])
			}
			p.kings[piece.Side()] = square
		}
		p.board[square] = piece
		p.toggle(piece, square)
		now.boardKey ^= pieceKeys[piece][square]
	}
	if s.side == gote {
		now.boardKey ^= goteToMoveKey
	}
	for _, side := range []games.Side{sente, gote} {
		for kind := pawn; kind <= gold; kind++ {
			now.hands[side] += handOf(kind) * hand(s.hands[side][kind])
			now.handKey += handKeys[side][kind] * uint64(s.hands[side][kind])
		}
		_, now.shields[side] = p.sightLines(side)
	}

	us, them := s.side, s.side.Other()
	if p.attackers(us, p.king(them), p.occupied()).any() {
		return nil, fmt.Errorf("%s is in check, but %s is to move", sideNames[them], sideNames[us])
	}
	now.checkers = p.attackers(them, p.king(us), p.occupied())
	if zone(us).has(p.king(us)) {
		p.judgeDeclaration()
	}
	return p, nil
}

// census counts the pieces on the board and in hand by their unpromoted kind.
func (s *setup) census() (counts [king + 1]int) {
	for _, piece := range s.board {
		if kind := piece.Kind(); kind == king {
			counts[king]++
		} else if kind != 0 {
			counts[demote(kind)]++
		}
	}
	for kind := pawn; kind <= gold; kind++ {
		counts[kind] += s.hands[sente][kind] + s.hands[gote][kind]
	}
	return counts
}

func (s *setup) checkMaterial() error {
	counts := s.census()
	if counts[king] == 0 {
		return errors.New("there is no king")
	}
	for kind := pawn; kind <= gold; kind++ {
		if counts[kind] > maxSets*fullSet[kind] {
			return fmt.Errorf("there are %d %ss, but a set has %d", counts[kind], kindNames[kind], fullSet[kind])
		}
	}
	return nil
}
