package search

import (
	"math"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/pruning"
)

func TestRankQuietsIsTheSoftmaxOfThePickersLogits(t *testing.T) {
	rank := func(preset, line string) (*Searcher, []RankedMove) {
		record, err := chess.Game().ParseLine(line)
		if err != nil {
			t.Fatal(err)
		}
		s, err := New(chess.Game(), Options{Preset: preset, HashMB: 1})
		if err != nil {
			t.Fatal(err)
		}
		s.RankQuiets(record.Start, games.NoMove) // An earlier position leaves no trace.
		return s, s.RankQuiets(record.Final(), games.NoMove)
	}
	s, ranked := rank("learned", "startpos moves e2e4 e7e5 e1e2 e8e7 g1f3 g7g6")
	want, sum := map[games.Move]float64{}, 0.0
	for _, c := range s.threads[0].listCandidates(s) {
		if c.Ranked {
			want[c.Move] = math.Exp(float64(c.Logit) / pruning.Scale)
			sum += want[c.Move]
		}
	}
	if len(ranked) == 0 || len(ranked) != len(want) {
		t.Fatalf("%d moves are ranked, want %d", len(ranked), len(want))
	}
	for i, m := range ranked {
		if math.Abs(m.Probability-want[m.Move]/sum) > 1e-9 || m.Probability > ranked[max(i-1, 0)].Probability {
			t.Errorf("move %d has %v, want %v", i, m.Probability, want[m.Move]/sum)
		}
	}
	for preset, line := range map[string]string{"hand": "startpos", "learned": "startpos moves e2e4 f7f6 d1h5"} {
		if _, ranked := rank(preset, line); ranked != nil {
			t.Errorf("%s ranks %d moves after %s", preset, len(ranked), line)
		}
	}
}
