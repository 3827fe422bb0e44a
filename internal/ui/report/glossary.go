package report

import (
	"github.com/sentei/sentei/internal/ui/explain"
	"github.com/sentei/sentei/pruning"
)

// glossary returns a sentence, after a space, for each input that needs one.
func glossary(inputs []pruning.Input) (text string) {
	for _, input := range inputs {
		if meaning := explain.Meaning(input.Name); meaning != "" {
			text += " “" + visible(input.Name) + "” is " + meaning + "."
		}
	}
	return text
}
