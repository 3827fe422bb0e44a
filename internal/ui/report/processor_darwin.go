package report

import "golang.org/x/sys/unix"

// processorName returns "" if the system does not tell.
func processorName() string {
	name, _ := unix.Sysctl("machdep.cpu.brand_string")
	return name
}
