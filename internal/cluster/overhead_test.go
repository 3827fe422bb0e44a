//go:build unix

package cluster_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/internal/work"
)

// Both matches play the same games at the same time, so that any other load
// falls on them alike. Each iteration is a pair of the local match.
func BenchmarkTwoWorkersAgainstTwoJobs(b *testing.B) {
	match := command{args: strings.Fields("match hand none --nodes 1000 --pairs 1000000")}
	here, there := b.TempDir(), b.TempDir()
	coordinator := match.start(b, there, "--listen", ":0", "--jobs", "0")
	coordinator.stderr.Await(b, "worker --join")
	spread := []*process{coordinator}
	for _, name := range []string{"a", "b"} {
		spread = append(spread,
			start(b, nil, "worker", "--join", filepath.Join(there, work.URLFile), "--jobs", "1", "--name", name))
	}
	coordinator.stderr.Await(b, "worker a joined")
	coordinator.stderr.Await(b, "worker b joined")
	local := []*process{match.start(b, here, "--jobs", "2")}

	await := func(lines int64) (ours, theirs int64) {
		for journalLines(here) < lines {
			time.Sleep(200 * time.Millisecond)
		}
		return journalLines(here), journalLines(there)
	}
	oursBefore, theirsBefore := await(3)
	ours, theirs := await(oursBefore + int64(b.N))
	b.ReportMetric(100*float64(theirs-theirsBefore)/float64(ours-oursBefore), "%-of-pairs/s")

	cost := func(processes []*process) (seconds float64) {
		for _, p := range processes {
			p.kill()
			seconds += (p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds()
		}
		return seconds
	}
	b.ReportMetric(100*(float64(theirs-1)/cost(spread))/(float64(ours-1)/cost(local)), "%-of-pairs/core-s")
}
