//go:build unix

package builds

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// removeAfterKill starts a shell that waits for the end of its input, which comes
// however this process ends. The path is its argument, and never read as a command.
func removeAfterKill(path string) (dismiss func()) {
	guard := exec.Command("/bin/sh", "-c", `trap '' HUP INT TERM; read line; command -p rm -f -- "$1"`, "sh", path)
	guard.Dir, guard.Env, guard.SysProcAttr = "/", []string{}, &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err != nil || guard.Start() != nil {
		return func() {}
	}
	return func() { _, _ = lifeline.Close(), guard.Wait() }
}

// markInUse needs no error: a copy that another run removes is restored.
func markInUse(file *os.File) { _ = unix.Flock(int(file.Fd()), unix.LOCK_SH) }

func inUse(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }()
	return errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}

// changeMark tells a file from one that has been given its size and time, as by cp -p.
func changeMark(path string) int64 {
	var status unix.Stat_t
	_ = unix.Stat(path, &status) // A file that has gone has no size either.
	return status.Ctim.Nano()
}
