//go:build !darwin

package report

import (
	"os"
	"strings"
)

// processorName returns "" if the system does not tell.
func processorName() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // Only Linux has it.
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return os.Getenv("PROCESSOR_IDENTIFIER") // Windows sets it.
}
