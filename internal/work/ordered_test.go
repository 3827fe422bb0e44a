package work

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
)

// dawdler takes longer over some units than over those after them.
type dawdler struct{}

func (dawdler) Do(_ context.Context, unit int) (int, error) {
	for range unit % 3 * 50 {
		runtime.Gosched()
	}
	return -unit, nil
}

func (dawdler) Close() {}

func TestResultsAreCommittedInOrderUntilEnoughOrAFailure(t *testing.T) {
	broken := errors.New("broken")
	for _, c := range []struct {
		enough, want int
		end, err     error
	}{{99, 40, nil, nil}, {99, 40, broken, broken}, {7, 7, nil, nil}, {40, 40, broken, nil}} {
		var got []int
		err := Stage[int, int]{
			Jobs: 5, Open: func() Job[int, int] { return dawdler{} },
			Commit: func(_, result int) error {
				if got = append(got, -result); len(got) >= c.enough {
					return ErrEnough
				}
				return nil
			},
		}.RunInOrder(t.Context(), func(yield func(int, error) bool) {
			for unit := range 40 {
				if !yield(unit, nil) {
					return
				}
			}
			_ = c.end == nil || yield(0, c.end)
		}, func(unit int) int { return unit })
		if !errors.Is(err, c.err) || len(got) != c.want || !slices.IsSorted(got) || got[len(got)-1] != c.want-1 {
			t.Errorf("%+v: committed %v, error %v", c, got, err)
		}
	}
}
