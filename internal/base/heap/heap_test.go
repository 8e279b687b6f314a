package heap

import (
	"runtime/debug"
	"testing"
)

func TestALimitLastsUntilRestoredAndYieldsToGOGC(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(80))
	for gogc, want := range map[string]int{"": 25, "80": 80} {
		t.Setenv("GOGC", gogc)
		restore := LimitGarbage(25)
		during := debug.SetGCPercent(want)
		restore()
		if after := debug.SetGCPercent(80); during != want || after != 80 {
			t.Errorf("with GOGC=%q the percent is %d and then %d, want %d and 80", gogc, during, after, want)
		}
	}
}
