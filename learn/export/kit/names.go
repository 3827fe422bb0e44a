package kit

import (
	"fmt"
	"strings"

	"github.com/sentei/sentei/pruning"
)

// names returns the words for an input's categories, which the kit writes as numbers.
func (b board) names(in input) (names []string) {
	if in.Name == pruning.DepthInput {
		return nil
	}
	for bin := range in.categories {
		names = append(names, b.name(in.Name, bin))
	}
	return names
}

func (b board) name(input string, bin int) string {
	perils := []string{"safe", "defended", "hanging", "outranked"}
	switch input {
	case "band":
		return []string{"depth 1", "depth 2", "depth 3 to 4", "depth 5+"}[bin]
	case "cut", "improving", "threatened":
		return []string{"no", "yes"}[bin]
	case "table_move", "previous":
		return []string{"none", "quiet", "noisy"}[bin]
	case "table_bound":
		return []string{"none", "upper", "lower", "exact"}[bin]
	case "sketch":
		tactics := []string{"", ", check", ", threat", ", check, threat"}
		return perils[bin>>2&3] + " to " + perils[bin&3] + tactics[bin>>4]
	case "mover":
		return b.moverName(bin)
	case "square", "origin":
		if bin < b.Squares() {
			return fmt.Sprint("square ", bin)
		}
	default:
		if bin < offsets-1 {
			return fmt.Sprintf("%+d, %+d", bin/(2*reach+1)-reach, bin%(2*reach+1)-reach)
		}
	}
	return "none"
}

func (b board) moverName(mover int) string {
	if mover == 0 {
		return "none"
	}
	name := strings.ReplaceAll(b.Kinds[b.Arrivals()[mover]-1].Name, "_", " ")
	switch {
	case mover > len(b.Kinds)+b.Drops:
		return "to " + name
	case mover > len(b.Kinds):
		return "drop " + name
	}
	return name
}
