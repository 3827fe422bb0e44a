package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/sentei/sentei/internal/lab/blunder"
)

// WriteDOT writes a position's two graphs for Graphviz. Defences are dashed.
func WriteDOT(w io.Writer, d blunder.Diagram) error {
	var text strings.Builder
	for i, edges := range [][]blunder.Edge{d.Activity, d.Mobility} {
		fmt.Fprintf(&text, "digraph %s {\n", [2]string{"activity", "mobility"}[i])
		for s := range 64 {
			if square := fmt.Sprintf("%c%d", 'a'+s%8, 1+s/8); d.Pieces[square] != "" {
				fmt.Fprintf(&text, "  %s [label=%s%[1]s, shape=box];\n", square, d.Pieces[square])
			}
		}
		for _, e := range edges {
			style := "solid"
			if e.Defence {
				style = "dashed"
			}
			fmt.Fprintf(&text, "  %s -> %s [color=%s, style=%s];\n", e.From, e.To,
				[2]string{"blue", "darkorange"}[e.Side], style)
		}
		text.WriteString("}\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}
