package ctp2

import (
	"cmp"
	"slices"

	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// route is the next stretch of a cheapest way between two sectors. It is kept
// from turn to turn, so a long march costs few searches.
type route struct {
	from, to world.Cell
	// steps holds directions of 3 bits each, the next one lowest, under a leading 1.
	steps uint64
}

const (
	routeSteps = 21
	// maxStride is the most steps of a route that one move covers.
	maxStride = grid.Radius + 2
)

// router finds the way to targets that are more than a move away.
type router struct {
	// around is Grid.Around, turned about for a nation that mirrors its ties.
	around [8]world.Cell
	facing int
	// shunned is the closed land and the towns of others.
	shunned grid.Bits
	// regions are the stretches of land that closed borders and water divide.
	regions grid.Zones
	closed  grid.Bits
	search  search
}

func (r *router) reset(b *world.Board, mirrored bool) {
	if r.facing = 1; mirrored {
		r.facing = -1
	}
	for i, step := range &b.Around {
		r.around[i] = world.Cell(r.facing) * step
	}
	b.Reset(&r.shunned)
	r.closed = r.closed[:0]
	r.search.reset(b)
}

// survey labels the regions again if borders have opened or closed.
func (r *router) survey(v *world.View, l *land, scratch grid.Bits) {
	r.shunned.AndNot(v.TownSites, v.Own())
	r.shunned.Or(r.shunned, v.Closed)
	if slices.Equal(r.closed, v.Closed) {
		return
	}
	r.closed = append(r.closed[:0], v.Closed...)
	scratch.AndNot(v.Dry, v.Closed)
	r.regions.Label(v.Grid, scratch, l.links)
}

// regionOf returns grid.NoZone for closed land.
func (r *router) regionOf(c world.Cell) int32 {
	if r.regions.Count == 1 && r.regions.Members().Has(c) {
		return 0
	}
	return int32(r.regions.Of(c))
}

// stride returns how many steps of the way to a sector an army takes this turn,
// planning the way if it has none. It is 0 if there is no way.
func (r *router) stride(v *world.View, a *world.Army, way *route, to world.Cell, most int) int {
	if way.from == a.At && way.to == to {
		if steps := r.stepsInReach(v, a, way, most); steps > 0 {
			return steps
		}
	}
	class := v.TypeOf(a).Class
	steps, ok := r.beeline(v, class, a.At, to)
	if !ok {
		steps = r.search.plan(v, r, class, a.At, to)
	}
	*way = route{a.At, to, steps}
	return r.stepsInReach(v, a, way, most)
}

// stepsInReach finds the farthest sector of a route that is a legal move. It
// picks no fight on the way unless there is no other.
func (r *router) stepsInReach(v *world.View, a *world.Army, way *route, most int) (farthest int) {
	reach, at := v.LegalMoves(a), way.from
	for n, steps := 1, way.steps; n <= most && steps > 1; n, steps = n+1, steps>>3 {
		at += r.around[steps&7]
		if !reach.Has(at) {
			if v.Closed.Has(at) && !v.Closed.Has(a.At) {
				return 0 // a border has closed across it
			}
			continue
		}
		if farthest == 0 || !v.EnemyArmies.Has(at) && (v.Owns(at) || !v.TownSites.Has(at)) {
			farthest = n
		}
	}
	return farthest
}

// follow takes steps off a route, and returns where they lead.
func (r *router) follow(way *route, steps int) world.Cell {
	for range steps {
		way.from += r.around[way.steps&7]
		way.steps >>= 3
	}
	return way.from
}

// beeline returns the steps of a way that nears the target with each one. It
// fails if that is blocked, or costs over half as much again as open ground.
func (r *router) beeline(v *world.View, class world.Class, from, to world.Cell) (steps uint64, ok bool) {
	length := v.Distance(from, to)
	if length > routeSteps {
		return 0, false
	}
	entry := v.Entry[class]
	x, y := v.XY(from)
	dx, dy := v.XY(to)
	dx, dy = r.facing*(dx-x), r.facing*(dy-y)
	plain := v.Rules.Move.Cost[class][world.Plain]
	spare := (length + grid.Radius) * (plain + v.Rules.Move.ForeignCost) / 2
	for n := range length {
		ahead := headings[1+cmp.Compare(dy, 0)][1+cmp.Compare(dx, 0)]
		best, least := 0, blocked
		for _, direction := range [...]int{ahead, (ahead + 1) & 7, (ahead + 7) & 7} {
			next := from + r.around[direction]
			x, y := dx-compass[direction].x, dy-compass[direction].y
			cost := int(entry[next])
			if cost != 0 && cost < least && max(x, -x, y, -y) < length-n && (next == to || !r.shunned.Has(next)) {
				if best, least = direction, cost; cost == plain {
					break
				}
			}
		}
		if spare -= least - plain; spare < 0 {
			return 0, false
		}
		from, dx, dy = from+r.around[best], dx-compass[best].x, dy-compass[best].y
		steps |= uint64(best) << (3 * n)
	}
	return steps | 1<<(3*length), true
}

const blocked = 1 << 20

// The directions go clockwise from north, as in Grid.Around.
var (
	compass  = [8]struct{ x, y int }{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}
	headings = [3][3]int{{7, 0, 1}, {6, 0, 2}, {5, 4, 3}}
)
