// Package heap trades a little time for memory, where memory matters more.
package heap

import (
	"os"
	"runtime/debug"
)

// CollectSooner halves the garbage that may build up, until restore is called. Tables and
// reports take little of a run's time, but set its peak memory. A user's GOGC stands.
func CollectSooner() (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	before := debug.SetGCPercent(50)
	return func() { debug.SetGCPercent(before) }
}
