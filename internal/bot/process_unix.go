//go:build unix

package bot

import (
	"os"
	"os/exec"
	"syscall"
)

// startGroup starts a command in a process group of its own, out of the reach of
// Ctrl-C. The group lives until end is called or this program dies.
func startGroup(cmd *exec.Cmd) (end func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	group := cmd.Process.Pid
	untie, err := tie(group)
	if err != nil {
		_ = syscall.Kill(-group, syscall.SIGKILL)
		_ = cmd.Wait()
		return nil, err
	}
	return func() {
		_ = syscall.Kill(-group, syscall.SIGKILL) // it may be empty by now
		untie()
	}, nil
}

// interrupted reports whether a process was told to stop, as a shell would see it.
func interrupted(state *os.ProcessState) bool {
	signal := syscall.Signal(state.ExitCode() - 128)
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		signal = status.Signal()
	}
	return signal == syscall.SIGINT || signal == syscall.SIGTERM
}
