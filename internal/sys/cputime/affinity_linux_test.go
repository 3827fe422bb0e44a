package cputime

import (
	"slices"
	"sync"
	"testing"
)

func TestEachCallerIsPinnedToCoresOfItsOwn(t *testing.T) {
	all, _ := allowedCores()
	ctx, err := WithAffinity(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	pinned, finish := make(chan []int), make(chan struct{})
	var callers sync.WaitGroup
	var taken []int
	for range all {
		callers.Go(func() {
			_, release, err := Pin(ctx, 1)
			cores, _ := allowedCores()
			pinned <- cores
			if <-finish; err == nil {
				release()
			}
		})
		taken = append(taken, <-pinned...)
	}
	if _, _, err := Pin(ctx, 1); err == nil || !slices.Equal(taken, all) {
		t.Errorf("the callers run on %v of %v, and one more gets %v", taken, all, err)
	}
	close(finish)
	callers.Wait()
	_, release, err := Pin(ctx, len(all))
	if err != nil {
		t.Fatal(err)
	}
	release()
}
