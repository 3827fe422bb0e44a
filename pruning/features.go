package pruning

import (
	"fmt"
	"strings"

	"github.com/sentei/sentei/games"
)

// slot is an input's place in a reading.
type slot uint8

const (
	// inNothing is always bin 0. It pads features of fewer than three inputs.
	inNothing slot = iota
	inDepth
	inBand
	inGap
	inNodeType
	inImproving
	inTableMove
	inTableBound
	inTableGap
	inPrevious
	inPreviousHistory
	inPhase
	inThreatened
	inIndex
	inBestGap
	inClass
	inHistory
	inRank
	inPiece
	inSquare
	inCaptured
	inPromotion
	inExchange
	inGapAfter
	inTactics
	inEnemyKing
	inOwnKing
	inReply
	inRecaptured
	inPattern // the first of patternCells slots

	slots = 64
)

// The pattern is the squares around a move's destination.
const (
	patternRanks = 5
	patternFiles = 3
	patternCells = patternRanks * patternFiles
)

// farthest is the distance from which squares count as equally far.
const farthest = 6

// declared is an input, and where reader puts it.
type declared struct {
	slot slot
	Input
}

func number(s slot, name string, stage Stage, edges ...int) declared {
	return declared{s, Input{Name: name, Stage: stage, Edges: edges}}
}

func category(s slot, name string, stage Stage, count int) declared {
	return declared{s, Input{Name: name, Stage: stage, Categories: count}}
}

// gapEdges bins a difference of scores, most finely just above zero.
var gapEdges = []int{-384, -192, -96, -48, -16, 16, 48, 80, 128, 176, 240, 320, 448, 640, 896, 1280}

// declaredInputs lists what a preset's models may read. The functions in
// reader.go say what each bin means. A meaning, once stored in a file, is fixed:
// a new meaning takes a new name. Edges may change, as every file has its own.
func declaredInputs(game *games.Game, preset string) []declared {
	kinds := len(game.Kinds)
	inputs := []declared{
		category(inDepth, DepthInput, PerNode, maxDepth+1),
		number(inGap, "gap", PerNode, gapEdges...),
		category(inNodeType, "node_type", PerNode, 3),
		number(inIndex, "index", PerStep, 3, 4, 5, 6, 7, 9, 11, 14, 18, 24, 32, 48, 72, 112),
		category(inClass, "class", PerMove, 4),
		category(inPiece, "piece", PerCandidate, kinds),
		category(inCaptured, "captured", PerCandidate, kinds),
		category(inPromotion, "promotion", PerCandidate, 2),
	}
	if preset == Paper {
		inputs = append(inputs, category(inRecaptured, "recaptured", PerCandidate, kinds))
		for cell := range patternCells {
			inputs = append(inputs, category(inPattern+slot(cell), patternName(cell), PerCandidate, 2*kinds))
		}
		return inputs
	}
	return append(inputs,
		number(inBand, "band", PerNode, 2, 3, 5),
		category(inImproving, "improving", PerNode, 2),
		category(inTableMove, "table_move", PerNode, 4),
		category(inTableBound, "table_bound", PerNode, 4),
		number(inTableGap, "table_gap", PerNode, -64, 0, 16, 64, 160, 384),
		category(inPrevious, "previous", PerNode, 4),
		number(inPreviousHistory, "previous_history", PerNode, -16384, -6144, -1024, 1024, 6144, 16384),
		category(inPhase, "phase", PerNode, games.Phases),
		category(inThreatened, "threatened", PerNode, 3),
		number(inBestGap, "best_gap", PerStep, 8, 24, 48, 96, 160, 256, 448, 768),
		number(inHistory, "history", PerMove, -24576, -16384, -10240, -6144, -3072, -1024, -256, 256, 1024, 3072, 6144, 12288, 20480),
		number(inRank, "rank", PerMove, -1152, -960, -832, -704, -640, -576, -512, -448, -384, -320, -256, -192, -64, 64, 2048),
		category(inSquare, "square", PerCandidate, game.Squares()),
		number(inExchange, "exchange", PerCandidate, -1000, -600, -400, -248, -148, -48, 0, 48, 248, 600),
		number(inGapAfter, "gap_after", PerCandidate, gapEdges...),
		category(inTactics, "tactics", PerCandidate, 8),
		category(inEnemyKing, "enemy_king", PerCandidate, farthest+1),
		category(inOwnKing, "own_king", PerCandidate, farthest+1),
		category(inReply, "reply", PerCandidate, farthest+1),
	)
}

func patternName(cell int) string { return fmt.Sprintf("pattern%02d", cell) }

// declaredFeatures lists the tables that a preset's models have by default.
// Recording, training and inference all follow from this list.
func declaredFeatures(preset string) []Feature {
	if preset == Paper {
		features := []Feature{
			cross("order", "index"),
			cross("depth", "depth"),
			cross("pv", "node_type"),
			cross("capture", "captured"),
			cross("recapture", "recaptured"),
			cross("drop", "class"),
			cross("promotion", "promotion"),
			cross("gap", "gap"),
		}
		for cell := range patternCells {
			features = append(features, cross(patternName(cell), "piece "+patternName(cell)))
		}
		return features
	}
	return []Feature{
		cross("gap", "depth gap"),
		cross("node", "node_type improving table_move"),
		cross("table", "band table_bound table_gap"),
		cross("previous", "band previous previous_history"),
		cross("phase", "band phase threatened"),

		cross("index", "depth index"),
		cross("history", "band class history"),
		cross("rank", "band rank"),

		cross("exchange", "class piece exchange"),
		cross("victim", "promotion piece captured"),
		cross("gain", "band gap_after"),
		cross("tactics", "band tactics exchange"),
		cross("defence", "previous own_king reply"),
	}
}

func cross(name, inputs string) Feature {
	return Feature{Name: name, Inputs: strings.Fields(inputs)}
}
