package kit

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/sentei/sentei/learn/samplecsv"
)

// repeat is the comment that the kit writes when a move loop has run again after an audit.
type repeat struct{ side, alpha, eval, mated int }

// unsearchedMark is the comment after an audit in which the engine skipped all the moves that the kit let pass.
const unsearchedMark = "#unsearched"

func parseRepeat(line []byte) (r repeat, ok bool) {
	if !isMark(line) {
		return r, false
	}
	_, err := fmt.Sscanf(string(line), "#%d %d %d %d", &r.side, &r.alpha, &r.eval, &r.mated)
	return r, err == nil
}

// isMark reports whether a line is a comment on how an audit ended.
func isMark(line []byte) bool {
	return bytes.HasPrefix(line, []byte("#")) && !bytes.HasPrefix(line, []byte("# "))
}

// inspectConventions looks for facts that an engine gives in its own terms, and not the kit's.
// A model would still train on them, and only be the worse.
func (s *Sheet) inspectConventions(f *Findings) {
	if !s.pawnsGoForward() {
		f.Problemf("the pawns do not all move forward: give pieces as the kit's kinds, in which a pawn is 1, "+
			"squares from 0 to %d, and the mover as side", s.Squares()-1)
	}
	if slices.ContainsFunc(s.repeats, func(r repeat) bool { return r.mated >= 0 }) {
		f.Problemf("mated is not below zero, so too little is pruned: " +
			"give the highest score that is a mate against the mover, such as -30000")
	}
	for side := range 2 {
		if evalOpposesAlpha(slices.DeleteFunc(slices.Clone(s.repeats), func(r repeat) bool { return r.side != side })) {
			f.Problemf("eval and alpha have opposite signs: give both from the mover's side")
		}
	}
}

func (s *Sheet) pawnsGoForward() bool {
	movers, to, from := s.cells["mover"], s.cells["square"], s.cells["origin"]
	if len(movers) != len(to) || len(to) != len(from) {
		return true
	}
	steps, pawns := map[int64]int{}, 0
	for row, mover := range movers {
		if mover == 1 {
			steps[to[row]-from[row]]++
			pawns++
		}
	}
	// Either end of the board may come first, and a shogi board may run file by file.
	forwards := []int64{int64(s.Width), -int64(s.Width)}
	if s.Wide() {
		forwards = append(forwards, 1, -1)
	}
	return slices.ContainsFunc(forwards, func(step int64) bool {
		return steps[step] > pawns/4 && steps[step]+steps[2*step] == pawns
	})
}

// evalOpposesAlpha goes by the nodes where one side is furthest ahead, since only there the sign tells.
func evalOpposesAlpha(nodes []repeat) bool {
	const leastNodes = 30
	size := func(r repeat) int { return max(r.alpha, -r.alpha) }
	slices.SortFunc(nodes, func(a, b repeat) int { return cmp.Compare(size(b), size(a)) })
	nodes = nodes[:len(nodes)/4]
	opposed := 0
	for _, r := range nodes {
		if sum := r.alpha + r.eval; 2*max(sum, -sum) < size(r) {
			opposed++
		}
	}
	return len(nodes) >= leastNodes && 3*opposed > len(nodes)
}

// hasOneNode reports whether all the samples seem to be of one node, as they do if nothing draws the audits.
func (s *Sheet) hasOneNode() bool {
	nodes := s.cells[samplecsv.NodeColumn]
	return len(nodes) > s.MaxMoves && slices.Min(nodes) == slices.Max(nodes)
}

// mostlyPositive reports whether most moves raise alpha, as they seem to if their scores have the wrong sign.
func (s *Sheet) mostlyPositive() bool {
	var positives int64
	for _, label := range s.cells[samplecsv.LabelColumn] {
		positives += label
	}
	return 10*positives > 7*int64(s.Rows())
}
