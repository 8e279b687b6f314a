package ctp2

import (
	"slices"

	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// detour is the extra cost of a sector that is best kept out of: a town that
// would have to be stormed, or closed land that an army is stranded in.
const detour = 24

// search is A* with a ring of buckets for its queue. Each bucket is a stack, so
// over even ground it runs straight at the target.
type search struct {
	// reached holds, by cell, the search's stamp and beneath it the step that led there.
	reached []uint32
	cost    []int32
	stamp   uint32
	// A step adds at most its cost and the least cost, which the ring exceeds.
	buckets [128][]world.Cell
}

func (s *search) reset(b *world.Board) {
	s.reached, s.cost, s.stamp = grid.Zeroed(s.reached, b.Cells), grid.Zeroed(s.cost, b.Cells), 0
}

// plan returns the first steps of a cheapest way, as a route holds them. All
// land counts as foreign, as owners change faster than armies march.
func (s *search) plan(v *world.View, r *router, class world.Class, from, to world.Cell) uint64 {
	const ring = len(s.buckets)
	s.stamp += 8
	around := &r.around
	entry, foreign := v.Entry[class], v.Rules.Move.ForeignCost
	least := slices.Min(v.Rules.Move.Cost[class][world.Plain:]) + foreign
	stranded := v.Closed.Has(from)
	reached, cost, stamp, g := s.reached, s.cost, s.stamp, v.Grid

	reached[from], cost[from] = stamp, 0
	bound := least * g.Distance(from, to)
	s.buckets[bound%ring] = append(s.buckets[bound%ring], from)
	last := bound
	for bound <= last && reached[to] < stamp {
		bucket := &s.buckets[bound%ring]
		if len(*bucket) == 0 {
			bound++
			continue
		}
		c := (*bucket)[len(*bucket)-1]
		*bucket = (*bucket)[:len(*bucket)-1]
		sofar := int(cost[c]) + foreign
		for direction, step := range around {
			next := c + step
			total := sofar + int(entry[next])
			if entry[next] == 0 || reached[next] >= stamp && total >= int(cost[next]) {
				continue
			}
			if r.shunned.Has(next) {
				if total += detour; !stranded && v.Closed.Has(next) || reached[next] >= stamp && total >= int(cost[next]) {
					continue
				}
			}
			reached[next], cost[next] = stamp|uint32(direction), int32(total)
			estimate := total + least*g.Distance(next, to)
			s.buckets[uint(estimate)%uint(ring)] = append(s.buckets[uint(estimate)%uint(ring)], next)
			last = max(last, estimate)
		}
	}
	for ; bound <= last; bound++ {
		s.buckets[bound%ring] = s.buckets[bound%ring][:0]
	}
	return s.trace(around, from, to)
}

// trace walks back from the target, so the steps that it keeps are the first.
func (s *search) trace(around *[8]world.Cell, from, to world.Cell) uint64 {
	var steps uint64
	n := 0
	for c := to; c != from && s.reached[to] >= s.stamp; c -= around[s.reached[c]&7] {
		steps = steps<<3 | uint64(s.reached[c]&7)
		n++
	}
	lead := uint64(1) << (3 * min(n, routeSteps))
	return lead | steps&(lead-1)
}
