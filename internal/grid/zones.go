package grid

import "math/bits"

// Links says which neighbouring sectors may share a zone. Each set marks the
// sectors that are linked to their neighbour in that direction.
type Links struct{ west, northWest, north, northEast Bits }

// NewLinks links the neighbours for which linked, a symmetric test, holds.
func (g *Grid) NewLinks(linked func(a, b Cell) bool) *Links {
	toward := func(step int) Bits {
		set := g.NewBits()
		for c := range g.Inside.All() {
			if other := c + Cell(step); g.Inside.Has(other) && linked(c, other) {
				set.Set(c)
			}
		}
		return set
	}
	return &Links{toward(-1), toward(-g.Stride - 1), toward(-g.Stride), toward(-g.Stride + 1)}
}

// NoZone is the zone of a cell that is in none.
const NoZone = -1

// Zones splits a set of sectors into connected parts, numbered from 0 in the
// order of their first cells. Its zero value is ready for Label.
//
// It works on runs, unbroken stretches of one row, which bit operations find 64
// cells at a time. Only the runs then go through a union-find.
type Zones struct {
	Count   int
	members Bits
	starts  Bits    // the first cell of each run
	before  []int32 // by word, the runs that start in earlier words
	zone    []int32 // by run: its parent while joining, then its zone
	// One zone usually has nearly all the cells, and a set of its own spares
	// looking up their runs.
	main      int
	mainCells Bits
}

// Label finds the zones of members.
func (z *Zones) Label(g *Grid, members Bits, links *Links) {
	z.members = append(z.members[:0], members...)
	g.Reset(&z.starts)
	z.before = Zeroed(z.before, len(members))
	runs := 0
	for i := g.first; i < g.limit; i++ {
		z.starts[i] = members[i] &^ ((members[i]<<1 | members[i-1]>>63) & links.west[i])
		z.before[i] = int32(runs)
		runs += bits.OnesCount64(z.starts[i])
	}
	z.zone = z.zone[:0]
	for run := range runs {
		z.zone = append(z.zone, int32(run))
	}
	for i := g.first; i < g.limit; i++ {
		if members[i] != 0 {
			z.joinToRowAbove(i, Cell(g.Stride), links)
		}
	}
	z.Count = 0
	for run, parent := range z.zone {
		if int(parent) == run {
			z.zone[run] = int32(z.Count)
			z.Count++
		} else {
			z.zone[run] = z.zone[parent] // a parent comes first, so it has its zone
		}
	}
	z.markMain()
}

// markMain picks the zone with most of the runs, by a Boyer-Moore vote. If there
// is none, any zone will do.
func (z *Zones) markMain() {
	main, lead := int32(NoZone), 0
	for _, zone := range z.zone {
		if lead == 0 {
			main = zone
		}
		if lead--; zone == main {
			lead += 2
		}
	}
	z.main, z.mainCells = int(main), append(z.mainCells[:0], z.members...)
	if z.Count < 2 {
		return
	}
	run := 0
	for i, starts := range z.starts {
		for ; starts != 0; starts &= starts - 1 {
			if z.zone[run] != main {
				c := Cell(i<<6 + bits.TrailingZeros64(starts))
				for z.mainCells.Unset(c); z.members.Has(c+1) && !z.starts.Has(c+1); c++ {
					z.mainCells.Unset(c + 1)
				}
			}
			run++
		}
	}
}

// joinToRowAbove joins the runs in word i to those that they touch above,
// skipping each link that joins the same two runs as a link beside it.
func (z *Zones) joinToRowAbove(i int, stride Cell, links *Links) {
	first := Cell(i << 6)
	above := first - stride
	here, starts, startsAbove := z.members[i], z.starts[i], z.starts.From(above)

	north := here & z.members.From(above) & links.north[i]
	northOfWest := north << 1 &^ starts
	northWest := here & z.members.From(above-1) & links.northWest[i]
	northEast := here & z.members.From(above+1) & links.northEast[i]

	z.join(first, north&^(northOfWest&^startsAbove), stride)
	z.join(first, northWest&^northOfWest&^(north&^startsAbove), stride+1)
	z.join(first, northEast&^((north&^starts)>>1)&^(north&^z.starts.From(above+1)), stride-1)
}

func (z *Zones) join(first Cell, cells uint64, back Cell) {
	parents := z.zone
	for ; cells != 0; cells &= cells - 1 {
		c := first + Cell(bits.TrailingZeros64(cells))
		x, y := z.runOf(c), z.runOf(c-back)
		// Trees are shallow, so a few steps taken blind spare a loop that is hard to predict.
		a, b := parents[parents[x]], parents[parents[parents[y]]]
		for parents[a] != a || parents[b] != b {
			a, b = parents[a], parents[b]
		}
		root := min(a, b)
		parents[a], parents[b], parents[x], parents[y] = root, root, root, root
	}
}

func (z *Zones) runOf(c Cell) int32 {
	return z.before[c>>6] + int32(bits.OnesCount64(z.starts[c>>6]<<(^c&63))) - 1
}

// Members returns the set that was labelled. It is not to be changed.
func (z *Zones) Members() Bits { return z.members }

// Of returns a cell's zone, or NoZone.
func (z *Zones) Of(c Cell) int {
	if z.mainCells.Has(c) {
		return z.main
	}
	if !z.members.Has(c) {
		return NoZone
	}
	return int(z.zone[z.runOf(c)])
}

// Main returns the zone that most likely has most of the cells, and those cells.
func (z *Zones) Main() (zone int, cells Bits) { return z.main, z.mainCells }

// Add adds amount to a zone's total for each of its cells that is in both sets.
func (z *Zones) Add(totals []int, a, b Bits, amount int) {
	main := z.mainCells[:len(z.members)]
	a, b = a[:len(main)], b[:len(main)]
	inMain := 0
	for i, word := range z.members {
		word &= a[i] & b[i]
		inMain += bits.OnesCount64(word & main[i])
		for word &^= main[i]; word != 0; {
			// Take the cells up to the start of the next run in one go.
			bit := bits.TrailingZeros64(word)
			later := z.starts[i] &^ (2<<bit - 1)
			inRun := word & (later&-later - 1)
			totals[z.zone[z.runOf(Cell(i<<6+bit))]] += amount * bits.OnesCount64(inRun)
			word &^= inRun
		}
	}
	if inMain > 0 {
		totals[z.main] += amount * inMain
	}
}
