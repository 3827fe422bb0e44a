package cluster

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sentei/sentei/internal/work"
)

func TestALaterTestMeasuresTheSpeedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runs := 0.0
		bench := remembering(func(context.Context, work.Task, int) (benchResult, error) {
			runs++
			return benchResult{Speed: runs}, nil
		})
		for i, step := range []struct {
			wait  time.Duration
			timed bool
			want  float64
		}{{0, true, 1}, {time.Second, true, 1}, {0, false, 2}, {time.Hour, true, 3}, {0, false, 2}} {
			time.Sleep(step.wait)
			if r, err := bench(t.Context(), work.Task{Timed: step.timed}, 1); err != nil || r.Speed != step.want {
				t.Errorf("step %d has the result of run %v, want %v (%v)", i, r.Speed, step.want, err)
			}
		}
	})
}
