package protocol

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is a job that holds an engine and its children. However the runner
// ends, the system closes the job's handle, which kills them.
type family struct{ job windows.Handle }

// newFamily arranges for command to start out of the reach of Ctrl-C, and
// suspended, so that it can have no child before it is in the job.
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
	command.SysProcAttr = &syscall.SysProcAttr{
		CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED,
	}
	return &family{job}, nil
}

// adopt puts the engine in the job, and lets it run.
func (f *family) adopt(engine *os.Process) (err error) {
	held := engine.WithHandle(func(handle uintptr) {
		err = windows.AssignProcessToJobObject(f.job, windows.Handle(handle))
	})
	if err = errors.Join(held, err); err != nil {
		return fmt.Errorf("put it in a job: %w", err)
	}
	return resume(uint32(engine.Pid))
}

// resume looks for the one thread of a new process, whose handle os/exec closes.
func resume(pid uint32) error {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return fmt.Errorf("list its threads: %w", err)
	}
	defer func() { _ = windows.CloseHandle(snapshot) }()
	entry := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	for err = windows.Thread32First(snapshot, &entry); err == nil && entry.OwnerProcessID != pid; {
		err = windows.Thread32Next(snapshot, &entry)
	}
	if err != nil {
		return fmt.Errorf("find its thread: %w", err)
	}
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, entry.ThreadID)
	if err != nil {
		return fmt.Errorf("open its thread: %w", err)
	}
	_, err = windows.ResumeThread(thread)
	return errors.Join(err, windows.CloseHandle(thread))
}

// end kills every member.
func (f *family) end() { _ = windows.CloseHandle(f.job) }
