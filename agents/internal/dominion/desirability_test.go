package dominion

import (
	"testing"
)

// In border, A sees 5x5 sectors: 9 own, 4 of B's and 12 unowned. At war, own land
// is scaled by 8/12 x 9/(3+1) / 2 = 0.75.
const border = `
	A@ A. A. .  .  . . . .
	A. A. A. B. B. . . . .
	A. A. A. B. B. . . . .
	.  .  .  .  .  . . . .
	.  .  .  .  .  . . . .
	.  .  .  .  .  . . . .
	.  .  .  .  .  . . * .
	.  .  .  .  .  . . . .
	~  .  .  .  .  . . . B@

	A spears 100 at 0,0
`

// In sea, A sees the islet, whose base is 8/2, but not B's capital.
const sea = `
	A@ ~ ~ ~ ~ ~ ~
	~  ~ ~ ~ ~ ~ ~
	~  ~ . ~ ~ ~ ~
	~  ~ ~ ~ ~ ~ ~
	~  ~ ~ ~ ~ ~ ~
	~  ~ ~ ~ ~ ~ ~
	~  ~ ~ ~ ~ ~ B@

	at 2,2 soil 8 people 110
`

// desire returns a position's base and final desirabilities, by column and row.
func desire(t *testing.T, text string, given ...any) (base, final func(x, y int) int) {
	p, turn := begin(t, text, given...)
	d := &p.parts.Tactics.(*tactics).desire
	values := d.evaluate(turn, rows{0, turn.Height})
	return func(x, y int) int { return int(d.spill.peaks[turn.At(x, y)].Base) },
		func(x, y int) int { return values[turn.At(x, y)] }
}

func TestDesirability(t *testing.T) {
	const atWar = border + "war A B\n"
	t.Run("10.1 counts what is in sight, enemy land twice", func(t *testing.T) {
		base, _ := desire(t, atWar)
		expect(t, base(0, 0), 8) // 11 x 0.75
		base, _ = desire(t, atWar+"rule fog false")
		expect(t, base(0, 0), 1) // 11 x 10/66 x 9/4 / 2
	})
	t.Run("10.2 in peace only unowned land is wanted", func(t *testing.T) {
		base, _ := desire(t, border)
		expect(t, []int{base(0, 0), base(3, 1), base(0, 8), base(4, 4)}, []int{0, 0, 0, 2})
	})
	t.Run("10.3 own land at war", func(t *testing.T) {
		base, _ := desire(t, atWar+"at 1,0 use farm\nat 1,1 use metal_mine metal 2\nat 1,2 use jewel_mine jewels 7")
		// Three quarters of 3+5, 3+2, 3+9 and 2.
		expect(t, []int{base(1, 0), base(1, 1), base(1, 2), base(0, 1)}, []int{6, 3, 9, 1})
	})
	t.Run("10.4 enemy neighbours raise it, and armies lower it", func(t *testing.T) {
		base, _ := desire(t, atWar)
		expect(t, []int{base(2, 0), base(2, 1)}, []int{2, 3}) // of 2+1 and 2+2
		base, _ = desire(t, atWar+"A spears 100 at 0,0")
		expect(t, base(0, 0), 4) // 11 x 8/12 x 9/7 / 2
		base, _ = desire(t, atWar, "own_land_scale", 0.25)
		expect(t, base(0, 0), 2)
	})
	t.Run("10.5 enemy land", func(t *testing.T) {
		base, _ := desire(t, atWar)
		expect(t, []int{base(3, 1), base(4, 1), base(8, 8)}, []int{(12 + 3) / 2, 12 / 2, 12 / 2})
	})
	t.Run("10.6 unowned land", func(t *testing.T) {
		base, _ := desire(t, border+"at 4,4 soil 3 metal 4 jewels 5\nat 6,0 metal 90")
		// A town is as any other sector, and the map's side is the cap.
		expect(t, []int{base(4, 4), base(1, 3), base(7, 6), base(6, 0)}, []int{12 / 2, (5 + 3) / 2, 5 / 2, 9})
		base, _ = desire(t, border, "town_value", 10)
		expect(t, []int{base(7, 6), base(7, 7)}, []int{15 / 2, 5 / 2})

		p, turn := begin(t, border)
		turn.Ledger.Eaten = 3000
		d := &p.parts.Tactics.(*tactics).desire
		d.evaluate(turn, rows{0, 9})
		expect(t, d.spill.peaks[turn.At(4, 4)].Base, 5*3/2)
	})
	t.Run("10.7 the base squared, and at war its people and double for a capital", func(t *testing.T) {
		_, final := desire(t, sea)
		expect(t, final(2, 2), 16)
		_, final = desire(t, sea+"war A B")
		expect(t, final(2, 2), 16+110/25)
		expect(t, final(0, 0), 2) // with no enemy land in sight its base is 0: only spill-over
		_, final = desire(t, sea+"war A B\nrule fog false")
		expect(t, final(6, 6), (36+2000/25)*2)
	})
	t.Run("10.8 a sector in sight spills over in square rings", func(t *testing.T) {
		_, final := desire(t, sea)
		expect(t, []int{final(3, 2), final(1, 1), final(4, 3), final(5, 5), final(5, 0), final(6, 2)}, []int{3, 3, 2, 1, 1, 0})
		_, final = desire(t, sea+"war A B")
		expect(t, []int{final(6, 6), final(6, 5)}, []int{2 * 36, 0})
	})
}
