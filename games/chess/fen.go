package chess

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const startFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// maxCounter bounds a FEN's two counters, far above those of any game.
const maxCounter = 1 << 30

// parseFEN reads a FEN, X-FEN or Shredder-FEN. Fields after the side to move
// may be missing. Rights that the board rules out are dropped.
func parseFEN(text string) (*position, error) {
	p := new(position)
	if err := p.setUp(strings.Fields(text)); err != nil {
		return nil, fmt.Errorf("invalid FEN %s: %w", excerpt(text), err)
	}
	return p, nil
}

// excerpt quotes text for a message, shortened if it is long.
func excerpt(text string) string {
	const limit = 100
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "..."
	}
	return strconv.Quote(text)
}

func (p *position) setUp(given []string) error {
	fields := [6]string{"", "", "-", "-", "0", "1"}
	if len(given) < 2 || len(given) > len(fields) {
		return fmt.Errorf("want 2 to 6 fields (board, side to move, castling, en passant, counters), found %d",
			len(given))
	}
	copy(fields[:], given)
	if err := p.setBoard(fields[0]); err != nil {
		return err
	}
	switch fields[1] {
	case "w":
	case "b":
		p.turn = black
	default:
		return fmt.Errorf("the side to move is %s, want w or b", excerpt(fields[1]))
	}
	if err := p.validate(); err != nil {
		return err
	}
	if err := p.setCastling(fields[2]); err != nil {
		return err
	}
	if err := p.setEnPassant(fields[3]); err != nil {
		return err
	}
	if err := p.setCounters(fields[4], fields[5]); err != nil {
		return err
	}
	p.key = p.computeKey()
	p.findChecksAndPins()
	p.verdict = p.judge()
	return nil
}

func (p *position) setBoard(field string) error {
	if ranks := strings.Count(field, "/") + 1; ranks != 8 {
		return fmt.Errorf("want 8 ranks, found %d", ranks)
	}
	rank := square(8)
	for row := range strings.SplitSeq(field, "/") {
		rank--
		var file square
		for _, c := range row {
			if '1' <= c && c <= '8' {
				file += square(c - '0')
				continue
			}
			k := kindOfLetter(byte(c) &^ lowerCase)
			if k == 0 || c > 'z' {
				return fmt.Errorf("%q is not a piece", c)
			}
			if file < 8 {
				p.put(letterSide(c), k, 8*rank+file)
			}
			file++
		}
		if file != 8 {
			return fmt.Errorf("rank %d has %d squares, want 8", rank+1, file)
		}
	}
	return nil
}

func letterSide(letter rune) side {
	if letter&lowerCase != 0 {
		return black
	}
	return white
}

// validate refuses boards on which the rules make no sense. It lets through
// composed positions with more promoted pieces than a game could produce.
func (p *position) validate() error {
	for us := range side(2) {
		switch kings, pawns, all := count(p.pieces(us, king)), count(p.pieces(us, pawn)), count(p.sides[us]); {
		case kings != 1:
			return fmt.Errorf("%s has %d kings, want 1", sideName(us), kings)
		case pawns > 8:
			return fmt.Errorf("%s has %d pawns, want at most 8", sideName(us), pawns)
		case all > 16:
			return fmt.Errorf("%s has %d pieces, want at most 16", sideName(us), all)
		}
	}
	if stranded := p.kinds[pawn] & backRanks; stranded != 0 {
		return fmt.Errorf("a pawn cannot stand on %s", squareName(first(stranded)))
	}
	if p.attackers(p.kingSquare(p.turn^1), p.occupied())&p.sides[p.turn] != 0 {
		return errors.New("the side that has just moved is in check")
	}
	return nil
}

func (p *position) setCastling(field string) error {
	if field == "-" {
		return nil
	}
	stale := false
	for _, c := range field {
		us := letterSide(c)
		k := p.kingSquare(us)
		rooks := p.pieces(us, rook) & homeRank(us) & rankOf(k)
		var claimed bitboard
		switch letter := c &^ lowerCase; {
		case letter == 'K':
			claimed = outermost(rooks, k, true)
		case letter == 'Q':
			claimed = outermost(rooks, k, false)
		case 'A' <= letter && letter <= 'H':
			claimed = rooks & fileOf(square(letter-'A'))
			p.chess960 = p.chess960 || claimed != 0
		default:
			return fmt.Errorf("%q is not a castling right", c)
		}
		if claimed == 0 {
			stale = true
		} else if p.castling&wing(k, first(claimed) > k) == 0 {
			p.castling |= claimed
		}
	}
	if stale && !p.chess960 {
		// A careless "KQkq" must not turn a king that has moved into Chess960.
		p.castling &= standardRights([2]square{p.kingSquare(white), p.kingSquare(black)})
	}
	p.chess960 = p.chess960 || p.needsChess960()
	return nil
}

// wing returns the squares of the king's rank on one side of it.
func wing(k square, kingside bool) bitboard {
	if kingside {
		return rankOf(k) &^ (bit(k)<<1 - 1)
	}
	return rankOf(k) & (bit(k) - 1)
}

// outermost returns the rook that X-FEN means by K or Q, if there is one.
func outermost(rooks bitboard, k square, kingside bool) bitboard {
	rooks &= wing(k, kingside)
	if kingside {
		return rooks & bit(last(rooks))
	}
	return rooks & -rooks
}

func (p *position) setEnPassant(field string) error {
	if field == "-" {
		return nil
	}
	target, ok := parseSquare(field[0], field[len(field)-1])
	if !ok || len(field) != 2 {
		return fmt.Errorf("the en passant field is %s, want a square or -", excerpt(field))
	}
	crossed := bit(target) | advance(p.turn, bit(target))
	if relative(p.turn, target)>>3 == 5 && crossed&p.occupied() == 0 &&
		p.pieces(p.turn^1, pawn)&bit(enPassantVictim(target)) != 0 && p.enPassantCaptors(target) != 0 {
		p.enPassant = uint8(target)
	}
	return nil
}

func (p *position) setCounters(clockField, numberField string) error {
	clock, err := strconv.Atoi(clockField)
	if err != nil || clock < 0 || clock >= maxCounter {
		return fmt.Errorf("the halfmove clock is %s, want a count", excerpt(clockField))
	}
	number, err := strconv.Atoi(numberField)
	if err != nil || number < 0 || number >= maxCounter {
		return fmt.Errorf("the move number is %s, want a count", excerpt(numberField))
	}
	// Many programs write move number 0.
	p.clock, p.firstPly = int32(clock), 2*max(number-1, 0)+int(p.turn)
	return nil
}
