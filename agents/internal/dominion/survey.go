package dominion

import (
	"math/bits"
	"slices"

	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// maxSoilWorth keeps products in range in a famine. It is far over any cap on a base.
const maxSoilWorth = 1 << 16

// rows is a band of the map, from row top up to but not including bottom.
type rows struct{ top, bottom int }

func (r rows) cells(g *grid.Grid) (first, end grid.Cell) { return g.At(0, r.top), g.At(0, r.bottom) }

// survey follows what a base desirability depends on from turn to turn, 64
// sectors at a time, to find the few sectors where it may have changed.
type survey struct {
	// By cell.
	ownNeighbours, enemyNeighbours []uint8
	// soilWorth gives, by soil value, that times the food need.
	soilWorth []int

	soils []grid.Bits // by soil value
	last  []surveyed  // by word of a set
	atWar bool
	// stale sectors have changed since they were last valued; due ones are needed now.
	stale, due grid.Bits
}

type surveyed struct{ own, enemy, owned, visible, farms, metalMines, jewelMines uint64 }

func (s *survey) start(t *part.Turn) {
	s.ownNeighbours, s.enemyNeighbours = grid.Zeroed(s.ownNeighbours, t.Cells), grid.Zeroed(s.enemyNeighbours, t.Cells)
	s.soils = world.Resized(s.soils, int(slices.Max(t.Soil))+1)
	s.soilWorth = grid.Zeroed(s.soilWorth, len(s.soils))
	for soil := range s.soils {
		t.Reset(&s.soils[soil])
	}
	for c := range t.Dry.All() {
		s.soils[t.Soil[c]].Set(c)
	}
	s.last, s.atWar = grid.Zeroed(s.last, len(t.Dry)), false
	s.stale = append(s.stale[:0], t.Dry...)
	t.Reset(&s.due)
}

// changes returns the changed sectors that matter now: those in the wanted rows,
// and those that spill over or have just ceased to. The rest wait until they do.
func (s *survey) changes(t *part.Turn, wanted rows) grid.Bits {
	own := t.Own()
	if s.atWar != t.AtWar {
		s.atWar = t.AtWar
		s.stale.Or(s.stale, own)
	}
	for soil, sectors := range s.soils {
		if worth := min(t.FoodNeed(soil), maxSoilWorth); worth != s.soilWorth[soil] {
			s.soilWorth[soil] = worth
			s.stale.Or(s.stale, sectors)
		}
	}
	for i := range s.last {
		was, now := &s.last[i], surveyed{
			own: own[i], enemy: t.EnemyLand[i], visible: t.Visible[i],
			farms: t.Designated[world.Farm][i], metalMines: t.Designated[world.MetalMine][i], jewelMines: t.Designated[world.JewelMine][i],
		}
		for _, land := range t.Land {
			now.owned |= land[i]
		}
		s.recount(t.Grid, s.ownNeighbours, i, was.own, now.own)
		s.recount(t.Grid, s.enemyNeighbours, i, was.enemy, now.enemy)
		s.stale[i] |= (was.own ^ now.own) | (was.enemy ^ now.enemy) | (was.owned ^ now.owned) | (was.visible ^ now.visible) |
			(was.farms ^ now.farms) | (was.metalMines ^ now.metalMines) | (was.jewelMines ^ now.jewelMines)
		s.due[i] = was.visible | now.visible
		*was = now
	}
	first, end := wanted.cells(t.Grid)
	for i := first >> 6; i <= end>>6; i++ {
		s.due[i] = ^uint64(0)
	}
	for i, stale := range s.stale {
		s.due[i] &= stale & t.Dry[i]
		s.stale[i] = stale &^ s.due[i]
	}
	return s.due
}

// recount corrects the neighbours of the sectors that joined or left one word of a set.
func (s *survey) recount(g *grid.Grid, neighbours []uint8, word int, was, now uint64) {
	for changed := was ^ now; changed != 0; changed &= changed - 1 {
		bit := bits.TrailingZeros64(changed)
		change := uint8(now>>bit&1)*2 - 1 // 1, or -1 by wrapping
		for _, step := range &g.Around {
			c := grid.Cell(word<<6+bit) + step
			neighbours[c] += change
			s.stale.Set(c)
		}
	}
}
