package shogi

import (
	"errors"
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

var sideNames = [2]string{sente: "Sente", gote: "Gote"}

// newPosition starts a game from a diagram, unless it cannot be played.
func newPosition(d *kifu.Diagram) (*position, error) {
	if err := checkMaterial(d); err != nil {
		return nil, fmt.Errorf("impossible position: %w", err)
	}
	p := &position{
		kings:       [2]games.Square{games.NoSquare, games.NoSquare},
		side:        d.Side,
		states:      []state{{similar: noPly}},
		firstNumber: d.Number,
	}
	now := &p.states[0]
	p.now = now
	for square := range games.Square(squareCount) {
		piece := d.Board[square]
		if piece == 0 {
			continue
		}
		if piece.Kind() == king {
			p.kings[piece.Side()] = square
		}
		p.board[square] = piece
		p.toggle(piece.Kind(), only(square))
		p.sets[senteSet+piece.Side()].flip(only(square))
		now.boardKey ^= *boardKeys[piece.Side()].of(piece.Kind(), square)
	}
	if d.Side == gote {
		now.boardKey ^= goteToMoveKey
	}
	for _, side := range []games.Side{sente, gote} {
		for kind := pawn; kind <= gold; kind++ {
			now.hands[side] += handOf(kind) * hand(d.Hands[side][kind])
			now.handKey += handChanges[side][kind].key * uint64(d.Hands[side][kind])
		}
	}

	us, them := d.Side, d.Side.Other()
	if p.attackers(us, p.king(them), p.occupied()).any() {
		return nil, fmt.Errorf("impossible position: %s is in check, but %s is to move", sideNames[them], sideNames[us])
	}
	now.checkers = p.attackers(them, p.king(us), p.occupied())
	p.setEntering(rule27)
	return p, nil
}

func checkMaterial(d *kifu.Diagram) error {
	var kings [2]int
	var counts [king]int
	for _, piece := range d.Board {
		if piece.Kind() != king {
			counts[demote(piece.Kind())]++
		} else if kings[piece.Side()]++; kings[piece.Side()] > 1 {
			return fmt.Errorf("%s has two kings", sideNames[piece.Side()])
		}
	}
	if kings == [2]int{} {
		return errors.New("there is no king")
	}
	for kind := pawn; kind <= gold; kind++ {
		if count := counts[kind] + d.Hands[sente][kind] + d.Hands[gote][kind]; count > maxSets*fullSet[kind] {
			return fmt.Errorf("there are %d %ss, but a set has %d", count, kindNames[kind], fullSet[kind])
		}
	}
	return nil
}

// diagram returns the position without its history.
func (p *position) diagram() kifu.Diagram {
	d := kifu.Diagram{Board: [squareCount]games.Piece(p.Board()), Side: p.side, Number: p.PlyNumber()}
	for side, held := range p.now.hands {
		for kind := pawn; kind <= gold; kind++ {
			d.Hands[side][kind] = held.count(kind)
		}
	}
	return d
}
