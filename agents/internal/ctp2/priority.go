package ctp2

import (
	"math"

	"github.com/marchlands/marchlands/agents/internal/part"
)

// setRawPriorities rates each goal without regard to who might serve it: the
// base priority, and the eight bonuses that concern the target.
func (s *scheduler) setRawPriorities(t *part.Turn) {
	floor, span := s.scales()
	for k := range kinds {
		bonus, goals := &s.types[k], s.goalsOf(k)
		s.topRaw[k] = math.MinInt
		for i := range goals {
			g := &goals[i]
			raw := s.strategy.elements[k].priority
			for l, value := range &s.maps.values[s.land.cellOf[g.at]] {
				if value > floor[l] && bonus.scaled[l] != 0 {
					raw += bonus.scaled[l] * (value - floor[l]) / span[l]
				}
			}
			if bonus.homeDistance != 0 {
				raw += bonus.homeDistance * t.Distance(g.at, s.maps.home)
			}
			if bonus.enemyDistance != 0 {
				raw += bonus.enemyDistance * s.maps.enemyDistance(t.Grid, g.at)
			}
			if s.land.chokePoints.Has(g.at) {
				raw += bonus.chokePoint
			}
			if !t.Explored.Has(g.at) {
				raw += bonus.unexplored
			}
			if t.Logistics != nil {
				raw += s.logisticsWeight * int(t.Logistics[g.at])
			}
			g.raw, s.topRaw[k] = raw, max(raw, s.topRaw[k])
		}
	}
}

// scales returns, for each map, the value that earns none of a bonus, and how
// much more earns all of it.
func (s *scheduler) scales() (floor, span [layers]int) {
	var top [layers]int
	for i := range s.goals {
		v := &s.maps.values[s.land.cellOf[s.goals[i].at]]
		top = [layers]int{max(top[0], v[0]), max(top[1], v[1]), max(top[2], v[2]), max(top[3], v[3])}
	}
	if s.scaling == minMax {
		floor = top
		for i := range s.goals {
			for l, value := range &s.maps.values[s.land.cellOf[s.goals[i].at]] {
				floor[l] = min(floor[l], value)
			}
		}
	}
	for l := range layers {
		span[l] = top[l] - floor[l]
	}
	return floor, span
}

// rank is greater for a goal that comes earlier in the raw order. Equal
// priorities go by type of goal, then by place on the map.
func (s *scheduler) rank(g *goal) int {
	return s.breakTie(g.raw*int(kinds)+int(kinds-1-g.kind), g.at)
}

// applyMaxEval keeps only the best goals of each type, and those that already
// have armies.
func (s *scheduler) applyMaxEval(t *part.Turn) {
	for k := range kinds {
		goals := s.goalsOf(k)
		maxEval, _ := s.strategy.elements[k].limits(t.TownCounts[t.Seat])
		if len(goals) <= maxEval {
			continue
		}
		s.keys = s.keys[:0]
		for i := range goals {
			s.keys = append(s.keys, s.rank(&goals[i]))
		}
		cut := nthGreatest(s.keys, maxEval)
		for i := range goals {
			if g := &goals[i]; g.first == 0 && s.rank(g) < cut {
				g.status = dropped
			}
		}
	}
}

// nthGreatest counts from 1, among distinct keys, which it reorders. It is
// quickselect with a partition that does not branch on the keys.
func nthGreatest(keys []int, n int) int {
	for n > 0 {
		last := len(keys) - 1
		pivot := keys[last/2]
		keys[last/2] = keys[last]
		above := 0
		for i, key := range keys[:last] {
			keys[i], keys[above] = keys[above], key
			above += int(uint(pivot-key) >> 63)
		}
		switch {
		case n <= above:
			keys = keys[:above]
		case n == above+1:
			return pivot
		default:
			keys, n = keys[above:last], n-above-1
		}
	}
	return math.MaxInt
}
