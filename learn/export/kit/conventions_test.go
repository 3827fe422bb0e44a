package kit

import (
	"slices"
	"strings"
	"testing"
)

func TestFactsInTheEnginesOwnTermsAreFound(t *testing.T) {
	right, opposed := repeat{1, -400, -380, -30000}, repeat{1, -400, 380, -30000}
	for _, c := range []struct {
		game     string
		from, to []int64
		node     repeat
		want     string
	}{
		{"chess", []int64{8, 9, 20}, []int64{16, 25, 28}, right, ""},
		{"chess", []int64{48, 49}, []int64{40, 41}, right, ""},
		{"shogi", []int64{6, 15}, []int64{5, 14}, right, ""},
		{"chess", []int64{8, 48}, []int64{16, 40}, right, "the mover as side"},
		{"chess", []int64{16, 17}, []int64{32, 33}, right, "squares from 0 to 63"},
		{"shogi", []int64{8, 17}, []int64{7, 12}, right, "a pawn is 1"},
		{"chess", []int64{8}, []int64{16}, opposed, "opposite signs"},
		{"chess", []int64{8}, []int64{16}, repeat{0, 5, -90, 0}, "mated is not below zero"},
	} {
		s := Sheet{heading: heading{layout: must(layoutOf(c.game))}, cells: map[string][]int64{
			"mover": slices.Repeat([]int64{1}, len(c.to)), "origin": c.from, "square": c.to,
		}, repeats: slices.Repeat([]repeat{c.node}, 200)}
		var f Findings
		s.inspectConventions(&f)
		if len(f.Problems) != min(len(c.want), 1) || !strings.Contains(strings.Join(f.Problems, ""), c.want) {
			t.Errorf("%+v gave %q", c, f.Problems)
		}
	}
}
