package pruning

import (
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

// TestPackedSumsKeepDecisionsApart uses more decisions than there are, to reach the later words.
func TestPackedSumsKeepDecisionsApart(t *testing.T) {
	const decisions, tables = 2*lanes + 1, 16
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		var want [decisions]int
		sums := [3]uint64{emptySum, emptySum, emptySum}
		for range tables {
			var entry [decisions]int16
			for d := range entry {
				entry[d] = int16(random.IntN(4095) - 2047)
				want[d] += int(entry[d])
			}
			for word := range sums {
				sums[word] += pack(entry[:], word)
			}
		}
		for d := range Decision(decisions) {
			if got := int(lane(sums[d/lanes], d)) - laneBias; got != want[d] {
				t.Fatalf("decision %d adds up to %d, want %d", uint8(d), got, want[d])
			}
		}
	}
}

// TestLogitIsThePlainSumForEveryDecision covers a new decision as soon as it is declared.
func TestLogitIsThePlainSumForEveryDecision(t *testing.T) {
	game := chess.Game()
	model := randomModel(t, game, Learned)
	layouts, _ := model.Layouts()
	policy := newTestPolicy(t, game, Learned, model, nil)
	n, p := nodeAt(t, game, "startpos moves e2e4 d7d5")
	policy.Enter(n, true)
	for i, m := range p.Moves(games.All, nil) {
		for d := range Decision(Decisions) {
			got, want := policy.Logit(n, &Candidate{Move: m, Index: i + 2, History: 900 * i}, d), 0
			var bins []uint8
			for _, s := range policy.model.slots {
				bins = append(bins, n.model.bins[s])
			}
			for feature, layout := range layouts {
				want += int(model.Weights[feature][layout.Index(bins)][d])
			}
			if got != want {
				t.Fatalf("%s of %s has the logit %d, want %d", d, p.FormatMove(m), got, want)
			}
		}
	}
}
