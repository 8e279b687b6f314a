package ctp2

import (
	"slices"

	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// detour is the extra cost of a sector that is best kept out of: a town that
// would have to be stormed, or closed land that an army is stranded in.
const detour = 24

// The weights of a search's estimate. The hasty one visits no sector twice.
const (
	exact = 1
	hasty = 2
)

// search is A* with a bucket for each estimate. Each bucket is a stack, so
// over even ground it runs straight at the target.
type search struct {
	// reached holds, by cell, the search's stamp and beneath it the step that led there.
	reached []uint32
	cost    []int32
	stamp   uint32
	// heads holds, by estimate, 1 + the index of the latest of its entries, or 0.
	heads   []int32
	entries []entry
}

// entry is a sector that waits its turn in a bucket.
type entry struct {
	at    world.Cell
	below int32
}

func (s *search) reset(b *world.Board) {
	s.reached, s.cost, s.stamp = grid.Zeroed(s.reached, b.Cells), grid.Zeroed(s.cost, b.Cells), 0
}

// run returns the first steps of a way, as a route holds them. All
// land counts as foreign, as owners change faster than armies march.
func (s *search) run(v *world.View, r *router, class world.Class, from, to world.Cell, weight int) uint64 {
	s.stamp += 8
	around := &r.around
	terrain, foreign := v.Entry[class], v.Rules.Move.ForeignCost
	least := weight * (slices.Min(v.Rules.Move.Cost[class][world.Plain:]) + foreign)
	stranded := v.Closed.Has(from)
	reached, cost, stamp, g := s.reached, s.cost, s.stamp, v.Grid

	reached[from], cost[from] = stamp, 0
	bound := least * g.Distance(from, to)
	s.entries = s.entries[:0]
	s.push(from, bound)
	last := bound
	for bound <= last && reached[to] < stamp {
		if s.heads[bound] == 0 {
			bound++
			continue
		}
		top := s.entries[s.heads[bound]-1]
		c := top.at
		s.heads[bound] = top.below
		sofar := int(cost[c]) + foreign
		for direction, step := range around {
			next := c + step
			total := sofar + int(terrain[next])
			if terrain[next] == 0 || reached[next] >= stamp && (weight == hasty || total >= int(cost[next])) {
				continue
			}
			if r.shunned.Has(next) {
				if total += detour; !stranded && v.Closed.Has(next) || reached[next] >= stamp && total >= int(cost[next]) {
					continue
				}
			}
			reached[next], cost[next] = stamp|uint32(direction), int32(total)
			estimate := total + least*g.Distance(next, to)
			s.push(next, estimate)
			bound, last = min(bound, estimate), max(last, estimate)
		}
	}
	clear(s.heads[bound : last+1])
	return s.trace(around, from, to)
}

func (s *search) push(c world.Cell, estimate int) {
	for estimate >= len(s.heads) {
		s.heads = append(s.heads, 0)
	}
	s.entries = append(s.entries, entry{c, s.heads[estimate]})
	s.heads[estimate] = int32(len(s.entries))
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
