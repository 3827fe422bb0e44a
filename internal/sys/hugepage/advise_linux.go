package hugepage

import "golang.org/x/sys/unix"

// advise may fail, which costs only speed.
func advise(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }

// spareMB allows for the runtime, which maps memory in large steps.
const spareMB = 256

// granted tries the memory out, for limits such as "ulimit -v". It touches none of it.
func granted(megabytes int) bool {
	const access, kind = unix.PROT_READ | unix.PROT_WRITE, unix.MAP_ANON | unix.MAP_PRIVATE
	memory, err := unix.Mmap(-1, 0, (megabytes+min(spareMB, RoomMB()/16))<<20, access, kind)
	return err == nil && unix.Munmap(memory) == nil
}
