package cputime

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// allowedCores lists a thread of each physical core before the second of any.
func allowedCores() ([]int, error) {
	var mask unix.CPUSet
	if err := unix.SchedGetaffinity(0, &mask); err != nil {
		return nil, err
	}
	var firsts, seconds []int
	seen := map[string]bool{}
	for core := 0; len(firsts)+len(seconds) < mask.Count(); core++ {
		if !mask.IsSet(core) {
			continue
		}
		siblings, err := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", core))
		if err == nil && seen[string(siblings)] {
			seconds = append(seconds, core)
		} else {
			firsts, seen[string(siblings)] = append(firsts, core), true
		}
	}
	return append(firsts, seconds...), nil
}

// pinThread takes 0 for the calling thread.
func pinThread(id int, cores []int) error {
	var mask unix.CPUSet
	for _, core := range cores {
		mask.Set(core)
	}
	return unix.SchedSetaffinity(id, &mask)
}

// PinProcess keeps a process and its descendants on the cores.
func PinProcess(pid int, cores []int) (err error) {
	threads, children, _ := familyOf(pid)
	for _, thread := range threads {
		if failure := pinThread(thread, cores); !errors.Is(failure, unix.ESRCH) { // It may have just ended.
			err = errors.Join(err, failure)
		}
	}
	for _, child := range children {
		err = errors.Join(err, PinProcess(child, cores))
	}
	return err
}
