package report

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/lab/blunder"
)

func TestDOTDashesDefences(t *testing.T) {
	var dot strings.Builder
	err := WriteDOT(&dot, blunder.Diagram{Activity: []blunder.Edge{{From: "g4", To: "f4", Side: 1, Defence: true}}})
	if err != nil || !strings.Contains(dot.String(), "g4 -> f4 [color=darkorange, style=dashed]") {
		t.Errorf("%v in\n%s", err, &dot)
	}
}
