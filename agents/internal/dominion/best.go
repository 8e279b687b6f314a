package dominion

import (
	"math"
	"math/bits"

	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/rng"
)

const (
	windowSpots = 128
	// A lot is a random number, followed by its own place in the table.
	placeBits, lotBits = 10, 26
)

// picker finds the best sector in reach, and settles ties by lot. With a lot in
// the low bits of each value, that is one maximum and no branch to mispredict.
type picker struct {
	// steps is by spot, counted from the window's first cell; corner is the step
	// from the centre to that.
	steps  [windowSpots]int
	corner int
	lots   [1 << placeBits]int
	dice   rng.Stream
}

func (p *picker) start(g *grid.Grid, dice rng.Stream) {
	p.dice, p.corner = dice, int(g.Cell(0, 0))
	for spot := range p.steps {
		p.steps[spot] = int(g.Cell(0, grid.Spot(spot))) - p.corner
	}
	for place := range p.lots {
		p.lots[place] = p.dice.Intn(1<<(lotBits-placeBits))<<placeBits | place
	}
}

// best returns the sector of greatest value, any of equals being as likely.
func (p *picker) best(reach *grid.Reach, values []int) grid.Cell {
	first, corner := p.dice.Intn(len(p.lots)-windowSpots), int(reach.Start)+p.corner
	best := greatest(values[corner:], reach.Window.Lo, reach.Window.Hi, &p.steps, (*[windowSpots]int)(p.lots[first:]))
	return grid.Cell(corner + p.steps[best&(1<<placeBits-1)-first])
}

// greatest scans the two words of a window. Inlined, it would be compiled with
// branches, as its result picks an array element.
//
//go:noinline
func greatest(values []int, lo, hi uint64, steps, lots *[windowSpots]int) int {
	best := math.MinInt
	_, _ = steps[0], lots[0] // tests for nil once, and not in the loops
	for ; lo != 0; lo &= lo - 1 {
		spot := bits.TrailingZeros64(lo)
		best = max(best, values[steps[spot]]<<lotBits|lots[spot])
	}
	for ; hi != 0; hi &= hi - 1 {
		spot := bits.TrailingZeros64(hi) & 63
		best = max(best, values[steps[64+spot]]<<lotBits|lots[64+spot])
	}
	return best
}
