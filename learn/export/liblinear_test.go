//go:build unix

package export

import (
	"os"
	"syscall"
	"testing"
	"time"
)

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkAgainstLiblinear fits the exported file $LIBSVM with both solvers.
// Each time is processor time, and includes reading the file.
func BenchmarkAgainstLiblinear(b *testing.B) {
	path := os.Getenv("LIBSVM")
	if path == "" {
		b.Skip("needs LIBSVM set to an exported file")
	}
	for b.Loop() {
		start := processorTime(b)
		rows := readLIBSVM(b, path)
		weights := ourWeights(b, rows)
		took := processorTime(b) - start
		b.Logf("sentei: objective %.2f in %v", objective(rows, weights), took)
		for _, tolerance := range []string{"0.01", "0.001"} {
			weights, state := liblinearWeights(b, path, "-e", tolerance)
			b.Logf("liblinear -e %s: objective %.2f in %v", tolerance, objective(rows, weights),
				state.UserTime()+state.SystemTime())
		}
	}
}
