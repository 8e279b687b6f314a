package dominion

import (
	"fmt"

	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/game/overlay"
	"github.com/marchlands/marchlands/internal/game/world"
)

// explain words the order that an army has just chosen, before it crowds its own target.
func (m *tactics) explain(t *part.Turn, a *world.Army, values []int) {
	to, patrol := a.Target, a.Order == world.Patrol
	r := overlay.Reason{Army: a.ID, Measure: "desirability after crowding", Chosen: to}
	r.OfferWindow(t.Grid, t.LegalMoves(a).Window, a.At, func(c world.Cell) int { return values[c] })
	deed, step, quality := "occupies", "7.2", "desirable"
	if to == a.At {
		deed = "stays in"
	}
	if patrol {
		deed, step = "patrols", "7.3"
	}
	byPeople := patrol && m.patrolsAtHome
	if byPeople {
		r.Measure, quality = "own people not yet patrolled", "populous"
	}
	r.Rule = fmt.Sprintf("It %s %s, at %d the most %s of %s in reach (step %s).",
		deed, part.Place(t.View, to), values[to], quality, part.Some(len(r.Options), "sector", "sectors"), step)
	if !byPeople {
		r.Rule += part.LogisticsAt(t, to) + m.crowdedOut(t, a, values)
	}
	if _, equal := r.Standing(values[to]); equal > 1 {
		r.Rule += fmt.Sprintf(" The dice broke a tie of %d.", equal)
	}
	if t.Sheet.ReasonOf(a.ID) != nil { // step 7.3 takes up every patrol, even one with an order
		r.Rule += " This replaces the order that logistics gave it."
	}
	t.Sheet.Explain(r)
}

// crowdedOut says what crowding did to the sector that an army would have taken, had it chosen first.
func (m *tactics) crowdedOut(t *part.Turn, a *world.Army, values []int) string {
	first := a.Target
	for c := range t.LegalMoves(a).All() {
		if m.uncrowded[c] > m.uncrowded[first] {
			first = c
		}
	}
	if values[first] == m.uncrowded[first] {
		return ""
	}
	return fmt.Sprintf(" Armies that chose earlier had crowded %s from %d down to %d.", part.Place(t.View, first), m.uncrowded[first], values[first])
}
