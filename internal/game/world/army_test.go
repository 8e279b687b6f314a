package world_test

import (
	"testing"
	"unsafe"

	"github.com/marchlands/marchlands/internal/game/world"
)

func TestAnArmyFitsInACacheLine(t *testing.T) {
	if size := unsafe.Sizeof(world.Army{}); size > 64 {
		t.Errorf("an army takes %d bytes", size)
	}
}
