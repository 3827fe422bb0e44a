package cputime

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Process returns the processor time of a process and its descendants, with the
// threads that have ended and the children that they have waited for.
func Process(pid int) (used time.Duration, known bool) {
	// This is the clock that clock_getcpuclockid(3) returns.
	const schedulerClock = 2
	var own unix.Timespec
	_, children, known := familyOf(pid)
	if !known || unix.ClockGettime(int32(^pid<<3|schedulerClock), &own) != nil {
		return 0, false
	}
	used = time.Duration(own.Nano()) + ofEndedChildren(pid)
	for _, child := range children {
		more, _ := Process(child) // It may have just ended.
		used += more
	}
	return used, true
}

// familyOf lists a process's threads and children. Some kernels do not tell the latter.
func familyOf(pid int) (threads, children []int, known bool) {
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, entry := range entries {
		thread, _ := strconv.Atoi(entry.Name())
		list, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/children", pid, thread))
		threads, known = append(threads, thread), known || err == nil
		for word := range strings.FieldsSeq(string(list)) {
			child, _ := strconv.Atoi(word)
			children = append(children, child)
		}
	}
	return threads, children, known
}

// ofEndedChildren adds up the fields cutime and cstime of proc_pid_stat(5).
func ofEndedChildren(pid int) (used time.Duration) {
	const tick, cutime = 10 * time.Millisecond, 13
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	// The name, in brackets, may hold anything.
	if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > cutime+1 {
		for _, field := range fields[cutime : cutime+2] {
			ticks, _ := strconv.Atoi(string(field))
			used += time.Duration(ticks) * tick
		}
	}
	return used
}
