package chess

import "github.com/sentei/sentei/games"

type (
	side = games.Side
	kind = games.Kind
	move = games.Move
)

const (
	white = games.First
	black = games.Second
)

const (
	pawn kind = iota + 1
	knight
	bishop
	rook
	queen
	king
)

// kindLetters is indexed by kind.
const kindLetters = "?PNBRQK"

// lowerCase is the bit that tells an ASCII letter's two cases apart.
const lowerCase = 'a' - 'A'

// The tags of the moves that need more than lifting and placing one piece. A
// castling move runs from the king's square to the king's destination, which in
// Chess960 may be the same square.
const (
	doubleStepTag = iota + 1
	enPassantTag
	castlingTag
)

// worth holds the textbook values by which exchanges are judged.
var worth = [8]games.Score{pawn: 100, knight: 300, bishop: 300, rook: 500, queen: 900}

// phaseWeight says how much of the middlegame each piece stands for.
var phaseWeight = [8]int{knight: 1, bishop: 1, rook: 2, queen: 4}

// fullPhase is the sum of phaseWeight in the initial position.
const fullPhase = 24

func newMove(from, to square, piece, captured, promoted kind) move {
	return games.NewMove(games.Square(from), games.Square(to), piece, captured, promoted)
}

func origin(m move) square      { return square(m / originUnit & 63) }
func destination(m move) square { return square(m & 63) }

// landing returns the kind that stands on the destination after the move.
// Whatever a pawn becomes has a higher number than the pawn.
func landing(m move) kind { return kind(max(m/pieceUnit&7, m/promotedUnit&7)) & 7 }

// enPassantVictim returns the square of the pawn taken by a capture on target.
// It also maps a double step's destination to the square that it skipped.
func enPassantVictim(target square) square { return target ^ 8 }

// victimSquare returns where the piece that a move captures stands.
func victimSquare(m move) square {
	if m.Tag() == enPassantTag {
		return enPassantVictim(destination(m))
	}
	return destination(m)
}

func kindOfLetter(letter byte) kind {
	switch letter {
	case 'P':
		return pawn
	case 'N':
		return knight
	case 'B':
		return bishop
	case 'R':
		return rook
	case 'Q':
		return queen
	case 'K':
		return king
	}
	return 0
}

func sideName(s side) string { return [2]string{"White", "Black"}[s&1] }
