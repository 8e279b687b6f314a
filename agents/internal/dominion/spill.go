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
	// These are the grid's, kept at hand.
	origin, width, height, stride int
	// squares is how many more may be drawn this turn before it would be quicker
	// to redraw everything. Under 0, the marks are out of date.
	squares int

	columns, diagonal []int32
}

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
	s.grid, s.squares = g, g.Width*g.Height
	s.origin, s.width, s.height, s.stride = int(g.At(0, 0)), g.Width, g.Height, g.Stride
	s.cells, s.columns = grid.Zeroed(s.cells, g.Cells), grid.Zeroed(s.columns, g.Width)
	s.diagonal = grid.Zeroed(s.diagonal, 3*min(g.Width, g.Height)+2)
}

// set gives a sector a base, capped at the map's shorter side. It spills if it is visible.
func (s *spill) set(c grid.Cell, base int, visible grid.Bits) {
	base = min(base, s.width, s.height)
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
	limit := min(s.width, s.height)
	for i, word := range sectors {
		for moved := movedBases(word, (*[64]spillCell)(s.cells[i<<6:]), (*[64]int32)(worth[i<<6:]), scale, limit); moved != 0; moved &= moved - 1 {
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
	for r := smallest; r < end; r++ {
		s.drawSquare(max(x-r, 0), min(x+r+1, s.width), max(y-r, 0), min(y+r+1, s.height), sign)
	}
}

// drawSquare is kept from being inlined, where the clipping that feeds its
// indexes would be compiled with branches.
//
//go:noinline
func (s *spill) drawSquare(west, east, north, south int, sign int32) {
	cells := s.cells
	north, south = s.origin+north*s.stride, s.origin+south*s.stride
	cells[north+west].marks += sign
	cells[north+east].marks -= sign
	cells[south+west].marks -= sign
	cells[south+east].marks += sign
}

// settle ends a turn's changes.
func (s *spill) settle() {
	if s.squares < 0 {
		s.redraw()
	}
	s.squares = s.grid.Width * s.grid.Height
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
	g := s.grid
	margin := min(g.Width, g.Height)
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
	g, columns := s.grid, s.columns
	clear(columns)
	for y := range wanted.top {
		row := s.cells[g.At(0, y):][:len(columns)]
		for x := range row {
			columns[x] += row[x].marks
		}
	}
	for y := wanted.top; y < wanted.bottom; y++ {
		c := g.At(0, y)
		addUpRow(values[c:], columns, s.cells[c:], people[c:], perPerson)
	}
}

func addUpRow(values []int, columns []int32, cells []spillCell, people []int32, perPerson int) {
	values, cells, people = values[:len(columns)], cells[:len(columns)], people[:len(columns)]
	height := int32(0)
	for x := range columns {
		cell := &cells[x]
		column := columns[x] + cell.marks
		columns[x] = column
		height += column
		values[x] = int(height+cell.own) + int(people[x]&cell.counted)*perPerson>>reciprocalBits
	}
}
