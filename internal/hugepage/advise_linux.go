package hugepage

import "golang.org/x/sys/unix"

// advise may fail, which costs only speed.
func advise(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
