package ctp2

import (
	"math/bits"

	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// leaders keeps the highest ranked of a set of sectors in each coarse cell. The
// set changes little from turn to turn, so it looks only at the difference.
type leaders struct {
	sectors grid.Bits
	// best holds, by cell, the rank and beneath it the mirrored sector, or 0.
	best []int32
}

func (d *leaders) reset(g *grid.Grid, l *land) {
	g.Reset(&d.sectors)
	d.best = grid.Zeroed(d.best, l.cells)
}

func (d *leaders) update(l *land, sectors grid.Bits, rank []uint8, mirror world.Cell) {
	key := func(c world.Cell) int32 { return int32(rank[c])<<cellBits | int32(c^mirror) }
	for i, word := range sectors {
		for changed := word ^ d.sectors[i]; changed != 0; changed &= changed - 1 {
			c := world.Cell(i<<6 + bits.TrailingZeros64(changed))
			best := &d.best[l.cellOf[c]]
			if sectors.Has(c) {
				*best = max(*best, key(c))
			} else if *best == key(c) {
				*best = 0
				for _, other := range l.sectorsOf[l.cellOf[c]] {
					if sectors.Has(other) {
						*best = max(*best, key(other))
					}
				}
			}
		}
		d.sectors[i] = word
	}
}
