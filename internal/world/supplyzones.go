package world

import "github.com/marchlands/marchlands/internal/grid"

// SupplyZones is one nation's zones, after Sami Perttu's proposal for Xconq,
// with what each of them makes. Its zero value is ready for Trace.
type SupplyZones struct {
	grid.Zones
	// By zone.
	Rations, Munitions, Towns []int

	board             *Board
	eligible, scratch grid.Bits
}

// Trace finds a nation's zones: the connected sectors that hold its people or
// one of its producers, and no hostile army. It reads the truth or a view of
// it alike. Of armies it reads only the wagons.
func (z *SupplyZones) Trace(b *Board, s *Sectors, seat int, armies []Army, hostile grid.Bits) {
	z.board = b
	rules, land := b.Rules, s.Land[seat]
	z.eligible = append(z.eligible[:0], s.Peopled...)
	for use := range Uses {
		if u := &rules.Uses[use]; u.Rations+u.Munitions > 0 {
			z.eligible.Or(z.eligible, s.Designated[use])
		}
	}
	z.eligible.And(z.eligible, land)
	for i := range armies {
		if armies[i].Type == Wagon {
			z.eligible.Set(armies[i].At)
		}
	}
	z.eligible.AndNot(z.eligible, hostile)
	z.Label(b.Grid, z.eligible, b.SupplyLinks)

	z.Rations = grid.Zeroed(z.Rations, z.Count)
	z.Munitions = grid.Zeroed(z.Munitions, z.Count)
	z.Towns = grid.Zeroed(z.Towns, z.Count)
	z.count(s, land)
	for i := range armies {
		if a := &armies[i]; a.Type == Wagon && z.eligible.Has(a.At) {
			z.Rations[z.Of(a.At)] += rules.Supply.WagonRations * a.Men / rules.Types[Wagon].Men
		}
	}
}

// count credits each zone with the towns and the produce of a nation's land in it:
// the main zone's by counting bits, and the few sectors elsewhere one by one.
func (z *SupplyZones) count(s *Sectors, land grid.Bits) {
	if z.Count == 0 {
		return
	}
	uses := &z.board.Rules.Uses
	main, cells := z.Main()
	z.scratch = append(z.scratch[:0], land...)
	z.scratch.And(z.scratch, cells)
	z.Towns[main] = z.scratch.CountBoth(z.board.TownSites)
	for use := range Uses {
		if u := &uses[use]; u.Rations+u.Munitions > 0 {
			sectors := z.scratch.CountBoth(s.Designated[use])
			z.Rations[main] += sectors * u.Rations
			z.Munitions[main] += sectors * u.Munitions
		}
	}
	z.scratch.AndNot(land, cells)
	for c := range z.scratch.Both(z.eligible) {
		zone, u := z.Of(c), &uses[s.Use[c]]
		z.Rations[zone] += u.Rations
		z.Munitions[zone] += u.Munitions
		if z.board.TownSites.Has(c) {
			z.Towns[zone]++
		}
	}
}

// Serving returns the zone that supplies an army in a sector: the one that it
// stands in, or else the neighbouring one with most rations, or else NoZone.
func (z *SupplyZones) Serving(c Cell) int {
	best := z.Of(c)
	if best != grid.NoZone {
		return best
	}
	b := z.board
	for _, step := range &b.Around {
		zone := z.Of(c + step)
		if zone == grid.NoZone || b.Rules.Supply.Barrier[b.Terrain[c]][b.Terrain[c+step]] {
			continue
		}
		if best == grid.NoZone || z.Rations[zone] > z.Rations[best] {
			best = zone
		}
	}
	return best
}
