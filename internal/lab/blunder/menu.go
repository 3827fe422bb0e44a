package blunder

import (
	"math"
	"slices"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
)

const (
	// moveInputs is the length of a legal move's description. All but the first
	// ownInputs need the labelling engine's scores.
	ownInputs, moveInputs = 48, 60
	// inputUnit is what 1 becomes in a description, which is kept in bytes.
	inputUnit = 32
)

// menu describes the legal moves to the choice model.
type menu struct {
	inputs [][moveInputs]int8
	// drops holds what the scout thinks that each move loses.
	drops []float32
	// informed lets the model see the labelling engine's scores.
	informed bool
}

// squash brings points of win percentage near the range of ±1, and spreads the small ones.
func squash(points float64) float64 { return math.Asinh(points/4) / 2 }

func (v *view) menu() menu {
	b, inCheck := v.position.(board), v.position.Status().InCheck
	var threatened games.SquareSet
	if !inCheck {
		threatened = b.Survey().Threatened
	}
	lead := (v.win - 50) / 25
	shared := []float64{
		lead, math.Abs(lead) - 1, (max(LeastBand, min(v.rating, LeastBand+Bands*BandWidth)) - 1550) / 300,
		v.officers()/30 - 1, math.Log(min(v.moveNumber(), 100)+1) - 3, oneIf(inCheck),
		squash(v.threat()), squash(v.gift()), squash(v.slip()), squash(v.swing()), squash(v.gap(2)), squash(v.gap(5)),
		2*v.losing(losingDrop)/float64(len(v.moves)) - 1, float64(v.own[attackedPieces]+v.theirs[attackedPieces])/6 - 1,
		squash(v.winAt(rootDepth) - v.wins[closely][0]),
	}
	m := menu{inputs: make([][moveInputs]int8, len(v.moves)), drops: make([]float32, len(v.moves))}
	engine := v.engineWin(0)
	told := []float64{
		1, (engine - 50) / 25, math.Abs(engine-50)/25 - 1, max(0, 20-engine) / 5, squash(engine - v.win),
		squash(engine - v.wins[reply][0]),
		squash(engine - v.engineWin(1)), squash(v.engineWin(2) - v.engineWin(1)),
		squash(v.engineWin(2) - v.engineWin(3)),
		squash(v.unrest(recentPlies)), squash(v.unrest(len(v.evals))),
	}
	var inputs []float64
	for i, move := range v.moves {
		inputs = v.appendScores(append(inputs[:0], shared...), i)
		inputs = v.appendShape(inputs, move, b.Inspect(move), threatened.Has(move.From()))
		inputs = append(append(inputs, told...), squash(engine-analysis.WinPercent(v.Moves[i][closely])))
		for j, value := range [moveInputs]float64(inputs) {
			if !math.IsNaN(value) {
				m.inputs[i][j] = int8(max(math.MinInt8, min(math.Round(inputUnit*value), math.MaxInt8)))
			}
		}
		m.drops[i] = float32(v.drop(i, closely))
	}
	return m
}

// appendScores adds what the search makes of the move of that index.
func (v *view) appendScores(inputs []float64, i int) []float64 {
	for look := range looks {
		inputs = append(inputs, squash(v.drop(i, look)))
	}
	scores := v.Moves[i]
	rank := slices.Index(v.wins[closely], analysis.WinPercent(scores[closely]))
	behind := float64(v.Scores[rootDepth-1]) - float64(scores[closely])
	return append(inputs,
		math.Log(float64(rank+1))-2, math.Asinh(behind/50)/2, math.Asinh(float64(scores[glance]-v.Static)/30)/2,
		oneIf(v.moves[i] == v.Best[rootDepth-1]), oneIf(v.moves[i] == v.Best[0]),
		oneIf(scores[closely] == scores[followUp]))
}

// appendShape adds what a person sees of a move without calculating.
func (v *view) appendShape(inputs []float64, m games.Move, traits games.Traits, flees bool) []float64 {
	for kind := pawn; kind <= king; kind++ {
		inputs = append(inputs, oneIf(m.Piece() == kind))
	}
	place := func(s games.Square) (file, rank float64) {
		return float64(s % 8), float64(s/8 ^ 7*games.Square(v.position.Side()))
	}
	fromFile, fromRank := place(m.From())
	file, rank := place(m.To())
	theirs, own := v.last(1), v.last(2)
	lastFile, lastRank := place(theirs.To())
	return append(inputs,
		oneIf(m.Captured() != 0), float64(m.Captured())/3,
		oneIf(m.Promoted() == queen)-oneIf(m.Promoted() != 0 && m.Promoted() != queen),
		oneIf(traits.Check), oneIf(traits.Threat), oneIf(flees), math.Asinh(float64(traits.Exchange)/100)/2,
		oneIf(theirs != games.NoMove && m.To() == theirs.To()), oneIf(theirs.Captured() != 0),
		oneIf(own != games.NoMove && m.From() == own.To()),
		oneIf(m.Piece() == king && math.Abs(file-fromFile) > 1), (rank-fromRank)/2, (rank-3.5)/2, oneIf(fromRank == 0),
		math.Abs(file-3.5)/2-1,
		max(math.Abs(file-lastFile), math.Abs(rank-lastRank))/3-1,
		max(math.Abs(fromFile-lastFile), math.Abs(fromRank-lastRank))/3-1)
}
