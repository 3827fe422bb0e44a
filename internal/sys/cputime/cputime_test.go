package cputime

import (
	"runtime"
	"testing"
	"time"
)

// spin works until the calling thread has been charged for d.
func spin(t *testing.T, d time.Duration) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began, first := time.Now(), Thread()
	for last := first; last-first < d; {
		now := Thread()
		if now < last {
			t.Errorf("the clock went back from %v to %v", last, now)
			return
		}
		if time.Since(began) > time.Minute {
			t.Errorf("a minute of work was charged as %v", now-first)
			return
		}
		last = now
	}
	if wall := time.Since(began); wall < d/2 {
		t.Errorf("%v of work was charged as %v", wall, d)
	}
}

func TestWorkIsCharged(t *testing.T) { spin(t, 20*time.Millisecond) }

func TestWaitingForAnotherThreadIsFree(t *testing.T) {
	const work = 100 * time.Millisecond
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before, done := Thread(), make(chan struct{})
	go func() {
		defer close(done)
		spin(t, work)
	}()
	<-done
	charged := Thread() - before
	if free := charged < work/2; free != Supported {
		t.Errorf("waiting for %v of work was charged as %v, and Supported is %t", work, charged, Supported)
	}
}
