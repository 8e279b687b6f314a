package dominion

import "github.com/marchlands/marchlands/internal/grid"

// spill is step 10.8 in time proportional to the map's area, where ring by ring
// it would take the area times the base squared.
//
// A sector of strength b gives b-r to ring r, which makes a pyramid: b squares
// laid one on another. A square is four marks in a table of differences, at its
// corners, and one pass of running sums turns all the marks into heights.
// The table lasts from turn to turn, so a base that moves by 1 costs 4 marks.
type spill struct {
	grid *grid.Grid
	// strength is by cell: the base, or 0 for a sector that does not spill.
	strength []int32
	// corners is by cell. Marks beyond the east and south edges fall in the padding.
	corners []int32
	// squares is how many more may be drawn this turn before it would be quicker
	// to redraw everything. Under 0, corners is out of date.
	squares int

	columns, diagonal []int32
}

func (s *spill) start(g *grid.Grid) {
	s.grid, s.squares = g, g.Width*g.Height
	s.strength, s.corners = grid.Zeroed(s.strength, g.Cells), grid.Zeroed(s.corners, g.Cells)
	s.columns = grid.Zeroed(s.columns, g.Width)
	s.diagonal = grid.Zeroed(s.diagonal, 3*min(g.Width, g.Height)+2)
}

// set changes a sector's strength, to at most the map's shorter side.
func (s *spill) set(c grid.Cell, strength int32) {
	if was := s.strength[c]; was != strength {
		s.strength[c] = strength
		s.drawSquares(c, int(was), int(strength))
	}
}

// drawSquares adds or removes the squares by which two pyramids differ.
func (s *spill) drawSquares(c grid.Cell, was, now int) {
	smallest, end := min(was, now), max(was, now)
	if s.squares -= end - smallest; s.squares < 0 {
		return
	}
	sign := int32(now-was)>>31 | 1
	g := s.grid
	x, y := g.XY(c)
	corners := s.corners[g.At(0, 0):]
	for r := smallest; r < end; r++ {
		west, east := max(x-r, 0), min(x+r+1, g.Width)
		north, south := max(y-r, 0)*g.Stride, min(y+r+1, g.Height)*g.Stride
		corners[north+west] += sign
		corners[north+east] -= sign
		corners[south+west] -= sign
		corners[south+east] += sign
	}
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
	clear(s.corners)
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
		strength := int(s.strength[g.At(x+i*dx, y+i)])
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
		s.corners[g.At(min(max(column, 0), g.Width), min(max(row, 0), g.Height))] += int32(dx) * runs
	}
}

// addUp gives each sector in some rows what the others spill on it, its own base
// squared, and if that is not 0 its people times perPerson, a reciprocal.
func (s *spill) addUp(values []int, wanted rows, base, people []int32, perPerson int) {
	g, columns := s.grid, s.columns
	clear(columns)
	for y := range wanted.top {
		for x, mark := range s.corners[g.At(0, y):][:len(columns)] {
			columns[x] += mark
		}
	}
	for y := wanted.top; y < wanted.bottom; y++ {
		c := g.At(0, y)
		addUpRow(values[c:], columns, s.corners[c:], s.strength[c:], base[c:], people[c:], perPerson)
	}
}

func addUpRow(values []int, columns, corners, strength, base, people []int32, perPerson int) {
	n := len(columns)
	values, corners, strength, base, people = values[:n], corners[:n], strength[:n], base[:n], people[:n]
	height := int32(0)
	for x := range columns {
		column, b := columns[x]+corners[x], base[x]
		columns[x] = column
		height += column
		counted := people[x] & (-b >> 31)
		// A pyramid's peak is not spill-over.
		values[x] = int(height-strength[x]+b*b) + int(counted)*perPerson>>reciprocalBits
	}
}
