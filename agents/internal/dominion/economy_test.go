package dominion

import (
	"strings"
	"testing"

	"github.com/marchlands/marchlands/agents/internal/part"
)

// uses lists the designations of the nation's land, from west to east.
func uses(t *part.Turn) string {
	var all []string
	for c := range t.Own().All() {
		all = append(all, t.Use[c].String())
	}
	return strings.ReplaceAll(strings.Join(all, " "), "_mine", "")
}

func TestSummon(t *testing.T) {
	summoned := func(t *testing.T, facts string) *part.Turn {
		p, turn := begin(t, strip+"A magic 3000\n"+facts)
		p.parts.Economy.Summon(turn)
		return turn
	}
	t.Run("6.1 at war, with more than one spell point", func(t *testing.T) {
		expect(t, summoned(t, "A spell_points 9").HasMage, false)
		expect(t, summoned(t, "war A B\nA spell_points 1").HasMage, false)
		expect(t, summoned(t, "war A B\nA spell_points 2").HasMage, true)
	})
	t.Run("6.2 initiates a mage if it can afford one", func(t *testing.T) {
		expect(t, summoned(t, "war A B\nA spell_points 2 jewels 5000").Stock.Jewels, 0)
		expect(t, summoned(t, "war A B\nA spell_points 2 jewels 5000 mage 1").Stock.Jewels, 5000)
		expect(t, roster(summoned(t, "war A B\nA spell_points 2 jewels 4999")), "")
	})
	t.Run("6.3 the dearest plain spirit, while points last", func(t *testing.T) {
		// 29 = 15 + 5 + 5 + 3 + 1. The wyvern, at 9, flies.
		turn := summoned(t, "war A B\nA spell_points 29")
		expect(t, roster(turn), "dragon 1000 at 0,0; hydra 250 at 0,0; hydra 250 at 0,0; ettin 150 at 0,0")
		expect(t, turn.SpellPoints.Of(1), 1)
	})
}

func TestRedesignate(t *testing.T) {
	const mines = `A@ A. A. A. A. A. A. B@

		turn 6
		A tax 0
		rule economy.farm_food 1
		at 1,0 use metal_mine soil 2
		at 2,0 use metal_mine soil 7
		at 3,0 use jewel_mine soil 4
		at 4,0 use jewel_mine soil 9
		at 5,0 use metal_mine soil 0
		at 6,0 use metal_mine soil 0
	`
	const untouched, halved = "capital metal metal jewel jewel metal metal", "capital metal farm jewel farm metal metal"
	// Each mine's 10 people would grow 10 x (soil + 1) food.
	after := func(t *testing.T, text string, lacking, joblessPercent int, given ...any) string {
		p, turn := begin(t, text, given...)
		turn.Ledger.Made.Food = turn.Ledger.Eaten - lacking
		turn.Ledger.Workers, turn.Ledger.Jobless = 100-joblessPercent, joblessPercent
		p.parts.Economy.Designate(turn)
		return uses(turn)
	}
	t.Run("8.1 mines are spared early, with food enough, or with many jobless", func(t *testing.T) {
		expect(t, after(t, mines+"turn 5", 900, 0), untouched)
		expect(t, after(t, mines, 0, 0), untouched)
		expect(t, after(t, mines, 900, 11), untouched)
		expect(t, after(t, mines, 900, 10), halved)
	})
	t.Run("8.2 best soil first, and never barren mines", func(t *testing.T) {
		expect(t, after(t, mines, 1, 0), "capital metal metal jewel farm metal metal")
		expect(t, after(t, mines, 900, 0, "convert_percent", 100), "capital farm farm farm farm metal metal")
	})
	t.Run("8.3 stops at food enough, half of each list, or no money", func(t *testing.T) {
		expect(t, after(t, mines, 100, 0), "capital metal metal jewel farm metal metal")
		expect(t, after(t, mines, 101, 0), halved)
		// Half of three is taken as two.
		odd := strings.Replace(mines, "5,0 use metal_mine soil 0", "5,0 use metal_mine soil 8", 1)
		expect(t, after(t, odd, 900, 0), "capital metal farm jewel farm farm metal")
		expect(t, after(t, mines+"A money 1999", 900, 0), "capital metal metal jewel farm metal metal")
	})
	t.Run("8.4 only sectors with no designation", func(t *testing.T) {
		expect(t, after(t, strip+"at 2,0 use farm metal 7\nat 3,0 use jewel_mine", 0, 0), "capital farm farm jewel farm")
		expect(t, after(t, strip+"A money 2999", 0, 0), "capital farm farm none none")
	})
	t.Run("8.5 a farm without ore, and else the richer mine", func(t *testing.T) {
		expect(t, after(t, strip+"at 2,0 metal 1 soil 10\nat 3,0 metal 2 jewels 3\nat 4,0 metal 3 jewels 3", 0, 0), "capital farm metal jewel metal")
		const empty = strip + "at 1,0 soil 0\nat 2,0 people 0"
		expect(t, after(t, empty, 0, 0), "capital metal farm farm farm")
		expect(t, after(t, empty, 0, 0, "skip_empty_sectors", true), "capital none none farm farm")
	})
}
