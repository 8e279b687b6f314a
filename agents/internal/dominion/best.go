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
	steps [windowSpots]int // by spot
	lots  [1 << placeBits]int32
	dice  rng.Stream
}

func (p *picker) start(g *grid.Grid, dice rng.Stream) {
	p.dice = dice
	for spot := range p.steps {
		p.steps[spot] = int(g.Cell(0, grid.Spot(spot)))
	}
	for place := range p.lots {
		p.lots[place] = int32(p.dice.Intn(1<<(lotBits-placeBits))<<placeBits | place)
	}
}

// best returns the sector of greatest value, any of equals being as likely.
func (p *picker) best(reach *grid.Reach, values []int) grid.Cell {
	first, start := p.dice.Intn(len(p.lots)-windowSpots), int(reach.Start)
	lots := p.lots[first:]
	best := max(
		greatest(values, start, reach.Window.Lo, (*[64]int)(p.steps[:]), (*[64]int32)(lots)),
		greatest(values, start, reach.Window.Hi, (*[64]int)(p.steps[64:]), (*[64]int32)(lots[64:])))
	return grid.Cell(start + p.steps[best&(1<<placeBits-1)-first])
}

// greatest scans one word of a window. Inlined, it would be compiled with
// branches, as its result picks an array element.
//
//go:noinline
func greatest(values []int, start int, spots uint64, steps *[64]int, lots *[64]int32) int {
	best := math.MinInt
	for ; spots != 0; spots &= spots - 1 {
		spot := bits.TrailingZeros64(spots) & 63
		best = max(best, values[start+steps[spot]]<<lotBits|int(lots[spot]))
	}
	return best
}
