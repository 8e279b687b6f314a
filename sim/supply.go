package sim

import (
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

type supply struct {
	zones              world.SupplyZones
	hostile            grid.Bits
	fed                []*world.Army // those in a zone, in step with the claims
	rations, munitions []claim
	depot              depot
}

// run supplies every nation's armies through its zones, and then feeds them.
// Armies that starve still block supply this turn, so no nation gains by its turn
// coming later.
func (p *supply) run(s *world.State) {
	if !s.Rules.Supply.Enabled {
		return
	}
	for _, n := range s.Nations {
		if s.Living.Has(n.Seat) {
			p.deliver(s, n)
			feed(s, n)
		}
	}
	for _, n := range s.Nations {
		n.Bury()
	}
}

func (p *supply) deliver(s *world.State, n *world.View) {
	s.Reset(&p.hostile)
	for _, other := range s.Nations {
		if n.Enemies.Has(other.Seat) {
			for i := range other.Armies {
				p.hostile.Set(other.Armies[i].At)
			}
		}
	}
	p.zones.Trace(s.Board, &s.Sectors, n.Seat, n.Armies, p.hostile)

	rules := &s.Rules.Supply
	p.fed, p.rations, p.munitions = p.fed[:0], p.rations[:0], p.munitions[:0]
	for i := range n.Armies {
		a := &n.Armies[i]
		if n.TypeOf(a).Role == world.Spirit {
			continue
		}
		// What the fallen carried is lost with them.
		a.Rations = min(a.Rations, a.Men*rules.RationTurns)
		a.Munitions = min(a.Munitions, a.Men*rules.MunitionBattles)

		zone := p.zones.Serving(a.At)
		linked := zone != grid.NoZone && p.zones.Towns[zone] > 0
		if a.Linked != linked && s.Log != nil {
			recordSupplyLine(s, n, a, linked)
		}
		if a.Linked && !linked {
			n.Tally.SupplyCuts++
		}
		if a.Linked = linked; zone != grid.NoZone {
			p.fed = append(p.fed, a)
			p.rations = append(p.rations, claim{zone: zone, wants: a.Men*(rules.RationTurns+1) - a.Rations})
			p.munitions = append(p.munitions, claim{zone: zone, wants: a.Men*rules.MunitionBattles - a.Munitions})
		}
	}
	p.depot.share(p.rations, p.zones.Rations, rules.Sharing)
	p.depot.share(p.munitions, p.zones.Munitions, rules.Sharing)
	for i, a := range p.fed {
		a.Rations += p.rations[i].gets
		a.Munitions += p.munitions[i].gets
	}
}

// feed gives each man a ration. A share of those who get none is lost.
func feed(s *world.State, n *world.View) {
	for i := range n.Armies {
		a := &n.Armies[i]
		if n.TypeOf(a).Role == world.Spirit {
			continue
		}
		unfed := a.Men - a.Rations
		a.Rations = max(-unfed, 0)
		if unfed > 0 {
			n.Tally.LostToHunger += thinRecorded(s, n, a, s.Rules.Supply.Starvation.Of(unfed), world.Starved, unfed)
		}
	}
}
