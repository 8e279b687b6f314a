package dominion

import (
	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/param"
	"github.com/marchlands/marchlands/internal/world"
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

// desirability is algorithm 10.
type desirability struct {
	weights
	values, base []int
}

func (d *desirability) start(t *part.Turn) {
	d.values, d.base = grid.Zeroed(d.values, t.Cells), grid.Zeroed(d.base, t.Cells)
}

func (d *desirability) evaluate(t *part.Turn) []int {
	w := &d.weights
	own, enemy, unowned := t.Own().Count(), w.enemyCount*t.EnemyLand.CountBoth(t.Visible), 0
	for c := range t.Dry.Both(t.Visible) {
		if t.Owner[c] == world.Nobody {
			unowned++
		}
	}
	clear(d.values)
	for c := range t.Dry.All() {
		beside := func(set grid.Bits) (n int) {
			for _, step := range &t.Around {
				if set.Has(c + step) {
					n++
				}
			}
			return n
		}
		value, town := 0, 0
		if t.Use[c].IsTown() {
			town = w.towns
		}
		switch {
		case t.Owns(c) && t.AtWar:
			switch t.Use[c] {
			case world.Farm:
				value = w.ownFarm + t.FoodNeed(int(t.Soil[c]))
			case world.MetalMine:
				value = w.ownMine + w.ownOre.Of(int(t.Metal[c]))
			case world.JewelMine:
				value = w.ownMine + w.ownOre.Of(int(t.Jewels[c]))
			case world.Unused:
				value = w.ownOther
			default:
				value = w.ownTown
			}
			value += w.besideEnemy * beside(t.EnemyLand)
			value = world.MulDiv(min(value, 1<<20), enemy*own*int(w.ownScale), max(own, enemy, unowned, 1)*(w.sectorsPerArmy*len(t.Armies)+1)*1000)
		case t.EnemyLand.Has(c):
			value = w.enemyLand + town + w.besideOwn*beside(t.Own())
		case t.Owner[c] == world.Nobody:
			value = t.FoodNeed(int(t.Soil[c])) + int(t.Metal[c]) + int(t.Jewels[c]) + town + w.besideOwn*beside(t.Own())
		}
		base := min(value/w.divisor, t.Width, t.Height)
		final := base * base
		if t.AtWar && base > 0 {
			final += int(t.People[c]) / w.peoplePerPoint
			if t.Use[c] == world.Capital {
				final *= w.capitalFactor
			}
		}
		d.values[c] += final
		if x, y := t.XY(c); t.Visible.Has(c) {
			for j := max(y-base+1, 0); j < min(y+base, t.Height); j++ {
				for i := max(x-base+1, 0); i < min(x+base, t.Width); i++ {
					if r := max(i-x, x-i, j-y, y-j); r > 0 {
						d.values[t.At(i, j)] += base - r
					}
				}
			}
		}
	}
	if t.Logistics != nil {
		for c := range t.Dry.All() {
			d.values[c] += d.values[c] * int(t.Logistics[c]) / 100
		}
	}
	return d.values
}
