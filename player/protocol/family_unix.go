//go:build unix

package protocol

import (
	"os"
	"os/exec"
	"syscall"
)

// guardScript waits for the end of its input, then kills its process group. It
// is a constant: no text of the user's reaches a shell.
const guardScript = "trap '' HUP INT TERM; read line; kill -s KILL 0"

// family is the process group of an engine and its children. Ctrl-C at the
// terminal does not reach it, so an interrupt never looks like a crash.
//
// A guard leads the group and holds a pipe from the runner. However the runner
// ends, the system closes that pipe, and the guard kills the group.
type family struct {
	guard    *exec.Cmd
	lifeline *os.File
	group    int
}

// newFamily arranges for command to start in a new family.
func newFamily(command *exec.Cmd) (*family, error) {
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = watched.Close() }()
	f := &family{lifeline: lifeline}
	guard := exec.Command("/bin/sh", "-c", guardScript)
	guard.Stdin, guard.Dir, guard.Env = watched, "/", []string{}
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	// Where there is no shell, the engine leads the group itself.
	if guard.Start() == nil {
		f.guard, f.group = guard, guard.Process.Pid
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: f.group}
	dieWithParent(command.SysProcAttr)
	return f, nil
}

// adopt takes note of the engine once it runs.
func (f *family) adopt(engine *os.Process) error {
	if f.guard == nil {
		f.group = engine.Pid
	}
	return nil
}

// end kills every member.
func (f *family) end() {
	if f.group != 0 {
		_ = syscall.Kill(-f.group, syscall.SIGKILL) // fails if none is left
	}
	_ = f.lifeline.Close()
	if f.guard != nil {
		_ = f.guard.Wait() // it was killed
	}
}
