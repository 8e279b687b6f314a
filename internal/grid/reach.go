package grid

import "iter"

// MaxPoints is the most movement points that a search can spend.
const MaxPoints = 12

// EntryCosts holds, for each cost from 1 up, the cells of a window that take
// that many points to enter.
type EntryCosts [MaxPoints + 1]Window

// Add sets the cost of some cells.
func (e *EntryCosts) Add(cells Window, cost int) {
	if uint(cost) <= MaxPoints {
		e[cost] = e[cost].Or(cells)
	}
}

// Reach is the result of a short search: where one mover can go, and how.
type Reach struct {
	Start Cell
	// Window holds every cell in reach, the start included.
	Window Window

	grid   *Grid
	points int
	// onward holds, by points spent, the cells that a path may go on from.
	onward [MaxPoints]Window
}

// Path lists the steps from a search's start, which it leaves out.
type Path struct {
	Len   uint8
	Spots [MaxPoints]Spot
}

// Search finds the cells that cost at most points to get to from start. A path
// ends at a cell in stops. The neighbours in always can be entered at any cost.
//
// It is Dijkstra's algorithm with one window per total cost, so that a step
// settles a whole frontier at once.
func (g *Grid) Search(r *Reach, start Cell, points int, enter *EntryCosts, stops, always Window) {
	r.Start, r.grid, r.points = start, g, points
	var beside [MaxPoints]Window // by points spent, the neighbours of onward
	beside[0] = Square(1)
	reached := Square(0)
	for spent := 1; spent <= points; spent++ {
		var frontier Window
		for before := range spent {
			frontier = frontier.Or(beside[before].And(enter[spent-before]))
		}
		frontier = frontier.AndNot(reached)
		reached = reached.Or(frontier)
		if spent < points {
			r.onward[spent] = frontier.AndNot(stops)
			beside[spent] = r.onward[spent].spread()
		}
	}
	r.Window = reached.Or(always.And(Square(1)))
}

// All yields the cells in reach, the start included, in ascending order.
func (r *Reach) All() iter.Seq[Cell] { return r.grid.Each(r.Window, r.Start) }

// Has reports whether sector c is in reach.
func (r *Reach) Has(c Cell) bool {
	spot, near := r.grid.spotOf(r.Start, c)
	return near && !spot.window().And(r.Window).Empty()
}

// PathTo writes a cheapest path to a sector in reach. Among equals it keeps to
// the north-west, or if mirrored to the south-east, so that a coin for mirrored
// favours neither half of the map.
func (r *Reach) PathTo(path *Path, to Cell, mirrored bool) {
	var backwards [MaxPoints]Spot
	n := 0
	for spot, _ := r.grid.spotOf(r.Start, to); spot != centre; spot = r.cameFrom(spot, mirrored) {
		backwards[n] = spot
		n++
	}
	path.Len = uint8(n)
	for i := range n {
		path.Spots[i] = backwards[n-1-i]
	}
}

// cameFrom returns the cheapest neighbour. A cell costs the same from every
// side, so that is the step before it on a cheapest path.
func (r *Reach) cameFrom(spot Spot, mirrored bool) Spot {
	around := spot.window().spread()
	if around.And(Square(0)).Empty() {
		for _, onward := range r.onward[1:r.points] {
			switch from := onward.And(around); {
			case from.Empty():
			case mirrored:
				return from.lastSpot()
			default:
				return from.firstSpot()
			}
		}
	}
	return centre
}
