package cli

import "context"

// Said gives a command an exit code and no message, as its verdict is on stdout.
func Said(code int) error {
	if code == ExitOK {
		return nil
	}
	return exitError{errSaid, code}
}

// Interruptible runs work that has no folder to save but must tidy up after a
// signal, which then gives the exit code.
func Interruptible(parent context.Context, work func(context.Context) error) error {
	ctx, stop := withSignals(parent)
	defer stop()
	err := work(ctx)
	if cause := context.Cause(ctx); cause != nil {
		return cause
	}
	return err
}
