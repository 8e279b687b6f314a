package dominion

import (
	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/game/overlay"
)

// Watch has the player's parts draw on a sheet in every turn from now on.
func (p *Player) Watch(sheet *overlay.Sheet) { p.turn.Sheet = sheet }

func (p *Player) draw() {
	for _, each := range [...]part.Part{p.parts.Economy, p.parts.Diplomacy, p.parts.Recruiter, p.parts.Tactics, p.parts.Logistics} {
		if drawer, ok := each.(part.Drawer); ok {
			drawer.Draw(&p.turn, p.turn.Sheet)
		}
	}
}

// Draw shows the values that Move went by, before its armies crowded them.
func (m *tactics) Draw(_ *part.Turn, sheet *overlay.Sheet) { sheet.Desirability = m.uncrowded }
