package dominion

import (
	"math/bits"

	"github.com/marchlands/marchlands/internal/grid"
)

// spill is step 10.8 in time proportional to the map's area, where ring by ring
// it would take the area times the base squared.
//
// A sector of strength b gives b-r to ring r, which makes a pyramid: b squares
// laid one on another. A square is four marks in a table of differences, at its
// corners, and one pass of running sums turns all the marks into heights.
// The table lasts from turn to turn, so a base that moves by 1 costs 4 marks.
type spill struct {
	grid *grid.Grid
	// cells is by cell. Marks beyond the east and south edges fall in the padding.
	cells []spillCell
	// limit is the cap on a base: the map's shorter side.
	limit int
	// The cell of a mark, clipped to the map, is column[limit+x] + row[limit+y].
	column, row [clipped]grid.Cell
	// squares is how many more may be drawn this turn before it would be quicker
	// to redraw everything. Under 0, the marks are out of date.
	squares int

	sums, diagonal []int32
}

// redrawCost is about the cost of redrawing, in squares for each sector.
const redrawCost = 3

// clipped spans the widest map and its margins. A power of 2 needs no bounds test.
const clipped = 1024

// spillCell keeps together all that the pass of running sums reads.
type spillCell struct {
	marks int32
	// own is the base squared, less the pyramid's peak, which is not spill-over.
	own int32
	// counted masks the sector's people: all ones if the base is over 0.
	counted int32
	// strength is the base, or 0 for a sector that does not spill.
	base, strength int16
}

func (s *spill) start(g *grid.Grid) {
	s.grid, s.squares = g, redrawCost*g.Width*g.Height
	s.limit = min(g.Width, g.Height)
	for i := range clipped {
		s.column[i] = grid.Cell(min(max(i-s.limit, 0), g.Width))
		s.row[i] = g.At(0, min(max(i-s.limit, 0), g.Height))
	}
	s.cells, s.sums = grid.Zeroed(s.cells, g.Cells), grid.Zeroed(s.sums, g.Width)
	s.diagonal = grid.Zeroed(s.diagonal, 3*s.limit+2)
}

// set gives a sector a base, capped at the map's shorter side. It spills if it is visible.
func (s *spill) set(c grid.Cell, base int, visible grid.Bits) {
	base = min(base, s.limit)
	cell := &s.cells[c]
	was, now := int(cell.strength), base*int(visible[c>>6]>>(c&63)&1)
	cell.base, cell.strength = int16(base), int16(now)
	cell.own, cell.counted = int32(base*base-now), int32(-base>>63)
	if was != now {
		s.drawSquares(c, was, now)
	}
}

// setScaled gives sectors that are all in sight a base in ratio to their worth.
func (s *spill) setScaled(sectors grid.Bits, worth []int32, scale ratio) {
	for i, word := range sectors {
		if word == 0 {
			continue
		}
		for moved := movedBases(word, (*[64]spillCell)(s.cells[i<<6:]), (*[64]int32)(worth[i<<6:]), scale, s.limit); moved != 0; moved &= moved - 1 {
			c := grid.Cell(i<<6 + bits.TrailingZeros64(moved))
			s.set(c, scale.of(int(worth[c])), sectors)
		}
	}
}

// movedBases returns the sectors of one word that need setting. Few do, and a
// branch for each would often be mispredicted.
func movedBases(word uint64, cells *[64]spillCell, worth *[64]int32, scale ratio, limit int) (moved uint64) {
	for ; word != 0; word &= word - 1 {
		bit := bits.TrailingZeros64(word) & 63
		base := min(scale.of(int(worth[bit])), limit)
		differs := (base ^ int(cells[bit].base)) | (base ^ int(cells[bit].strength))
		moved |= word & -word & uint64(-differs>>63)
	}
	return moved
}

// drawSquares adds or removes the squares by which two pyramids differ.
func (s *spill) drawSquares(c grid.Cell, was, now int) {
	smallest, end := min(was, now), max(was, now)
	if s.squares -= end - smallest; s.squares < 0 {
		return
	}
	sign := int32(now-was)>>31 | 1
	x, y := s.grid.XY(c)
	x, y, cells := x+s.limit, y+s.limit, s.cells
	for r := smallest; r < end; r++ {
		west, east := s.column[(x-r)&(clipped-1)], s.column[(x+r+1)&(clipped-1)]
		north, south := s.row[(y-r)&(clipped-1)], s.row[(y+r+1)&(clipped-1)]
		cells[north+west].marks += sign
		cells[north+east].marks -= sign
		cells[south+west].marks -= sign
		cells[south+east].marks += sign
	}
}

// settle ends a turn's changes.
func (s *spill) settle() {
	if s.squares < 0 {
		s.redraw()
	}
	s.squares = redrawCost * s.grid.Width * s.grid.Height
}

// redraw marks every pyramid afresh, in constant time each: the corners of its
// squares lie in two unbroken runs, one along each diagonal.
func (s *spill) redraw() {
	g := s.grid
	for c := range s.cells {
		s.cells[c].marks = 0
	}
	for x := range g.Width {
		s.drawDiagonal(x, 0, 1)
		s.drawDiagonal(x, 0, -1)
	}
	for y := 1; y < g.Height; y++ {
		s.drawDiagonal(0, y, 1)
		s.drawDiagonal(g.Width-1, y, -1)
	}
}

// drawDiagonal marks the runs of the sectors on the diagonal that goes down
// from x, y: to the east if dx is 1, and to the west if it is -1.
func (s *spill) drawDiagonal(x, y, dx int) {
	g, margin := s.grid, s.limit
	clear(s.diagonal)
	for i := 0; g.Contains(x+i*dx, y+i); i++ {
		strength := int(s.cells[g.At(x+i*dx, y+i)].strength)
		s.diagonal[margin+i+1-strength]++
		s.diagonal[margin+i+1+strength]--
	}
	if dx < 0 {
		x++ // north-east and south-west corners lie one column further east
	}
	runs := int32(0)
	for i, change := range s.diagonal {
		runs += change
		column, row := x+(i-margin)*dx, y+i-margin
		s.cells[g.At(min(max(column, 0), g.Width), min(max(row, 0), g.Height))].marks += int32(dx) * runs
	}
}

// addUp gives each sector in some rows what the others spill on it, its own base
// squared, and if that is not 0 its people times perPerson, a reciprocal.
func (s *spill) addUp(values []int, wanted rows, people []int32, perPerson int) {
	g, sums := s.grid, s.sums
	clear(sums)
	for y := range wanted.top {
		row := s.cells[g.At(0, y):][:len(sums)]
		for x := range row {
			sums[x] += row[x].marks
		}
	}
	for y := wanted.top; y < wanted.bottom; y++ {
		c := g.At(0, y)
		addUpRow(values[c:], sums, s.cells[c:], people[c:], perPerson)
	}
}

// addUpRow is not inlined, so that its loop has the registers to itself.
//
//go:noinline
func addUpRow(values []int, sums []int32, cells []spillCell, people []int32, perPerson int) {
	values, cells, people = values[:len(sums)], cells[:len(sums)], people[:len(sums)]
	height := int32(0)
	for x := range sums {
		cell := &cells[x]
		column := sums[x] + cell.marks
		sums[x] = column
		height += column
		values[x] = int(height+cell.own) + int(people[x]&cell.counted)*perPerson>>reciprocalBits
	}
}
