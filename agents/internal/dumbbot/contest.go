package dumbbot

import (
	"math/bits"

	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// contest counts, by cell, the armies that can get there this turn.
type contest struct {
	strength, competition []int16
	// threats holds the enemies that can reach a sector that the nation defends.
	threats []world.Seats

	scout  scout
	stacks []stack
	// oneEnemy is all 0 but while an enemy after the first is counted.
	oneEnemy []int16
}

func (k *contest) start(b *world.Board) {
	k.strength, k.competition = grid.Zeroed(k.strength, b.Cells), grid.Zeroed(k.competition, b.Cells)
	k.threats, k.oneEnemy = grid.Zeroed(k.threats, b.Cells), grid.Zeroed(k.oneEnemy, b.Cells)
	k.scout.start(b)
}

// Step 7: strength is the number of the nation's armies that can reach a sector.
func (k *contest) countStrength(v *world.View) {
	clear(k.strength)
	for i := range v.Armies {
		if a := &v.Armies[i]; a.Type != world.Wagon {
			tally(v.Grid, k.strength, stack{a.At, 1, v.LegalMoves(a).Window})
		}
	}
}

// Step 8: competition is the most armies of any one enemy that can reach it.
// Threats are noted for the nation's own sectors among defended.
func (k *contest) countCompetition(v *world.View, defended grid.Bits, militia int) {
	clear(k.competition)
	clear(k.threats)
	first := true
	for seat := range v.Nations {
		if !v.Enemies.Has(seat) {
			continue
		}
		counts := k.oneEnemy
		if first {
			counts = k.competition
		}
		k.stacks = k.scout.appendStacks(k.stacks[:0], v, seat)
		for _, s := range k.stacks {
			tally(v.Grid, counts, s)
		}
		for c := range v.Own().Both(defended) {
			if counts[c] > 0 {
				k.threats[c] = k.threats[c].With(seat)
			}
		}
		if !first {
			k.keepTheGreater(v.Grid)
		}
		first = false
	}
	for _, c := range v.Towns {
		if !v.Owns(c) {
			k.competition[c] += int16(militia)
		}
	}
}

func (k *contest) keepTheGreater(g *grid.Grid) {
	for _, s := range k.stacks {
		for c := range g.Each(s.moves, s.at) {
			k.competition[c], k.oneEnemy[c] = max(k.competition[c], k.oneEnemy[c]), 0
		}
	}
}

// stack is so many armies in one sector that have the same legal moves.
type stack struct {
	at     world.Cell
	armies int16
	moves  grid.Window
}

func tally(g *grid.Grid, counts []int16, s stack) {
	for word := s.moves.Lo; word != 0; word &= word - 1 {
		counts[g.Cell(s.at, grid.Spot(bits.TrailingZeros64(word)))] += s.armies
	}
	for word := s.moves.Hi; word != 0; word &= word - 1 {
		counts[g.Cell(s.at, grid.Spot(64+bits.TrailingZeros64(word)))] += s.armies
	}
}
