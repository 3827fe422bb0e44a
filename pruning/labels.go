package pruning

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
)

// categoryLabels names the bins of the inputs whose meaning no game changes.
var categoryLabels = map[string][]string{
	"node_type":   {"all", "cut", "PV"},
	"class":       {"killer", "quiet", "drop", "noisy"},
	"table_move":  {"none", "quiet", "drop", "noisy"},
	"previous":    {"null", "quiet", "drop", "noisy"},
	"table_bound": {"none", "upper", "lower", "exact"},
	"improving":   {"no", "yes"},
	"promotion":   {"no", "yes"},
	"arrival":     {"safe", "defended", "hanging", "outranked"},
	"threatened":  {"0", "1", "2+"},
	"tactics":     {"none", "check", "threat", "check, threat", "escape", "check, escape", "threat, escape", "all three"},
}

// Label describes one of an input's bins in a few words, such as "48 to 79".
func Label(game *games.Game, in Input, bin int) string {
	kinds := len(game.Kinds)
	switch labels := categoryLabels[in.Name]; {
	case len(in.Edges) > 0:
		return rangeLabel(in.Edges, bin)
	case len(in.RealEdges) > 0:
		return realRangeLabel(in.RealEdges, bin)
	case bin < len(in.Names):
		return in.Names[bin]
	case bin < len(labels):
		return labels[bin]
	case in.Name == "piece" || in.Name == "captured" || in.Name == "recaptured":
		return kindLabel(game, bin, "none")
	case in.Name == "mover" && bin >= kinds:
		return "drop " + kindLabel(game, bin-kinds, "")
	case in.Name == "mover":
		return kindLabel(game, bin, "pass")
	case in.Name == "sketch":
		return sketchLabel(games.Sketch(bin))
	case in.Name == "situation":
		depths := len(situationDepths) + 1
		return "gap " + rangeLabel(situationGaps[:], bin/depths) + ", depth " + rangeLabel(situationDepths[:], bin%depths)
	case strings.HasSuffix(in.Name, "_offset") && bin == offsets-1, in.Name == "origin" && bin == game.Squares():
		return "none"
	case strings.HasSuffix(in.Name, "_offset"):
		return fmt.Sprintf("%+d up, %d across", bin/(mostOffset+1)-mostOffset, bin%(mostOffset+1))
	case in.Name == "square" || in.Name == "origin":
		return fmt.Sprintf("file %d, rank %d", bin%game.Files+1, bin/game.Files+1)
	case bin == farthest && (in.Name == "enemy_king" || in.Name == "own_king" || in.Name == "reply"):
		return fmt.Sprint(farthest, "+")
	case !strings.HasPrefix(in.Name, "pattern") && in.Name != "ahead":
		return strconv.Itoa(bin)
	case bin == kinds:
		return "off the board"
	case bin > kinds:
		return "enemy " + kindLabel(game, bin-kinds, "")
	}
	return kindLabel(game, bin, "empty")
}

func sketchLabel(sketch games.Sketch) string {
	arrival, departure, check, threat := sketch.Parts()
	perils := categoryLabels["arrival"]
	return perils[departure] + " to " + perils[arrival] + []string{"", ", check"}[check] +
		[]string{"", ", attack", ", threat", ", fork"}[threat]
}

func kindLabel(game *games.Game, kind int, otherwise string) string {
	if kind < 1 || kind >= len(game.Kinds) {
		return otherwise
	}
	return game.Kinds[kind].Name
}

func rangeLabel(edges []int, bin int) string {
	switch {
	case bin == 0:
		return fmt.Sprint("under ", edges[0])
	case bin >= len(edges):
		return fmt.Sprint(edges[len(edges)-1], "+")
	case edges[bin-1] == edges[bin]-1:
		return strconv.Itoa(edges[bin-1])
	}
	return fmt.Sprint(edges[bin-1], " to ", edges[bin]-1)
}

func realRangeLabel(edges []float64, bin int) string {
	switch {
	case bin == 0:
		return fmt.Sprintf("under %.4g", edges[0])
	case bin >= len(edges):
		return fmt.Sprintf("%.4g+", edges[len(edges)-1])
	}
	return fmt.Sprintf("%.4g to %.4g", edges[bin-1], edges[bin])
}

// Reading says in words which entry of a table some inputs' bins select.
func Reading(game *games.Game, inputs []Input, bins []uint8) string {
	readings := make([]string, len(inputs))
	for i, input := range inputs {
		readings[i] = strings.ReplaceAll(input.Name, "_", " ") + ": " + Label(game, input, int(bins[i]))
	}
	return strings.Join(readings, " · ")
}
