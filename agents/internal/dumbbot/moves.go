package dumbbot

import (
	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/base/rng"
	"github.com/marchlands/marchlands/internal/game/grid"
	"github.com/marchlands/marchlands/internal/game/world"
)

// Move orders the armies one at a time, in a random order (step 12).
func (b *bot) Move(t *part.Turn) {
	if b.field == nil {
		b.field = b.fieldFor(t.View, season(t.Turn))
	}
	b.reachCounts.countStrength(t.View)
	b.sizeUpAssaults(t)
	b.rateMoves(t)
	b.plan.begin(t.View)
	for i := range t.Armies {
		if a := &t.Armies[i]; a.Order != world.NoOrder && !a.Type.IsCarrier() {
			b.claim(t, a)
		}
	}
	rng.Shuffle(&b.dice, b.plan.queue)
	for _, i := range b.plan.queue {
		if a := &t.Armies[i]; a.Order == world.NoOrder {
			b.order(t, a)
		}
	}
	for _, i := range b.plan.queue {
		if a := &t.Armies[i]; a.Order == world.Hold {
			b.supportNeighbour(t, a)
		}
	}
	b.report(t)
}

func (b *bot) order(t *part.Turn, a *world.Army) {
	for a.Order == world.NoOrder {
		b.listMoves(t, a)
		to := world.Cell(b.choose())
		b.countChoice(to)
		if t.Sheet != nil {
			b.explainChoice(t, a, to)
		}
		if to == a.At {
			hold(t, a)
			break
		}
		b.waitForOccupants(t, a, to)
		switch {
		case !b.plan.taken.Has(to): // as a town is until enough are sent to it (step 15)
			part.Must(t.Move(a.ID, to, world.Occupy))
		case b.plan.needsSupport.Has(to) && t.Distance(a.At, to) == 1: // step 15
			part.Must(t.Support(a.ID, to))
		} // step 16: else it picks again, and that sector is now off its list
	}
	if t.Sheet != nil {
		b.explainOrder(t, a)
	}
	b.claim(t, a)
}

// listMoves lists where an army could go, stay or lend support.
func (b *bot) listMoves(t *part.Turn, a *world.Army) {
	open := b.plan.open(t.View, a).AndNot(t.Window(b.assaults.hopeless, a.At)).Or(grid.Square(0))
	b.newList()
	if b.proximity.whole(b.field[a.At]) < b.faintField && b.townDistances.reaches(t.View, b.stakes, a.At) {
		for c := range t.Each(open, a.At) {
			if b.townDistances.noFurther(c, a.At) {
				b.options.add(int(c), -int(b.townDistances.steps[c]))
			}
		}
		return
	}
	b.addMoves(t.Grid, open, a.At)
}

// Step 13: it stays. On land that is not yet its own, staying takes the sector.
func hold(t *part.Turn, a *world.Army) {
	if !t.Owns(a.At) && t.CanCapture(a) {
		part.Must(t.Move(a.ID, a.At, world.Occupy))
		return
	}
	part.Must(t.Hold(a.ID))
}

// Step 14: the armies in the chosen sector decide first, until one stays. The
// sector of an army that waits is closed to them, so no wait is circular.
func (b *bot) waitForOccupants(t *part.Turn, a *world.Army, to world.Cell) {
	p := &b.plan
	for i := p.first[to]; i != noArmy && !p.taken.Has(to); i = p.next[i] {
		if occupant := &t.Armies[i]; occupant.Order == world.NoOrder {
			wasTaken := p.taken.Has(a.At)
			p.taken.Set(a.At)
			b.order(t, occupant)
			if !wasTaken {
				p.taken.Unset(a.At)
			}
		}
	}
}

// claim notes where an army with an order will be, and whether it needs help there.
func (b *bot) claim(t *part.Turn, a *world.Army) {
	at, copesWith := a.At, b.holderCopesWith
	if a.Order.IsMove() && a.Target != a.At {
		at, copesWith = a.Target, b.moverCopesWith
	}
	if k := &b.assaults; k.defended.Has(at) {
		town := t.TownAt[at]
		if k.lacking[town] -= t.TypeOf(a).Force(a.Men); k.lacking[town] > 0 || !t.CanCapture(a) {
			return // it cannot succeed yet, so others may join it
		}
	}
	b.plan.taken.Set(at)
	if b.reachCounts.competition.at(at) > copesWith {
		b.plan.askForSupport(t.View, at)
	}
}

// Step 17: a hold becomes a support of the best neighbour that needs one.
func (b *bot) supportNeighbour(t *part.Turn, a *world.Army) {
	best, bestValue := grid.Nowhere, 0
	for c := range t.Each(b.plan.supportable(t.View, a), a.At) {
		if value := withLogistics(t, c, b.moveValue(c)); best == grid.Nowhere || value > bestValue {
			best, bestValue = c, value
		}
	}
	if best != grid.Nowhere {
		part.Must(t.Support(a.ID, best))
		if t.Sheet != nil {
			b.explainLateSupport(t, a)
		}
	}
}

// Retreat is step 19: the same choice, among the sectors where no own army is
// or is going. If there is none, sharing a sector beats being lost.
func (b *bot) Retreat(t *part.Turn, _ *world.Army, options []world.Cell) world.Cell {
	if b.crowdedOn != t.Turn {
		b.crowdedOn = t.Turn
		t.Reset(&b.crowded)
		for i := range t.Armies {
			b.crowded.Set(t.Armies[i].At)
		}
	}
	b.newList()
	for _, share := range [...]bool{false, true} {
		for _, c := range options {
			if b.crowded.Has(c) == share {
				b.options.add(int(c), withLogistics(t, c, b.moveValue(c)))
			}
		}
		if len(b.options.list) > 0 {
			break
		}
	}
	to := world.Cell(b.choose())
	b.crowded.Set(to)
	return to
}
