package mapgen

import (
	"math/bits"

	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// footCost is what fairness is measured in: the default cost for foot to enter
// each terrain. A map does not depend on the rules, so it is fixed here.
var footCost = [world.Terrains]uint8{world.Plain: 1, world.Forest: 2, world.Hill: 2, world.Mountain: 3, world.Swamp: 3}

// survey divides the land among the capitals by travel cost.
type survey struct {
	*grid.Grid
	dry       []grid.Cell
	entry     []uint8
	traveller grid.Traveller
	travel    [][]int32
	spare     []int32
	shares    shares
}

// shares counts, by nation, the sectors that it is nearer to than any other is.
type shares [8]int

func newSurvey(d *draft) *survey {
	s := &survey{Grid: d.Grid, dry: d.dry, entry: make([]uint8, d.Cells), spare: make([]int32, d.Cells)}
	for _, c := range d.dry {
		s.entry[c] = footCost[d.land.Terrain[c]]
	}
	for _, capital := range d.capitals {
		costs := make([]int32, d.Cells)
		s.traveller.Costs(s.Grid, costs, s.entry, capital)
		s.travel = append(s.travel, costs)
	}
	s.shares = s.count()
	return s
}

// nearest returns the nation nearest to a sector, and false for a tie.
func (s *survey) nearest(c grid.Cell) (nation int, alone bool) {
	least, nations := int32(grid.Unreachable), uint(0)
	for _, costs := range s.travel {
		least = min(least, costs[c])
	}
	for i, costs := range s.travel {
		if costs[c] == least {
			nations |= 1 << i
		}
	}
	return bits.TrailingZeros(nations), nations&(nations-1) == 0
}

func (s *survey) count() (counts shares) {
	for _, c := range s.dry {
		if nation, alone := s.nearest(c); alone {
			counts[nation]++
		}
	}
	return counts
}

func (s *survey) territories() [][]grid.Cell {
	territories := make([][]grid.Cell, len(s.travel))
	for nation := range territories {
		territories[nation] = make([]grid.Cell, 0, s.shares[nation])
	}
	for _, c := range s.dry {
		if nation, alone := s.nearest(c); alone {
			territories[nation] = append(territories[nation], c)
		}
	}
	return territories
}

// offPermille returns how far a nation's share is from the mean, rounded up.
func (s *survey) offPermille(nation int) int {
	total := 0
	for _, share := range s.shares {
		total += share
	}
	return (1000*abs(s.shares[nation]*len(s.travel)-total) + total - 1) / total
}

func (s *survey) inequality() int {
	sum := 0
	for nation := range s.travel {
		off := s.offPermille(nation)
		sum += off * off
	}
	return sum
}

// moveIfFairer moves a nation's capital unless that makes the shares less equal.
func (s *survey) moveIfFairer(nation int, to grid.Cell) bool {
	before, shares := s.inequality(), s.shares
	s.traveller.Costs(s.Grid, s.spare, s.entry, to)
	s.travel[nation], s.spare = s.spare, s.travel[nation]
	if s.shares = s.count(); s.inequality() <= before {
		return true
	}
	s.travel[nation], s.spare, s.shares = s.spare, s.travel[nation], shares
	return false
}
