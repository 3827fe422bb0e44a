package learn

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/sentei/sentei/pruning"
)

// split says which games are held out from training.
type split struct {
	// training lists the games to train on, in a random order.
	training []uint32
	// measured holds the held-out games, or the only game.
	measured            map[uint32]bool
	games, heldOutGames int
}

// splitGames holds out the share of games whose seeded hashes are lowest. Of
// two games or more, each side gets at least one. While those held out have under a
// quarter of that share of the samples, more join them, up to half of the games.
func splitGames(samples *pruning.Samples, share float64, seed uint64) split {
	sizes := make(map[uint32]int)
	// A game's samples mostly lie together, so the map is touched once for each run of them.
	for first, end := 0, 0; first < samples.Len(); first = end {
		game := samples.At(first).Game
		for end < samples.Len() && samples.At(end).Game == game {
			end++
		}
		sizes[game] += end - first
	}
	games := slices.SortedFunc(maps.Keys(sizes), func(a, b uint32) int {
		return cmp.Compare(hash(seed, splitStream, uint64(a)), hash(seed, splitStream, uint64(b)))
	})
	count := min(max(1, int(math.Round(share*float64(len(games))))), len(games)-1)
	held := 0
	for _, game := range games[:count] {
		held += sizes[game]
	}
	for ; count < len(games)/2 && float64(4*held) < share*float64(samples.Len()); count++ {
		held += sizes[games[count]]
	}
	return split{games[count:], setOf(games[:max(count, 1)]), len(games), count}
}

func setOf(games []uint32) map[uint32]bool {
	set := make(map[uint32]bool, len(games))
	for _, game := range games {
		set[game] = true
	}
	return set
}

// The uses of a seed, which must not share their random numbers.
const (
	splitStream = iota + 1
	keepStream
)

// hash gives each index of a stream its own random number, with no collisions.
func hash(seed, stream, index uint64) uint64 { return mix(mix(mix(seed)+stream) + index) }

// keeps reports whether down-sampling to a share keeps the sample of that index.
func keeps(seed uint64, index int, share float64) bool {
	return share == 1 || float64(hash(seed, keepStream, uint64(index))>>11)*0x1p-53 < share
}

// mix is the output function of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
