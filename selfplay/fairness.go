package selfplay

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/sentei/sentei/internal/journal/matchlog"
)

// Unfairness returns the Unfair of the first pairing that has one, or "".
func (r MatchResult) Unfairness() string {
	if r.Pairing != nil {
		return r.Unfair
	}
	for i := range r.Pairings {
		if r.Pairings[i].Unfair != "" {
			return r.Pairings[i].Unfair
		}
	}
	return ""
}

// unfairness says how two players with the same limit got clearly unequal time
// or nodes, or returns "".
func unfairness(players []PlayerResult, efforts [2]matchlog.Effort) string {
	var limits Limits
	for setting := range strings.SplitSeq(players[0].Limits, ",") {
		key, value, _ := strings.Cut(setting, "=")
		_ = limits.Set(key, value) // Limits that are unknown stay zero.
	}
	if players[0].Limits != players[1].Limits {
		return ""
	}
	a, b := players[0].Name, players[1].Name
	x, y := nodesPerMove(efforts[0]), nodesPerMove(efforts[1])
	if limits.Nodes > 0 && overrunsNodes(max(x, y), limits.Nodes) && max(x, y)/2 > min(x, y) && min(x, y) > 0 {
		return fmt.Sprintf("at %v, %s took %d nodes a move and %s %d", limits, a, x, b, y)
	}
	if !limits.Timed() || limits.Nodes > 0 || limits.Depth > 0 {
		return ""
	}
	// How to spend a game's clock is each player's own choice.
	if allowed := limits.MoveTime + limits.Byoyomi; limits.Time == 0 && limits.Increment == 0 {
		const most, standardErrors = 1.25, 4
		x, xError := efforts[0].OpenMove()
		y, yError := efforts[1].OpenMove()
		// Two players that both answer at once have had the same chance.
		if gap := math.Abs(x - y); max(x, y) > most*min(x, y) && gap > allowed.Seconds()/5 &&
			gap > standardErrors*math.Hypot(xError, yError) {
			return fmt.Sprintf("at %v, %s took %.1f ms a move and %s %.1f", limits, a, 1000*x, b, 1000*y)
		}
	}
	const most = 1.5
	if x, y := coreShare(efforts[0]), coreShare(efforts[1]); min(x, y) > 0 && max(x, y) > most*min(x, y) {
		return fmt.Sprintf("%s had %.0f%% of a core while it thought, and %s %.0f%%", a, 100*x, b, 100*y)
	}
	return ""
}

func nodesPerMove(e matchlog.Effort) uint64 { return e.Nodes / uint64(max(e.Moves, 1)) }

// overrunsNodes forgives an engine that checks its limit only every few thousand nodes.
func overrunsNodes(nodes, limit uint64) bool { return nodes/2 > limit+1000 }

// coreShare is a player's processor time over its time on the clock. It is zero if
// that tells nothing of the machine: after little play, with several threads or
// pondering, or if the player mostly waits for another device.
func coreShare(e matchlog.Effort) float64 {
	const leastTime, leastShare, mostShare = 10 * time.Second, 0.2, 1.1
	share := ratio(e.Processor.Seconds(), e.Metered.Seconds())
	if e.Metered < leastTime || share < leastShare || share > mostShare {
		return 0
	}
	return share
}
