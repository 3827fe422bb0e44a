package pruning

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
)

// Label describes one of a pruning input's bins in a few words, such as "48 to 79".
func Label(game *games.Game, in Input, bin int) string {
	switch {
	case len(in.Edges) > 0:
		return rangeLabel(in.Edges, bin)
	case len(in.RealEdges) > 0:
		return realRangeLabel(in.RealEdges, bin)
	case bin < len(in.Names):
		return in.Names[bin]
	}
	switch words, kinds := findDeclared(in.Name).words, len(game.Kinds); {
	case bin < len(words):
		return words[bin]
	case in.Name == "piece" || in.Name == "captured" || in.Name == "recaptured":
		return kindLabel(game, bin, "none")
	case in.Name == "square" && game.Files > 0:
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

func realRangeLabel(edges []float64, bin int) string {
	switch {
	case bin == 0:
		return fmt.Sprintf("under %.4g", edges[0])
	case bin >= len(edges):
		return fmt.Sprintf("%.4g+", edges[len(edges)-1])
	}
	return fmt.Sprintf("%.4g to %.4g", edges[bin-1], edges[bin])
}

// Labeller words one of an input's bins, as Label does.
type Labeller func(game *games.Game, in Input, bin int) string

// Term says in words what selects an entry of a feature's table. Its Logit is left at 0.
func (s *Schema) Term(game *games.Game, feature int, layout Layout, entry int, label Labeller) Term {
	term := Term{Feature: s.Features[feature].Name, Inputs: s.Features[feature].Inputs}
	var readings []string
	for i, place := range layout.Inputs {
		in := s.Inputs[place]
		term.Labels = append(term.Labels, label(game, in, entry/layout.Strides[i]%in.Bins()))
		readings = append(readings, strings.ReplaceAll(in.Name, "_", " ")+": "+term.Labels[i])
	}
	term.Reading = strings.Join(readings, " · ")
	return term
}
