package selfplay

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sentei/sentei/internal/sys/hugepage"
)

// usualHashMB is the default of the built-in players, and of most engines.
const usualHashMB = 16

func (p PlayerSpec) hashMB() int {
	megabytes := p.HashMB
	for _, option := range p.Options {
		if strings.EqualFold(option.Key, "Hash") || strings.EqualFold(option.Key, "USI_Hash") {
			megabytes, _ = parseCount(option.Value) // The engine judges the value.
		}
	}
	return cmp.Or(max(megabytes, 0), usualHashMB)
}

// hashOfAJob is that of all the players, since each job has its own.
func hashOfAJob(players []PlayerSpec) (megabytes int) {
	for _, player := range players {
		megabytes += player.hashMB()
	}
	return megabytes
}

func jobsThatFit(players []PlayerSpec) int { return hugepage.RoomMB() / max(hashOfAJob(players), 1) }

func checkHash(players []PlayerSpec, jobs int) error {
	switch each, fit, room := hashOfAJob(players), jobsThatFit(players), hugepage.RoomMB(); {
	case fit == 0:
		return fmt.Errorf("the hash needs %d MB of memory, and there is room for %d; lower it", each, room)
	case jobs > fit:
		return fmt.Errorf("%d jobs with %d MB of hash each need more memory than the %d MB that there is room for; "+
			"lower the hash, or the jobs to %d", jobs, each, room, fit)
	}
	return nil
}
