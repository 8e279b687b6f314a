package grid

import (
	"math/bits"
	"slices"
)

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
	links   *Links
	starts  Bits    // the first cell of each run
	before  []int32 // by word, the runs that start in earlier words
	zone    []int32 // by run: its parent while joining, then its zone
	// One zone usually has nearly all the cells, and a set of its own spares
	// looking up their runs.
	main      int
	mainCells Bits
	seams     []seam
}

// seam is the cells of one word that each join their run to that of the cell so far back.
type seam struct {
	cells       uint64
	first, back Cell
}

// Label finds the zones of members.
func (z *Zones) Label(g *Grid, members Bits, links *Links) {
	if links == z.links && slices.Equal(members, z.members) {
		return
	}
	z.members, z.links = append(z.members[:0], members...), links
	z.findRuns(g)
	z.findSeams(g)
	z.join()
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

func (z *Zones) findRuns(g *Grid) {
	g.Reset(&z.starts)
	z.before = Zeroed(z.before, len(z.members))
	members := z.members[:g.limit]
	starts, before, west := z.starts[:len(members)], z.before[:len(members)], z.links.west[:len(members)]
	runs, last := 0, uint64(0)
	for i := g.first; i < len(members); i++ {
		here := members[i]
		starts[i], before[i] = here&^((here<<1|last>>63)&west[i]), int32(runs)
		runs, last = runs+bits.OnesCount64(starts[i]), here
	}
	parents := slices.Grow(z.zone[:0], runs)[:runs]
	for run := range parents {
		parents[run] = int32(run)
	}
	z.zone = parents
}

// findSeams lists where runs touch those in the row above, skipping each link
// that joins the same two runs as a link beside it.
func (z *Zones) findSeams(g *Grid) {
	stride, links := Cell(g.Stride), z.links
	seams, n := slices.Grow(z.seams[:0], 3*g.limit)[:3*g.limit], 0
	// These start a row back, which is a whole number of bytes.
	membersBack, startsBack := z.members.bytes()[8*g.first-g.Stride>>3:], z.starts.bytes()[8*g.first-g.Stride>>3:]
	for word, here := range z.members[g.first:g.limit] {
		if here == 0 {
			continue
		}
		i := g.first + word
		starts, above, startsAbove := z.starts[i], wordAt(membersBack, word), wordAt(startsBack, word)
		first := Cell(i << 6)
		north := here & above & links.north[i]
		northOfWest := north << 1 &^ starts
		northWest := here & (above<<1 | z.members[(first-stride-1)>>6]>>((first-stride-1)&63)&1) & links.northWest[i]
		northEast := here & (above>>1 | wordAt(membersBack, word+1)<<63) & links.northEast[i]

		northWest &^= northOfWest | north&^startsAbove
		northEast &^= (north&^starts)>>1 | north&^(startsAbove>>1|wordAt(startsBack, word+1)<<63)
		north &^= northOfWest &^ startsAbove
		seams[n] = seam{north, first, stride}
		n += oneIfAny(north)
		seams[n] = seam{northWest, first, stride + 1}
		n += oneIfAny(northWest)
		seams[n] = seam{northEast, first, stride - 1}
		n += oneIfAny(northEast)
	}
	z.seams = seams[:n]
}

func oneIfAny(word uint64) int { return int((word | -word) >> 63) }

// join unites the runs along all seams. It is one loop, since the end of a loop
// for each seam could not be predicted.
func (z *Zones) join() {
	parents, seams := z.zone, z.seams
	for i := 0; i < len(seams); {
		s := &seams[i]
		c := s.first + Cell(bits.TrailingZeros64(s.cells))
		s.cells &= s.cells - 1
		i += 1 - oneIfAny(s.cells)
		x, y := z.runOf(c), z.runOf(c-s.back)
		// Trees are shallow, so a few steps taken blind spare a loop that is hard to predict.
		a, b := parents[parents[x]], parents[parents[parents[y]]]
		for parents[a] != a || parents[b] != b {
			a, b = parents[a], parents[b]
		}
		root := min(a, b)
		parents[a], parents[b], parents[x], parents[y] = root, root, root, root
	}
}

// markMain picks the zone with most of the runs, by a Boyer-Moore vote. If there
// is none, any zone will do.
func (z *Zones) markMain() {
	z.main, z.mainCells = 0, append(z.mainCells[:0], z.members...)
	if z.Count < 2 {
		z.main = z.Count - 1
		return
	}
	main, lead := int32(NoZone), 0
	for _, zone := range z.zone {
		if lead == 0 {
			main = zone
		}
		lead += 1 - 2*oneIfAny(uint64(zone^main))
	}
	z.main = int(main)
	zones, run, carry := z.zone, 0, uint64(0)
	for i, starts := range z.starts {
		tails, others := z.members[i]&^starts, uint64(0)
		for ; starts != 0; starts, run = starts&(starts-1), run+1 {
			others |= starts & -starts & -uint64(oneIfAny(uint64(zones[run]^main)))
		}
		// An addition carries each start along the rest of its run.
		others |= tails &^ (tails + (others<<1|carry)&tails)
		z.mainCells[i] &^= others
		carry = others >> 63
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
	return z.OfMember(c)
}

// OfMember is Of for a cell that is known to be in a zone.
func (z *Zones) OfMember(c Cell) int { return int(z.zone[z.runOf(c)]) }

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
