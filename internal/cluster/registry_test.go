package cluster

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/internal/work"
)

func TestOnlyTheWorkersThatStandOutAreFlagged(t *testing.T) {
	r, random := newRegistry("pairs"), rand.New(rand.NewPCG(1, 2))
	for i := range 30 {
		r.setAway(r.add(fmt.Sprint(i), fmt.Sprint("w", i), 1, 1), "")
	}
	var warnings []string
	for range 300 {
		for i, m := range r.order {
			// One pairing is lopsided, and w2 happens to get only that.
			c := work.Credit{Done: 1, Scored: true, Pairing: random.IntN(2)}
			if i == 2 {
				c.Pairing = 1
			}
			chance := 0.5 + 0.3*float64(c.Pairing)
			if i == 0 {
				chance -= 0.15
			}
			for range 4 {
				if random.Float64() < chance {
					c.Score += 0.25
				}
			}
			if random.IntN(300) == 0 || i == 1 && random.IntN(10) == 0 {
				c.TimeLosses = 1
			}
			r.credit(m, c)
		}
		warnings = append(warnings, r.newOutliers()...)
	}
	if len(warnings) != 2 || r.order[0].outlier != "score" || r.order[1].outlier != "time losses" {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestTheTableShowsRateScoreAndTimeLosses(t *testing.T) {
	r := newRegistry("pairs")
	m := r.add("id", "box", 8, 1.25)
	r.setAway(m, "")
	r.credit(m, work.Credit{Done: 1, Scored: true, Score: 1})
	r.credit(m, work.Credit{Done: 1, Scored: true, Score: 0.25, TimeLosses: 1})
	got := strings.Join(strings.Fields(r.table(m.joined.Add(4*time.Second))), " ")
	if want := "worker jobs clock pairs pairs/s score time losses refused state box 8 ×1.25 2 0.500 62.5% 1 0 at " +
		"work"; got != want {
		t.Errorf("the table is\n%s\nwant\n%s", got, want)
	}
}
