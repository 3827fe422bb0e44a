package hugepage

import (
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// RoomMB is the memory that tables may fill: that of the machine or the container,
// less a sixteenth for everything else.
func RoomMB() int { return roomMB() }

var roomMB = sync.OnceValue(func() int {
	room := uint64(math.MaxInt32)
	for _, provider := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if limit, err := provider(); err == nil {
			room = min(room, limit>>20)
		}
	}
	return int(room - room/16)
})

// allotting keeps two jobs from counting on the same free memory.
var allotting sync.Mutex

// Allot calls allocate if so many more megabytes fit beside what the process holds.
// Go cannot recover from a refused allocation, and the system ends a process that
// touches more than there is, so large tables are asked for here.
func Allot(megabytes int, allocate func()) error {
	allotting.Lock()
	defer allotting.Unlock()
	if heldMB()+megabytes > RoomMB() {
		runtime.GC()
	}
	switch held := heldMB(); {
	case megabytes > RoomMB():
		return fmt.Errorf("%d MB of memory are needed, and there is room for %d", megabytes, RoomMB())
	case held+megabytes > RoomMB():
		return fmt.Errorf("%d MB of memory are needed beside the %d that other players and jobs hold, "+
			"and there is room for %d", megabytes, held, RoomMB())
	case !granted(megabytes):
		return fmt.Errorf("%d MB of memory are needed beside the %d in use, and the system refuses them", megabytes,
			held)
	}
	allocate()
	return nil
}

func heldMB() int {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64() >> 20)
}
