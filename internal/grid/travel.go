package grid

import "math"

// Unreachable is the travel cost of a cell that no path leads to.
const Unreachable = math.MaxInt32

// Traveller finds travel costs over a whole map. It keeps its queues from one
// search to the next, and its zero value is ready to use.
type Traveller struct {
	// Entry costs are small, so a ring of buckets is the priority queue.
	buckets [16][]Cell
}

// Costs fills total with the least cost of getting to each cell from any of the
// sources. entry gives each cell's cost to enter: 1 to 15, or 0 if impassable.
func (t *Traveller) Costs(g *Grid, total []int32, entry []uint8, sources ...Cell) {
	for c := range total {
		total[c] = Unreachable
	}
	for _, c := range sources {
		total[c] = 0
	}
	ring := int32(len(t.buckets))
	t.buckets[0] = append(t.buckets[0], sources...)
	for cost, waiting := int32(0), len(sources); waiting > 0; cost++ {
		bucket := &t.buckets[cost%ring]
		for _, c := range *bucket {
			for _, step := range &g.Around {
				// A cell costs the same from every side, so its first visit is final.
				if next := c + step; total[next] == Unreachable && entry[next] != 0 {
					total[next] = cost + int32(entry[next])
					t.buckets[total[next]%ring] = append(t.buckets[total[next]%ring], next)
					waiting++
				}
			}
		}
		waiting -= len(*bucket)
		*bucket = (*bucket)[:0]
	}
}
