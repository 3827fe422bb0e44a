package ordering

import (
	"fmt"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

var perils = [arrivals]string{"safe", "defended", "hanging", "outranked"}

// Label describes a bin in a few words. The input may be an ordering's or a pruning model's.
func Label(game *games.Game, in pruning.Input, bin int) string {
	like := func(name string, bin int, edges ...int) string {
		return pruning.Label(game, pruning.Input{Name: name, Edges: edges}, bin)
	}
	switch kinds, depths := len(game.Kinds), len(situationDepths)+1; {
	case len(in.Edges)+len(in.RealEdges)+len(in.Names) > 0: // Such an input words itself.
	case in.Name == "arrival" && bin < arrivals:
		return perils[bin]
	case in.Name == "mover" && bin == 0:
		return "pass"
	case in.Name == "mover" && bin >= kinds:
		return "drop " + strings.TrimPrefix(like("piece", bin-kinds), "none")
	case in.Name == "mover":
		return like("piece", bin)
	case in.Name == "ahead":
		return like("pattern", bin)
	case in.Name == "sketch":
		return sketchLabel(games.Sketch(bin))
	case in.Name == "situation":
		return "gap " + like("", bin/depths, situationGaps[:]...) +
			", depth " + like("", bin%depths, situationDepths[:]...)
	case strings.HasSuffix(in.Name, "_offset") && bin == offsets-1, in.Name == "origin" && bin == game.Squares():
		return "none"
	case strings.HasSuffix(in.Name, "_offset"):
		return fmt.Sprintf("%+d up, %d across", bin/(mostOffset+1)-mostOffset, bin%(mostOffset+1))
	case in.Name == "origin":
		return like("square", bin)
	}
	return pruning.Label(game, in, bin)
}

func sketchLabel(sketch games.Sketch) string {
	arrival, departure, check, threat := sketch.Parts()
	return perils[departure] + " to " + perils[arrival] + []string{"", ", check"}[check] +
		[]string{"", ", attack", ", threat", ", fork"}[threat]
}
