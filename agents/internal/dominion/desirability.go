package dominion

import (
	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/game/grid"
	"github.com/marchlands/marchlands/internal/game/world"
	"github.com/marchlands/marchlands/internal/param"
)

// weights holds the constants of algorithm 10.
type weights struct {
	enemyCount                           int
	ownFarm, ownMine, ownTown, ownOther  int
	ownOre                               param.Milli
	besideEnemy, sectorsPerArmy          int
	enemyLand, besideOwn, divisor        int
	peoplePerPoint, capitalFactor, towns int
	ownScale                             param.Milli
}

func (w *weights) declare(s *param.Set) {
	s.Int(&w.enemyCount, "enemy_count_factor", 2, 0, 100, "times that each enemy sector in sight is counted (step 10.1)")
	s.Int(&w.ownFarm, "own_farm_value", 3, 0, 100, "value of an own farm, before its soil (step 10.3)")
	s.Int(&w.ownMine, "own_mine_value", 3, 0, 100, "value of an own mine, before its ore (step 10.3)")
	s.Decimal(&w.ownOre, "own_ore_value", 1.3, 0, 10, "value of each point of ore in an own mine (step 10.3)")
	s.Int(&w.ownTown, "own_town_value", 11, 0, 100, "value of an own town (step 10.3)")
	s.Int(&w.ownOther, "own_other_value", 2, 0, 100, "value of an own sector with no designation (step 10.3)")
	s.Int(&w.besideEnemy, "enemy_neighbour_value", 1, 0, 20, "value that each enemy neighbour adds to an own sector (step 10.4)")
	s.Int(&w.sectorsPerArmy, "sectors_per_army", 3, 0, 100, "own sectors that an army is reckoned to guard (step 10.4)")
	s.Int(&w.enemyLand, "enemy_land_value", 12, 0, 100, "value of an enemy sector (step 10.5)")
	s.Int(&w.besideOwn, "own_neighbour_value", 1, 0, 20, "value that each own neighbour adds to an enemy or unowned sector (steps 10.5, 10.6)")
	s.Int(&w.divisor, "value_divisor", 2, 1, 16, "a sector's value over this is its base desirability (steps 10.4 to 10.6)")
	s.Int(&w.peoplePerPoint, "people_per_point", 25, 1, 10_000, "people who add a point of desirability at war (step 10.7)")
	s.Int(&w.capitalFactor, "capital_factor", 2, 0, 100, "multiplies a capital's desirability at war (step 10.7)")
	s.Int(&w.towns, "town_value", 0, 0, 100, "extra value of a neutral or enemy town; Dominion has none")
	s.Decimal(&w.ownScale, "own_land_scale", 1, 0, 10, "multiplies the value of own land; under 1, fewer armies stay home")
}

// desirability is the fast form of plainDesirability, algorithm 10. It lasts from
// turn to turn, and revalues only the sectors where something has changed.
type desirability struct {
	weights
	tracker tracker
	spill   spill

	// By cell. worth is an own sector's value before the ratios of step 10.4.
	worth  []int32
	values []int
}

func (d *desirability) start(t *part.Turn) {
	d.worth, d.values = grid.Zeroed(d.worth, t.Cells), grid.Zeroed(d.values, t.Cells)
	d.tracker.start(t)
	d.spill.start(t.Grid)
}

// evaluate returns the desirability, by cell, of the sectors in some rows. The
// caller may change it.
func (d *desirability) evaluate(t *part.Turn, wanted rows) []int {
	// 10.2: find each sector's base desirability, by who owns it.
	changed, divided := d.tracker.changes(t, wanted), newRatio(1, d.divisor)
	for c := range changed.Both(t.EnemyLand) {
		d.spill.set(c, divided.of(d.enemyWorth(t, c)), t.Visible)
	}
	for c := range changed.Both(d.tracker.unowned) {
		d.spill.set(c, divided.of(d.unownedWorth(t, c)), t.Visible)
	}
	for c := range changed.Both(d.tracker.atPeace) { // a friend's, or our own in peace
		d.spill.set(c, 0, t.Visible)
	}
	if t.AtWar {
		for c := range changed.Both(t.Own()) {
			d.worth[c] = int32(d.ownWorth(t, c))
		}
		d.weighOwnLand(t)
	}

	// 10.7 and 10.8: square it, and add what spills over from the sectors in sight.
	d.spill.flush()
	d.finish(t, wanted)

	if t.Logistics != nil {
		first, end := wanted.cells(t.Grid)
		values := d.values[first:end]
		for i, percent := range t.Logistics[first:end] {
			values[i] += values[i] * int(percent) / 100
		}
	}
	return d.values
}

// ownWorth is step 10.3, and the start of 10.4: what there is to guard, and how
// near the enemy is.
func (d *desirability) ownWorth(t *part.Turn, c world.Cell) int {
	threat := d.besideEnemy * int(d.tracker.enemyNeighbours[c])
	switch t.Use[c] {
	case world.Farm:
		return threat + d.ownFarm + d.tracker.soilWorth[t.Soil[c]]
	case world.MetalMine:
		return threat + d.ownMine + d.ownOre.Of(int(t.Metal[c]))
	case world.JewelMine:
		return threat + d.ownMine + d.ownOre.Of(int(t.Jewels[c]))
	case world.Town, world.Capital:
		return threat + d.ownTown
	default:
		return threat + d.ownOther
	}
}

// weighOwnLand is the rest of step 10.4: home matters more when much enemy land
// is in sight, and when there are few armies to guard it.
func (d *desirability) weighOwnLand(t *part.Turn) {
	// 10.1: count the land in sight.
	own, enemy, unowned := t.Own().Count(), d.enemyCount*t.EnemyLand.CountBoth(t.Visible), d.tracker.unowned.CountBoth(t.Visible)
	most := max(own, enemy, unowned, 1)

	guarded := d.sectorsPerArmy*len(t.Armies) + 1
	scaled := newRatio(enemy*own*int(d.ownScale), most*guarded*d.divisor*int(param.One))
	d.spill.setScaled(t.Own(), d.worth, scaled)
}

// enemyWorth is step 10.5: all enemy land is alike, but for how near it is.
func (d *desirability) enemyWorth(t *part.Turn, c world.Cell) int {
	return d.enemyLand + d.foreignExtras(t, c)
}

// unownedWorth is step 10.6: what the sector would yield.
func (d *desirability) unownedWorth(t *part.Turn, c world.Cell) int {
	return d.tracker.soilWorth[t.Soil[c]] + int(t.Metal[c]) + int(t.Jewels[c]) + d.foreignExtras(t, c)
}

func (d *desirability) foreignExtras(t *part.Turn, c world.Cell) int {
	extra := d.besideOwn * int(d.tracker.ownNeighbours[c])
	if t.Use[c].IsTown() {
		extra += d.towns
	}
	return extra
}

// finish is step 10.7, to which it adds the spill-over.
func (d *desirability) finish(t *part.Turn, wanted rows) {
	// At war people count too, in any sector that is wanted at all.
	perPoint := 0
	if t.AtWar {
		perPoint = d.peoplePerPoint
	}
	d.spill.addUp(d.values, wanted, t.People, perPoint)

	for c := range t.Designated[world.Capital].All() {
		if base := int(d.spill.peaks[c].Base); t.AtWar && base > 0 {
			d.values[c] += (d.capitalFactor - 1) * (base*base + int(t.People[c])/d.peoplePerPoint)
		}
	}
}
