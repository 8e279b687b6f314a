package bot

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// tie has the kernel kill a process group when this program dies, in whatever way.
// A parent-death signal would spare the bot's children. So this program holds both
// ends of an unused pipe, each set to send SIGKILL when the other is closed.
func tie(group int) (untie func(), err error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	for _, end := range []uintptr{r.Fd(), w.Fd()} {
		_, owner := unix.FcntlInt(end, unix.F_SETOWN, -group)
		_, signal := unix.FcntlInt(end, unix.F_SETSIG, int(unix.SIGKILL))
		_, async := unix.FcntlInt(end, unix.F_SETFL, unix.O_ASYNC)
		if err := errors.Join(owner, signal, async); err != nil {
			closeAll(r, w)
			return nil, err
		}
	}
	return func() { closeAll(r, w) }, nil
}
