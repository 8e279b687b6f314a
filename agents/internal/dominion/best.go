package dominion

import (
	"math"
	"math/bits"

	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/rng"
)

// bestInReach returns the sector of greatest value, any of equals being as likely.
func bestInReach(g *grid.Grid, reach *grid.Reach, values []int, dice *rng.Stream) grid.Cell {
	bestLo, lo := bestOfWord(g, reach.Start, 0, reach.Window.Lo, values)
	bestHi, hi := bestOfWord(g, reach.Start, 64, reach.Window.Hi, values)
	if bestLo < bestHi {
		lo = 0
	}
	if bestHi < bestLo {
		hi = 0
	}
	inLo := bits.OnesCount64(lo)
	skip := dice.Intn(inLo + bits.OnesCount64(hi))
	first, ties := 0, lo
	if skip >= inLo {
		first, ties, skip = 64, hi, skip-inLo
	}
	for range skip {
		ties &= ties - 1
	}
	return g.Cell(reach.Start, grid.Spot(first+bits.TrailingZeros64(ties)))
}

// bestOfWord returns the greatest value in one word of a window, and the spots
// that have it. It compiles to conditional moves: branches would be guesswork.
func bestOfWord(g *grid.Grid, around grid.Cell, first int, spots uint64, values []int) (best int, ties uint64) {
	best = math.MinInt
	for ; spots != 0; spots &= spots - 1 {
		value, spot := values[g.Cell(around, grid.Spot(first+bits.TrailingZeros64(spots)))], spots&-spots
		if value > best {
			ties = 0
		}
		if value < best {
			spot = 0
		}
		best, ties = max(best, value), ties|spot
	}
	return best, ties
}
