package xconq

import (
	"slices"

	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/game/overlay"
)

// Draw shows the percents that it gave the tactics.
func (*planner) Draw(t *part.Turn, sheet *overlay.Sheet) {
	sheet.Logistics = slices.Grow(sheet.Logistics, len(t.Logistics))
	for _, percent := range t.Logistics {
		sheet.Logistics = append(sheet.Logistics, int(percent))
	}
}
