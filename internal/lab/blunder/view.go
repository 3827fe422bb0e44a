package blunder

import (
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
)

// losingDrop is the fall in win percentage at which the scout calls a move losing.
const losingDrop = 10

// view is a moment with all that is worked out from it, for the features to read.
type view struct {
	moment
	reading
	position games.Position
	moves    []games.Move
	// own and theirs are the board features of the mover and of the opponent.
	own, theirs counts
	// wins holds the win percentages of the moves at each look, best first.
	wins [looks][]float64
	// win is the mover's win percentage with best play.
	win float64
}

func newView(m moment, r reading) *view {
	v := &view{moment: m, reading: r, position: m.line.Final()}
	v.moves = legalMoves(v.position)
	var g graphs
	g.set(v.position.(board))
	both, side := g.count(), v.position.Side()
	v.own, v.theirs = both[side], both[side.Other()]
	for look := range looks {
		for _, scores := range r.Moves {
			v.wins[look] = append(v.wins[look], analysis.WinPercent(scores[look]))
		}
		slices.Sort(v.wins[look])
		slices.Reverse(v.wins[look])
	}
	// The best of many shallow scores flatters, and a pruned search overlooks.
	v.win = (v.wins[closely][0] + v.winAt(rootDepth)) / 2
	return v
}

// winAt returns the win percentage by a search of the position to that depth.
func (v *view) winAt(depth int) float64 { return analysis.WinPercent(v.Scores[depth-1]) }

// firstSight returns the mean win percentage of the five best moves after one reply.
func (v *view) firstSight() float64 { return stat.Mean(v.wins[reply][:min(5, len(v.moves))], nil) }

// drop returns what a move seems to lose at a look, in points of win percentage.
func (v *view) drop(move, look int) float64 {
	return v.wins[look][0] - analysis.WinPercent(v.Moves[move][look])
}

// countMoves counts the legal moves that pass a test.
func (v *view) countMoves(test func(move int) bool) (n float64) {
	for move := range v.Moves {
		n += oneIf(test(move))
	}
	return n
}

// losing counts the moves that lose so many points or more.
func (v *view) losing(points float64) float64 {
	return v.countMoves(func(move int) bool { return v.drop(move, closely) >= points })
}

// traps counts the losing moves that still seem sound at a look.
func (v *view) traps(look int) float64 {
	return v.countMoves(func(move int) bool {
		return v.drop(move, closely) >= losingDrop && v.drop(move, look) < losingDrop/2
	})
}

// gap returns how far the move of that rank, from 1, is behind the best.
func (v *view) gap(rank int) float64 {
	wins := v.wins[closely]
	return wins[0] - wins[min(rank, len(wins))-1]
}

// depthNeeded returns the least depth from which the search's choice is sound.
func (v *view) depthNeeded() float64 {
	for depth := rootDepth; depth > 0; depth-- {
		if move := slices.Index(v.moves, v.Best[depth-1]); move >= 0 && v.drop(move, closely) >= losingDrop/2 {
			return float64(depth + 1)
		}
	}
	return 1
}

// swing returns the range of the win percentage over the search's depths.
func (v *view) swing() float64 {
	return analysis.WinPercent(slices.Max(v.Scores[:])) - analysis.WinPercent(slices.Min(v.Scores[:]))
}

func (v *view) threat() float64 { return v.win - analysis.WinPercent(v.Passed) }

// gift returns what the opponent's last move gave away.
func (v *view) gift() float64 { return v.win - analysis.WinPercent(v.Earlier[0]) }

// slip returns what the mover's last move lost.
func (v *view) slip() float64 {
	return analysis.WinPercent(v.Earlier[1]) - analysis.WinPercent(v.Earlier[0])
}

// last returns the move so many plies ago, or NoMove.
func (v *view) last(plies int) games.Move {
	if moves := v.line.Moves; plies <= len(moves) {
		return moves[len(moves)-plies]
	}
	return games.NoMove
}

func (v *view) moveNumber() float64 {
	fen := v.position.String()
	n, _ := strconv.Atoi(fen[strings.LastIndexByte(fen, ' ')+1:])
	return float64(n)
}

// officers returns the worth in pawns of both sides' pieces other than pawns.
func (v *view) officers() (total float64) {
	for _, piece := range v.position.(board).Board() {
		total += [8]float64{knight: 3, bishop: 3, rook: 5, queen: 9}[piece.Kind()&7]
	}
	return total
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
