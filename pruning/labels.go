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
	"threatened":  {"0", "1", "2+"},
	"tactics":     {"none", "check", "threat", "check, threat", "escape", "check, escape", "threat, escape", "all three"},
}

// Label describes one of the input's bins in a few words, such as "48 to 79".
func (in Input) Label(game *games.Game, bin int) string {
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
	case in.Name == "square":
		return fmt.Sprintf("file %d, rank %d", bin%game.Files+1, bin/game.Files+1)
	case bin == farthest && (in.Name == "enemy_king" || in.Name == "own_king" || in.Name == "reply"):
		return fmt.Sprint(farthest, "+")
	case !strings.HasPrefix(in.Name, "pattern"):
		return strconv.Itoa(bin)
	case bin == kinds:
		return "off the board"
	case bin > kinds:
		return "enemy " + kindLabel(game, bin-kinds, "")
	}
	return kindLabel(game, bin, "empty")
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
