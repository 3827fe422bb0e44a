package pruning

import (
	"fmt"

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
	// A new input's slot goes above this line.

	// inPattern is the first of the paper's patternCells slots. The paper's model takes no
	// extension, so an extension's inputs start there too.
	inPattern
	inCustom = inPattern
	slots    = 64
)

// maxCustom is the most inputs that an extension may have.
const maxCustom = 20

// This compiles only while the slots suffice.
const _ = slots - inCustom - maxCustom

// The pattern is the squares around a move's destination.
const (
	patternRanks = 5
	patternFiles = 3
	patternCells = patternRanks * patternFiles
)

// farthest is the distance from which squares count as equally far.
const farthest = 6

// Questions is a set of calls to the game. They are what makes an input costly.
type Questions uint8

// The calls, after the methods of games.Inspector, games.Estimator and games.Sketcher.
const (
	AskSurvey Questions = 1 << iota
	AskInspect
	AskGain
	AskSketch
)

// declared is an input, and where reader puts it.
type declared struct {
	slot slot
	Input
	asks Questions
	// words names the categories, if no game changes them.
	words []string
	// read is set for an extension's input.
	read func(*Node, Candidate) int
}

func number(s slot, name string, stage Stage, edges ...int) declared {
	return declared{slot: s, Input: Input{Name: name, Stage: stage, Edges: edges}}
}

func category(s slot, name string, stage Stage, count int) declared {
	return declared{slot: s, Input: Input{Name: name, Stage: stage, Categories: count}}
}

func oneOf(s slot, name string, stage Stage, words ...string) declared {
	return declared{slot: s, Input: Input{Name: name, Stage: stage, Categories: len(words)}, words: words}
}

func (d declared) asking(questions Questions) declared {
	d.asks = questions
	return d
}

// findDeclared returns the built-in input of that name, or the zero value.
func findDeclared(name string) declared {
	for _, d := range declaredInputs(&games.Game{}, LearnedKind, nil) {
		if d.Name == name {
			return d
		}
	}
	return declared{}
}

// QuestionsOf returns what the game must be asked to read an input.
func QuestionsOf(input string) Questions { return findDeclared(input).asks }

// gapEdges bins a difference of scores, most finely just above zero.
var gapEdges = []int{-384, -192, -96, -48, -16, 16, 48, 80, 128, 176, 240, 320, 448, 640, 896, 1280}

// declaredInputs lists what a kind of model may read. The functions in
// reader.go say what each bin means. A meaning, once stored in a file, is fixed:
// a new meaning takes a new name. Edges may change, as every file has its own.
func declaredInputs(game *games.Game, kind Kind, custom []CustomInput) []declared {
	kinds := len(game.Kinds)
	inputs := []declared{
		category(inDepth, DepthInput, PerNode, maxDepth+1),
		number(inGap, "gap", PerNode, gapEdges...),
		oneOf(inNodeType, "node_type", PerNode, "all", "cut", "PV"),
		number(inIndex, "index", PerStep, 3, 4, 5, 6, 7, 9, 11, 14, 18, 24, 32, 48, 72, 112),
		oneOf(inClass, "class", PerMove, "killer", "quiet", "drop", "noisy"),
		category(inPiece, "piece", PerCandidate, kinds),
		category(inCaptured, "captured", PerCandidate, kinds),
		oneOf(inPromotion, "promotion", PerCandidate, "no", "yes"),
	}
	if kind == PaperKind {
		inputs = append(inputs, category(inRecaptured, "recaptured", PerCandidate, kinds))
		for cell := range patternCells {
			inputs = append(inputs, category(inPattern+slot(cell), patternName(cell), PerCandidate, 2*kinds))
		}
		return inputs
	}
	inputs = append(inputs,
		number(inBand, "band", PerNode, 2, 3, 5),
		oneOf(inImproving, "improving", PerNode, "no", "yes"),
		oneOf(inTableMove, "table_move", PerNode, "none", "quiet", "drop", "noisy"),
		oneOf(inTableBound, "table_bound", PerNode, "none", "upper", "lower", "exact"),
		number(inTableGap, "table_gap", PerNode, -64, 0, 16, 64, 160, 384),
		oneOf(inPrevious, "previous", PerNode, "null", "quiet", "drop", "noisy"),
		number(inPreviousHistory, "previous_history", PerNode, -16384, -6144, -1024, 1024, 6144, 16384),
		category(inPhase, "phase", PerNode, games.Phases).asking(AskSurvey),
		oneOf(inThreatened, "threatened", PerNode, "0", "1", "2+").asking(AskSurvey),
		number(inBestGap, "best_gap", PerStep, 8, 24, 48, 96, 160, 256, 448, 768),
		number(inHistory, "history", PerMove,
			-24576, -16384, -10240, -6144, -3072, -1024, -256, 256, 1024, 3072, 6144, 12288, 20480),
		number(inRank, "rank", PerMove,
			-1152, -960, -832, -704, -640, -576, -512, -448, -384, -320, -256, -192, -64, 64, 2048),
		category(inSquare, "square", PerCandidate, game.Squares()),
		number(inExchange, "exchange", PerCandidate,
			-1000, -600, -400, -248, -148, -48, 0, 48, 248, 600).asking(AskInspect),
		number(inGapAfter, "gap_after", PerCandidate, gapEdges...).asking(AskGain),
		oneOf(inTactics, "tactics", PerCandidate, "none", "check", "threat", "check, threat",
			"escape", "check, escape", "threat, escape", "all three").asking(AskInspect|AskSurvey),
		category(inEnemyKing, "enemy_king", PerCandidate, farthest+1).asking(AskSurvey),
		category(inOwnKing, "own_king", PerCandidate, farthest+1).asking(AskSurvey),
		category(inReply, "reply", PerCandidate, farthest+1),
	)
	for i, in := range custom {
		inputs = append(inputs, declared{slot: inCustom + slot(i), Input: in.Input, read: in.Read})
	}
	return inputs
}

func patternName(cell int) string { return fmt.Sprintf("pattern%02d", cell) }

// declaredFeatures lists the tables that a kind of model has by default.
// Recording, training and inference all follow from this list.
func declaredFeatures(kind Kind, custom []CustomInput) []Feature {
	if kind == PaperKind {
		features := []Feature{
			Cross("order", "index"),
			Cross("depth", "depth"),
			Cross("pv", "node_type"),
			Cross("capture", "captured"),
			Cross("recapture", "recaptured"),
			Cross("drop", "class"),
			Cross("promotion", "promotion"),
			Cross("gap", "gap"),
		}
		for cell := range patternCells {
			features = append(features, Cross(patternName(cell), "piece", patternName(cell)))
		}
		return features
	}
	features := []Feature{
		Cross("gap", "depth", "gap"),
		Cross("node", "node_type", "improving", "table_move"),
		Cross("table", "band", "table_bound", "table_gap"),
		Cross("previous", "band", "previous", "previous_history"),
		Cross("phase", "band", "phase", "threatened"),

		Cross("index", "depth", "index"),
		Cross("history", "band", "class", "history"),
		Cross("rank", "band", "rank"),

		Cross("exchange", "class", "piece", "exchange"),
		Cross("victim", "promotion", "piece", "captured"),
		Cross("gain", "band", "gap_after"),
		Cross("tactics", "band", "tactics", "exchange"),
		Cross("defence", "previous", "own_king", "reply"),
	}
	for _, in := range custom {
		features = append(features, Cross(in.Name, in.Name))
	}
	return features
}
