package protocol

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is a job that holds an engine and its children. However the runner
// ends, the system closes the job's handle, which kills them.
type family struct{ job windows.Handle }

// newFamily arranges for command to start out of the reach of Ctrl-C.
func newFamily(command *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("create a job: %w", err)
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		_ = windows.CloseHandle(job)
		return nil, fmt.Errorf("set up a job: %w", err)
	}
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	return &family{job}, nil
}

// adopt puts the engine in the job. That fails if it has ended already, which
// the handshake reports.
func (f *family) adopt(engine *os.Process) {
	_ = engine.WithHandle(func(handle uintptr) {
		_ = windows.AssignProcessToJobObject(f.job, windows.Handle(handle))
	})
}

// end kills every member.
func (f *family) end() { _ = windows.CloseHandle(f.job) }

// processorTime is not available: Windows counts it in ticks of 16 ms.
func processorTime(int) (time.Duration, bool) { return 0, false }
