package cputime

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
)

// corePool lends cores, the best first.
type corePool struct {
	mutex sync.Mutex
	cores []int
	taken map[int]bool
}

type poolKey struct{}

// WithAffinity returns a context under which Pin gives each caller cores of its own.
func WithAffinity(ctx context.Context) (context.Context, error) {
	cores, err := allowedCores()
	if err != nil {
		return ctx, err
	}
	return context.WithValue(ctx, poolKey{}, &corePool{cores: cores, taken: map[int]bool{}}), nil
}

// Pin keeps the calling goroutine on n cores that no other caller has, until it
// calls release. Unless ctx is from WithAffinity it does nothing, and returns none.
func Pin(ctx context.Context, n int) (cores []int, release func(), err error) {
	pool, ok := ctx.Value(poolKey{}).(*corePool)
	if !ok {
		return nil, func() {}, nil
	}
	if cores = pool.take(n); cores == nil {
		return nil, nil, fmt.Errorf("--affinity: there are %d cores, too few to give each job %d; lower --jobs",
			len(pool.cores), n)
	}
	runtime.LockOSThread()
	release = func() {
		// A thread that stays pinned must serve no other goroutine.
		if pinThread(0, pool.cores) == nil {
			runtime.UnlockOSThread()
		}
		pool.mutex.Lock()
		defer pool.mutex.Unlock()
		for _, core := range cores {
			delete(pool.taken, core)
		}
	}
	if err := pinThread(0, cores); err != nil {
		release()
		return nil, nil, fmt.Errorf("--affinity: %w", err)
	}
	return cores, release, nil
}

func (p *corePool) take(n int) []int {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	free := slices.DeleteFunc(slices.Clone(p.cores), func(core int) bool { return p.taken[core] })
	if len(free) < n {
		return nil
	}
	for _, core := range free[:n] {
		p.taken[core] = true
	}
	return free[:n]
}
