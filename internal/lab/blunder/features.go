package blunder

import (
	"fmt"
	"math"
	"slices"

	"github.com/sentei/sentei/bench/analysis"
)

// Group says where a feature comes from.
type Group string

// The groups. The first two are the thesis's.
const (
	Board    Group = "board"
	Metadata Group = "metadata"
	Search   Group = "search"
)

const points = " points"

// feature is one input of the learners. An unknown value is NaN.
type feature struct {
	name  string
	group Group
	// unit follows the value when people read it.
	unit string
	// engine marks a feature that needs the scores of the engine that makes the labels.
	engine bool
	// fickle features stay out of a saved model: they follow the details of the
	// search, or the hour of the day.
	fickle bool
	// read is nil for a feature that the choice model gives.
	read func(*view) float64
}

// features lists them all. Those of the choice model come last.
func features() []feature {
	return slices.Concat(boardFeatures(), metadataFeatures(), searchFeatures(), engineFeatures(), choiceFeatures())
}

func graphNames() [graphFeatures]string {
	return [...]string{
		attackedPawns: "attacks on pawns", attackedPieces: "attacks on pieces", bishopMobility: "bishop mobility",
		pawnsInPlay: "pawns in play", centralInfluence: "central influence", knightActivity: "knight activity",
		kingDefenders: "king defenders", overloadedPieces: "overloaded pieces", pawnActivity: "pawn activity",
		pawnMobility: "pawn mobility", pieceActivity: "piece activity", pieceMobility: "piece mobility",
		undefendedPieces: "undefended pieces", queenActivity: "queen activity", queenMobility: "queen mobility",
		rookMobility: "rook mobility", undevelopedPieces: "undeveloped pieces",
	}
}

func boardFeatures() (list []feature) {
	for i, name := range graphNames() {
		list = append(list, feature{name: name, group: Board, read: func(v *view) float64 { return float64(v.own[i]) }})
		if i != pawnsInPlay {
			list = append(list, feature{name: name + " (opponent)", group: Board, read: func(v *view) float64 {
				return float64(v.theirs[i])
			}})
		}
	}
	return list
}

func metadataFeatures() []feature {
	list := []feature{
		{name: "five best moves at first sight", unit: "%", read: (*view).firstSight},
		{name: "clock", unit: " s", read: func(v *view) float64 { return v.clock }},
		{name: "share of the clock left", unit: "%", read: func(v *view) float64 {
			return 100 * v.clock / max(v.initial, 1)
		}},
		{name: "hour of the day", fickle: true, read: func(v *view) float64 { return v.timeOfDay / 3600 }},
		{name: "opponent's rating", read: func(v *view) float64 { return v.opponent }},
		// Nodes stand for the thesis's seconds, which would not repeat.
		{name: "nodes to a fixed depth", fickle: true, read: func(v *view) float64 { return float64(v.Nodes) }},
	}
	for back := range 5 {
		name := "evaluation"
		if back > 0 {
			name = fmt.Sprintf("evaluation -%d", back)
		}
		list = append(list, feature{name: name, unit: " cp", engine: true, read: func(v *view) float64 {
			return v.eval(back)
		}})
	}
	// The learners need far more games to find these differences of the thesis's features themselves.
	for back, move := range []string{"opponent's last", "mover's last", "opponent's earlier", "mover's earlier"} {
		list = append(list, feature{
			name: "lost by the " + move + " move, by the engine", unit: points, engine: true,
			read: func(v *view) float64 { return float64(1-back%2*2) * (v.engineWin(back) - v.engineWin(back+1)) },
		})
	}
	return inGroup(Metadata, append(list,
		feature{name: "engine's lead over first sight", unit: points, engine: true, read: func(v *view) float64 {
			return v.engineWin(0) - v.firstSight()
		}},
		feature{name: "rating", read: func(v *view) float64 { return v.rating }},
		feature{name: "move number", read: (*view).moveNumber}))
}

func searchFeatures() []feature {
	share := func(drop float64) func(*view) float64 {
		return func(v *view) float64 { return 100 * v.losing(drop) / float64(len(v.moves)) }
	}
	return inGroup(Search, []feature{
		{name: "chance of winning", unit: "%", read: func(v *view) float64 { return v.win }},
		{name: "legal moves", read: func(v *view) float64 { return float64(len(v.moves)) }},
		{name: "moves that hold", read: func(v *view) float64 { return float64(len(v.moves)) - v.losing(losingDrop) }},
		{name: "moves that slip", unit: "%", read: share(losingDrop / 2)},
		{name: "moves that lose", unit: "%", read: share(losingDrop)},
		{name: "moves that lose heavily", unit: "%", read: share(2 * losingDrop)},
		{name: "losing moves that look good at a glance", read: func(v *view) float64 { return v.traps(glance) }},
		{name: "losing moves that survive one reply", read: func(v *view) float64 { return v.traps(reply) }},
		{name: "losing moves that survive three plies", read: func(v *view) float64 { return v.traps(followUp) }},
		{name: "depth needed for a sound move", read: (*view).depthNeeded},
		{name: "lead over the second move", unit: points, read: func(v *view) float64 { return v.gap(2) }},
		{name: "lead over the fifth move", unit: points, read: func(v *view) float64 { return v.gap(5) }},
		{name: "swing of the score with depth", unit: points, read: (*view).swing},
		{name: "gain that only depth shows", unit: points, read: func(v *view) float64 {
			return v.win - v.wins[reply][0]
		}},
		{name: "gain over the board as it stands", unit: points, read: func(v *view) float64 {
			return v.win - analysis.WinPercent(v.Static)
		}},
		{name: "size of the opponent's threat", unit: points, read: (*view).threat},
		{name: "lost by the opponent's last move", unit: points, read: (*view).gift},
		{name: "lost by the mover's last move", unit: points, read: (*view).slip},
		{name: "pieces on the board, in pawns", read: (*view).officers},
	})
}

// engineFeatures set the labelling engine's scores up to this position beside the scout's.
func engineFeatures() []feature {
	return inGroup(Search, []feature{
		{name: "gain that only the engine sees", unit: points, engine: true, read: func(v *view) float64 {
			return v.engineWin(0) - v.win
		}},
		{name: "unrest of the engine's score", unit: points, engine: true, read: func(v *view) float64 {
			return v.unrest(recentPlies)
		}},
		{name: "unrest over the game", unit: points, engine: true, read: func(v *view) float64 {
			return v.unrest(len(v.evals))
		}},
	})
}

// recentPlies is how far back the recent past goes.
const recentPlies = 6

func inGroup(group Group, list []feature) []feature {
	for i := range list {
		list[i].group = group
	}
	return list
}

// row reads the features, and leaves room for those of the choice model.
func (v *view) row(list []feature) []float32 {
	row := make([]float32, len(list))
	for i, f := range list {
		if f.read != nil {
			row[i] = float32(f.read(v))
		}
	}
	return row
}

// text writes a value as people read it.
func (f feature) text(value float32) string {
	return fmt.Sprintf("%d%s", int64(math.Round(float64(value))), f.unit)
}

func missing(value float32) bool { return math.IsNaN(float64(value)) }
