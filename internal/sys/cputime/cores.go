package cputime

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Cores returns how many threads can be kept busy: no more than the affinity
// mask, GOMAXPROCS and the container's quota allow. The runtime rounds a quota up,
// and to two at least, so that threads would be stopped in mid-move.
func Cores() int {
	return max(1, int(min(float64(min(runtime.NumCPU(), runtime.GOMAXPROCS(0))), quota(os.DirFS("/")))))
}

// quota returns the cores that the process's control groups allow, or infinity.
func quota(root fs.FS) float64 {
	read := func(folder, name string) string {
		text, _ := fs.ReadFile(root, path.Join(folder, name)) // What is missing sets no limit.
		return string(text)
	}
	cores := math.Inf(1)
	for line := range strings.Lines(read("proc/self", "cgroup")) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 || fields[1] != "" && !slices.Contains(strings.Split(fields[1], ","), "cpu") {
			continue
		}
		// A parent's quota binds too, and a container may see its own group as the root.
		for group := path.Join("/", fields[2]); ; group = path.Dir(group) {
			folder := path.Join("sys/fs/cgroup", fields[1], group)
			version1 := read(folder, "cpu.cfs_quota_us") + " " + read(folder, "cpu.cfs_period_us")
			if cores = min(cores, share(read(folder, "cpu.max")), share(version1)); group == "/" {
				break
			}
		}
	}
	return cores
}

// share reads a quota and its period. No limit is written "max" or "-1".
func share(text string) float64 {
	if words := strings.Fields(text); len(words) == 2 {
		allowed, _ := strconv.Atoi(words[0])
		period, _ := strconv.Atoi(words[1])
		if allowed > 0 && period > 0 {
			return float64(allowed) / float64(period)
		}
	}
	return math.Inf(1)
}
