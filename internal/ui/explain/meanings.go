package explain

import "strings"

var meanings = map[string]string{
	"depth":            "remaining depth",
	"band":             "remaining depth",
	"gap":              "alpha minus the evaluation",
	"gap_after":        "alpha minus the evaluation after the move's gain",
	"best_gap":         "alpha minus the best score so far",
	"node_type":        "the expected type of node",
	"improving":        "whether the evaluation is above that of two plies ago",
	"table_move":       "the kind of the hash move",
	"table_bound":      "the bound of the hash entry",
	"table_gap":        "alpha minus the hash entry's score",
	"phase":            "the phase, from 0 in the opening to 7 in the ending",
	"index":            "the move's place in the order",
	"class":            "the kind of move (noisy ones capture or promote)",
	"previous":         "the kind of the opponent's last move",
	"previous_history": "that move's history score",
	"history":          "the move's history score",
	"threatened":       "own pieces that a cheaper one attacks",
	"piece":            "the piece that moves",
	"captured":         "the piece taken",
	"promotion":        "whether the move promotes",
	"exchange":         "what the exchange on the move's square wins",
	"tactics":          "whether the move checks, threatens or escapes a threat",
	"enemy_king":       "the distance to the enemy king",
	"own_king":         "the distance to the mover's king",
	"reply":            "the distance to the last move",
	"rank":             "the ordering's logit for the move, in 128ths (the highest if it has none)",
	"mover":            "the piece that moves or is dropped",
	"sketch":           "the piece's peril before and after the move, and what it then attacks",
	"arrival":          "the piece's peril on its destination",
	"ahead":            "what stands in front of the destination",
	"reply_offset":     "the destination, seen from that of the opponent's last move",
	"recaptured":       "the piece taken back",
	"square":           "the move's destination, with the mover playing up the board",
}

// Meaning says what one of Sentei's own inputs is, or returns "".
func Meaning(input string) string {
	if strings.HasPrefix(input, "pattern") {
		return "what stands on one of the 5 by 3 squares around the destination"
	}
	return meanings[input]
}
