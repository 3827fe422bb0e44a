package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/param"
	"github.com/sentei/sentei/pruning"
)

func TestTableKeepsEntriesAndCountsMatesFromTheNode(t *testing.T) {
	table := newTable(1)
	table.age()
	const key = 0x9e3779b97f4a7c15
	stored := entry{games.NewMove(1, 2, 3, 4, 5).WithTag(3), proof{pruning.Lower, 9}, games.Mate - 7, -123}
	table.store(key, 4, stored, new(params))
	want := stored
	want.score = games.Mate - 5
	if got := table.probe(key, 2); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := table.probe(key^1, 2); got != (entry{eval: noEval}) {
		t.Errorf("another key finds %+v", got)
	}
}

func TestFullBucketGivesUpItsLeastUsefulEntry(t *testing.T) {
	// These small keys all fall in the first bucket.
	table, p := newTable(1), &params{TableAge: 4, TableKeep: 4}
	keep := func(key uint64, depth uint8) { table.store(key, 0, entry{1, proof{pruning.Lower, depth}, 10, 20}, p) }
	if got := table.probe(0, 0); got.eval != noEval {
		t.Errorf("an empty slot passes for the key 0, with %+v", got)
	}
	keep(1, 6)
	table.age()
	for key, depth := range []uint8{5, 3, 3, 9, 9} {
		keep(uint64(key+2), depth)
	}
	for key, kept := range []bool{1: false, 2: true, 3: false, 4: true, 5: true, 6: true} {
		if got := table.probe(uint64(key), 0); (got.bound != pruning.NoBound) != kept {
			t.Errorf("key %d finds %+v", key, got)
		}
	}
}

func TestTornSlotMatchesNoKey(t *testing.T) {
	const key = 0x9e3779b97f4a7c15
	for bit := range 64 {
		table := newTable(1)
		table.store(key, 0, entry{1, proof{pruning.Exact, 3}, 10, 20}, new(params))
		table.bucket(key)[0].body ^= 1 << bit
		if got := table.probe(key, 0); got.bound != pruning.NoBound {
			t.Errorf("with bit %d of another writer, found %+v", bit, got)
		}
	}
}

func TestAllotmentNeverOverstepsTheClock(t *testing.T) {
	var p params
	param.Bind(&p)
	milliseconds := rapid.Map(rapid.IntRange(0, 1_000_000), func(n int) time.Duration {
		return time.Duration(n) * time.Millisecond
	})
	clocks := rapid.Custom(func(t *rapid.T) Clock {
		return Clock{milliseconds.Draw(t, "remaining") +
			time.Millisecond, milliseconds.Draw(t, "increment"), milliseconds.Draw(t, "byoyomi")}
	})
	for seed := range 2000 {
		clock := clocks.Example(seed)
		a := allot(clock, seed%3, &p, 10*time.Millisecond)
		if a.soft < 0 || a.hard <= 0 || a.byoyomi+a.soft > a.hard || a.hard >= clock.Remaining+clock.Byoyomi {
			t.Fatalf("%+v is given %+v", clock, a)
		}
	}
}

func TestByoyomiIsAllUsedAndNeverStretched(t *testing.T) {
	p := params{TimeMoves: 20, TimeSoft: 50, TimeHard: 400, TimeMost: 75}
	a := allot(Clock{Remaining: time.Minute, Byoyomi: 10 * time.Second}, 0, &p, 0)
	for stretch, want := range map[int]int64{50: 10750, 200: 13000, 2000: 22000} {
		if got := a.last(stretch); got.Milliseconds() != want {
			t.Errorf("at %d%% the last iteration starts by %v, want %d ms", stretch, got, want)
		}
	}
}

func TestAMoveGetsMoreTimeWhileItIsInDoubt(t *testing.T) {
	p := params{TimeDoubt: 200, TimeFall: 100, TimeChange: 50}
	clock := pace{expected: 30}
	for i, c := range []struct {
		best        games.Move
		score       games.Score
		nodes, want int
	}{
		{1, 30, 100, 130}, {1, 500, 100, 113}, {1, 30, 100, 102}, // A change fades, and a rise saves nothing.
		{2, 30, 100, 144}, {2, -20, 100, 173}, {2, -games.Mate, 100, 208}, // A fall counts up to a pawn.
		{2, 30, 50, 198}, // Other moves took half of the nodes.
	} {
		r := root{moves: []rootMove{{c.best, uint64(c.nodes)}}, lines: []line{{score: c.score}}}
		if got := clock.after(&r, 100, &p); got != c.want {
			t.Errorf("after iteration %d the move gets %d%% of its time, want %d%%", i+1, got, c.want)
		}
	}
}

func TestHistoryStaysWithinItsLimit(t *testing.T) {
	for _, bonus := range []int{8000, -8000, 1} {
		var score int16
		for range 20_000 {
			if addWithGravity(&score, bonus); score > pruning.HistoryLimit || score < -pruning.HistoryLimit {
				t.Fatalf("bonus %d led to %d", bonus, score)
			}
		}
	}
}

func TestGreatestAgreesWithThePortableScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for count := 1; count <= 70; count++ {
		for at := range count {
			// A read past either end would find a greater key.
			padded := slices.Repeat([]int32{math.MaxInt32}, count+16)
			keys := padded[8:][:count]
			for i := range keys {
				keys[i] = -2 - random.Int32N(1<<30)
			}
			keys[at] = random.Int32N(3) - 1
			if got, portable := greatest(keys), greatestPortable(keys); got != keys[at] || portable != keys[at] {
				t.Fatalf("key %d of %d is %d; got %d, and portably %d", at, count, keys[at], got, portable)
			}
		}
	}
}
