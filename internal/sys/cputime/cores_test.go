package cputime

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestTheQuotaIsTheLeastOfAllControlGroups(t *testing.T) {
	for name, c := range map[string]struct {
		groups string
		files  map[string]string
		want   float64
	}{
		"none":      {"0::/\n", map[string]string{"cpu.max": "max 100000\n"}, math.Inf(1)},
		"version 2": {"0::/\n", map[string]string{"cpu.max": "100000 100000\n"}, 1},
		"a parent's": {"0::/pod/box\n", map[string]string{
			"pod/cpu.max": "150000 100000\n", "pod/box/cpu.max": "400000 100000\n", "other/cpu.max": "1 2\n",
		}, 1.5},
		"version 1, mounted at its own group": {"4:cpuset:/x\n3:cpu,cpuacct:/docker/1f\n0::/\n", map[string]string{
			"cpu,cpuacct/cpu.cfs_quota_us": "25000\n", "cpu,cpuacct/cpu.cfs_period_us": "50000\n",
		}, 0.5},
		"version 1, none": {"1:cpu:/\n", map[string]string{
			"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n",
		}, math.Inf(1)},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(c.groups)}}
		for file, text := range c.files {
			root["sys/fs/cgroup/"+file] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := quota(root); got != c.want {
			t.Errorf("%s: a quota of %g cores, want %g", name, got, c.want)
		}
	}
}
