package report

import (
	"strings"

	"github.com/sentei/sentei/pruning"
)

// inputMeanings explains the inputs whose names and bins do not.
var inputMeanings = map[string]string{
	"depth":            "remaining depth",
	"band":             "remaining depth",
	"gap":              "alpha minus the evaluation",
	"gap_after":        "alpha minus the evaluation after the move's gain",
	"best_gap":         "alpha minus the best score so far",
	"table_gap":        "alpha minus the table's score",
	"table_move":       "the class of the table's move",
	"index":            "the move's place in the order",
	"previous":         "the class of the opponent's last move",
	"previous_history": "that move's history score",
	"history":          "the move's history score",
	"threatened":       "own pieces under threat",
	"exchange":         "what the exchange on the move's square wins",
	"tactics":          "whether the move checks, threatens or escapes a threat",
	"enemy_king":       "the distance to the enemy king",
	"own_king":         "the distance to the mover's king",
	"reply":            "the distance to the last move",
	"rank":             "the ordering's logit for the move, in 128ths",
	"mover":            "the piece that moves or is dropped",
	"sketch":           "the piece's peril before and after the move, and what it then attacks",
	"arrival":          "the piece's peril on its destination",
	"ahead":            "what stands in front of the destination",
	"reply_offset":     "the destination, seen from that of the opponent's last move",
	"recaptured":       "the piece taken back",
	squareInput:        "the move's destination, with the mover playing up the board",
}

// glossary returns a sentence, after a space, for each input that needs one.
func glossary(inputs []pruning.Input) (text string) {
	for _, input := range inputs {
		meaning := inputMeanings[input.Name]
		if strings.HasPrefix(input.Name, "pattern") {
			meaning = "what stands on one of the 5 by 3 squares around the destination"
		}
		if meaning != "" {
			text += " “" + visible(input.Name) + "” is " + meaning + "."
		}
	}
	return text
}
