package player

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sentei/sentei/internal/sys/hugepage"
)

// usualHashMB is the default of the built-in players, and of most engines.
const usualHashMB = 16

func (p Settings) hashMB() int {
	megabytes := p.HashMB
	for _, option := range p.Options {
		if strings.EqualFold(option.Key, "Hash") || strings.EqualFold(option.Key, "USI_Hash") {
			megabytes, _ = parseCount(option.Value) // The engine judges the value.
		}
	}
	return cmp.Or(max(megabytes, 0), usualHashMB)
}

// hashOfAJob is that of all the players, since each job has its own.
func hashOfAJob(players []Settings) (megabytes int) {
	for _, player := range players {
		megabytes += player.hashMB()
	}
	return megabytes
}

// JobsThatFit returns how many jobs, each with all the players, the memory has room for.
func JobsThatFit(players []Settings) int { return hugepage.RoomMB() / max(hashOfAJob(players), 1) }

// CheckMemory returns an error unless the hash tables of so many jobs, and at least one, fit.
func CheckMemory(players []Settings, jobs int) error {
	switch each, fit, room := hashOfAJob(players), JobsThatFit(players), hugepage.RoomMB(); {
	case fit == 0:
		return fmt.Errorf("the hash needs %d MB of memory, and there is room for %d; lower it", each, room)
	case jobs > fit:
		return fmt.Errorf("%d jobs with %d MB of hash each need more memory than the %d MB that there is room for; "+
			"lower the hash, or the jobs to %d", jobs, each, room, fit)
	}
	return nil
}

// CoresPerGame is the most threads that are busy in any one game.
func CoresPerGame(players []Settings) int {
	most := 1
	for i, a := range players {
		for _, b := range players[:i] {
			most = max(most, a.ThreadCount(), b.ThreadCount())
			if a.Ponder || b.Ponder {
				most = max(most, a.ThreadCount()+b.ThreadCount())
			}
		}
	}
	return most
}
