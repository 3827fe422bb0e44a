package pruning

// question is a set of calls to the game. They are what makes an input costly.
type question uint8

const (
	askSurvey question = 1 << iota
	askInspect
	askGain
	askSketch
)

// questionNames is in the order of the bits.
var questionNames = [...]string{"survey", "inspect", "gain", "sketch"}

// questionsOf returns what must be asked to read an input.
func questionsOf(preset, input string) question {
	if preset == Paper {
		return 0
	}
	switch input {
	case "phase", "threatened", "enemy_king", "own_king", "enemy_king_offset", "own_king_offset":
		return askSurvey
	case "exchange":
		return askInspect
	case "tactics":
		return askInspect | askSurvey
	case "gap_after":
		return askGain
	case "sketch", "arrival":
		return askSketch
	}
	return 0
}
