// Package heap trades a little time for memory, where memory matters more.
package heap

import (
	"os"
	"runtime/debug"
)

// LimitGarbage lets garbage build up to only a percent of what is in use, until restore is
// called. Tables and reports take little of a run's time, but set its peak memory. A
// user's GOGC stands. The setting is the whole process's, so calls must nest.
func LimitGarbage(percent int) (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	before := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(before) }
}
