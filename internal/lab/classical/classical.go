// Package classical is the hand-written evaluation of Pires and Pedrini's report
// under plain alpha-beta. In pawns, and as White's count less Black's:
//
//	9 queens + 5 rooks + 3 (bishops + knights) + pawns
//	+ 0.01 moves + 0.05 attacked centre squares
//	+ 0.25 short castling + 0.15 long castling
//
// The report leaves three things open. Here moves are counted without regard to
// check, castling and en passant, the centre is the middle four squares, and
// castling counts while the right to it is held.
package classical

import (
	"fmt"
	"math/bits"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/plain"
	"github.com/sentei/sentei/search"
)

// Name is the preset's name.
const Name = "classical"

// The weights, in hundredths of a pawn.
const (
	moveWorth, centreWorth  = 1, 5
	shortCastle, longCastle = 25, 15
)

type step struct{ files, ranks int }

// chessman is a kind of piece. Its steps are as its owner sees the board.
type chessman struct {
	worth  games.Score
	steps  []step
	slides bool
	pawn   bool
}

func chessmen() map[string]chessman {
	straight, diagonal := []step{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}, []step{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	both := append(straight[:4:4], diagonal...)
	return map[string]chessman{
		"pawn":   {worth: 100, steps: diagonal[:2], pawn: true},
		"knight": {worth: 300, steps: []step{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}},
		"bishop": {worth: 300, steps: diagonal, slides: true},
		"rook":   {worth: 500, steps: straight, slides: true},
		"queen":  {worth: 900, steps: both, slides: true},
		"king":   {steps: both},
	}
}

// reach is where a piece on a square could go on an empty board.
type reach struct {
	attacks [][]games.Square
	// pushes are a pawn's steps forward.
	pushes []games.Square
}

type judge struct {
	plain.Numbers[games.Score]
	kinds []chessman
	// reaches is indexed by side, kind and square.
	reaches [2][][]reach
	// centre has a bit of its own for each centre square.
	centre []uint8
	// mayCastle is false once no right is left, which saves writing the position.
	mayCastle bool
}

// New returns the player, for a game that is played with chessmen.
func New(game *games.Game, options plain.Options) (search.Player, error) {
	j, err := newJudge(game)
	if err != nil {
		return nil, err
	}
	return plain.New[games.Score](game, j, options), nil
}

func newJudge(game *games.Game) (*judge, error) {
	if _, ok := game.Start().(games.Mailbox); !ok {
		return nil, fmt.Errorf("classical reads the board, which the positions of %s do not show", game.Name)
	}
	j, known := &judge{kinds: make([]chessman, len(game.Kinds)), centre: make([]uint8, game.Squares())}, chessmen()
	for kind := 1; kind < len(game.Kinds); kind++ {
		var ok bool
		if j.kinds[kind], ok = known[game.Kinds[kind].Name]; !ok {
			return nil, fmt.Errorf("classical knows only chessmen, and %s has a %s", game.Name, game.Kinds[kind].Name)
		}
	}
	for side := range games.Second + 1 {
		j.survey(game, side)
	}
	return j, nil
}

// survey fills in a side's reaches, and the centre.
func (j *judge) survey(game *games.Game, side games.Side) {
	squares := map[step]games.Square{}
	for square := range games.Square(game.Squares()) {
		file, rank := game.Locate(square, side)
		squares[step{file, rank}] = square
	}
	for i, at := range []step{{0, 0}, {0, 1}, {1, 0}, {1, 1}} {
		j.centre[squares[step{(game.Files - at.files) / 2, (game.Ranks - at.ranks) / 2}]] = 1 << i
	}
	ray := func(at, by step, most int) (ray []games.Square) {
		for range most {
			at = step{at.files + by.files, at.ranks + by.ranks}
			if square, ok := squares[at]; ok {
				ray = append(ray, square)
			}
		}
		return ray
	}
	for _, man := range j.kinds {
		reaches, length := make([]reach, game.Squares()), 1
		if man.slides {
			length = max(game.Files, game.Ranks)
		}
		for at, square := range squares {
			for _, by := range man.steps {
				reaches[square].attacks = append(reaches[square].attacks, ray(at, by, length))
			}
			if man.pawn && at.ranks == 1 {
				reaches[square].pushes = ray(at, step{0, 1}, 2)
			} else if man.pawn {
				reaches[square].pushes = ray(at, step{0, 1}, 1)
			}
		}
		j.reaches[side] = append(j.reaches[side], reaches)
	}
}

func (j *judge) Enter(p games.Position) { j.mayCastle = plain.Rights(p) != "" }

func (*judge) Draw() games.Score { return 0 }

func (*judge) Score(score games.Score) (games.Score, bool) { return score, true }

func (j *judge) Leaf(p games.Position) games.Score {
	var scores [2]games.Score
	var centres [2]uint8
	board := p.(games.Mailbox).Board()
	for square, piece := range board {
		if piece != 0 {
			moves, centre := j.activity(board, piece, square)
			scores[piece.Side()] += j.kinds[piece.Kind()].worth + moveWorth*moves
			centres[piece.Side()] |= centre
		}
	}
	score := scores[games.First] - scores[games.Second]
	score += centreWorth * (bits.OnesCount8(centres[games.First]) - bits.OnesCount8(centres[games.Second]))
	if j.mayCastle {
		score += castling(plain.Rights(p))
	}
	return score
}

// activity returns a piece's number of moves, and the centre squares that it attacks.
func (j *judge) activity(board []games.Piece, piece games.Piece, square int) (moves int, centre uint8) {
	r, pawn := &j.reaches[piece.Side()][piece.Kind()][square], j.kinds[piece.Kind()].pawn
	for _, ray := range r.attacks {
		for _, to := range ray {
			centre |= j.centre[to]
			if board[to] != 0 {
				if board[to].Side() != piece.Side() {
					moves++
				}
				break
			}
			if !pawn {
				moves++
			}
		}
	}
	for _, to := range r.pushes {
		if board[to] != 0 {
			break
		}
		moves++
	}
	return moves, centre
}

func castling(rights string) (score games.Score) {
	for _, right := range rights {
		switch right {
		case 'K':
			score += shortCastle
		case 'Q':
			score += longCastle
		case 'k':
			score -= shortCastle
		case 'q':
			score -= longCastle
		}
	}
	return score
}
