//go:build unix && !linux

package bot

import (
	"errors"
	"os/exec"
	"syscall"
)

// tie adds a guard to a process group, which kills it when this program dies and
// so closes the guard's stdin.
func tie(group int) (untie func(), err error) {
	guard := exec.Command("/bin/sh", "-c", "read line; kill -KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	stdin, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := guard.Start(); errors.Is(err, syscall.EPERM) {
		return func() {}, nil // the group is gone already
	} else if err != nil {
		return nil, err
	}
	return func() {
		stdin.Close()
		_ = guard.Wait()
	}, nil
}
