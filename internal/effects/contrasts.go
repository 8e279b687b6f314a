package effects

import (
	"gonum.org/v1/gonum/floats"

	"github.com/marchlands/marchlands/metrics"
)

// A contrast is the average of some levels less that of the others, map by map.
type contrast struct {
	weights []float64
	metrics.Mean
}

type contrasts []contrast

// newContrasts sets each level against the rest. Where the levels have an order,
// two more catch a slope and a hump that are too slight to show in any one.
func newContrasts(levels int, ordered bool) (all contrasts) {
	add := func(in func(level int) bool) {
		weights, inside := make([]float64, levels), 0.0
		for level := range weights {
			if in(level) {
				inside++
			}
		}
		for level := range weights {
			if weights[level] = -1 / (float64(levels) - inside); in(level) {
				weights[level] = 1 / inside
			}
		}
		all = append(all, contrast{weights: weights})
	}
	for one := range levels {
		if levels > 2 || one == 1 {
			add(func(level int) bool { return level == one })
		}
	}
	if ordered && levels > 3 {
		add(func(level int) bool { return level >= levels/2 })
		add(func(level int) bool { return levels/4 <= level && level < levels-levels/4 })
	}
	return all
}

// addMap passes over a map on which errors left a level unmeasured.
func (all contrasts) addMap(levels []cell) {
	means := make([]float64, len(levels))
	for i := range levels {
		var measured bool
		if means[i], measured = levels[i].response.onMap(); !measured {
			return
		}
	}
	for i := range all {
		all[i].Add(floats.Dot(all[i].weights, means))
	}
}

// p is two-sided, against every contrast being 0, with Bonferroni's correction.
func (all contrasts) p(r Range) float64 {
	p, d := 1.0, r.ofDifferences()
	for i := range all {
		p = min(p, 2*float64(len(all))*min(all[i].PAbove(0, d.Least, d.Most), all[i].PBelow(0, d.Least, d.Most)))
	}
	return p
}
