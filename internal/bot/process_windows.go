package bot

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startGroup starts a command out of the reach of Ctrl-C, in a job that lives until
// end is called or this program dies.
func startGroup(cmd *exec.Cmd) (end func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	end = func() { _ = windows.CloseHandle(job) }
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		end()
		return nil, err
	}
	if err := confine(cmd.Process, job); err != nil {
		end()
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return nil, err
	}
	return end, nil
}

func confine(p *os.Process, job windows.Handle) (err error) {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	if gone := p.WithHandle(func(h uintptr) { err = windows.AssignProcessToJobObject(job, windows.Handle(h)) }); gone != nil {
		return gone
	}
	return err
}

// interrupted is false: Windows does not signal every process of a job.
func interrupted(*os.ProcessState) bool { return false }
