package xconq

import (
	"math"

	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// bringHome turns back the hungry armies that no producing zone serves.
func (q *quartermaster) bringHome(v *world.View) {
	for i := range v.Armies {
		a := &v.Armies[i]
		if a.Rations >= q.homeTurns.Of(a.Men) || a.Order != world.NoOrder || !eats(v, a.Type) ||
			inlet(v.Board, q.supply.producing, a.At) != grid.Nowhere {
			continue
		}
		if home := nearest(v.Grid, q.supply.producing, a.At); home != grid.Nowhere {
			part.Must(v.Move(a.ID, stepToward(v, a, home), world.Occupy))
		}
	}
}

func nearest(g *grid.Grid, set grid.Bits, to world.Cell) world.Cell {
	best, least := grid.Nowhere, math.MaxInt
	for c := range set.All() {
		if d := squareDistance(g, c, to); d < least {
			best, least = c, d
		}
	}
	return best
}

// stepToward returns the legal move nearest to a goal that starts no battle.
func stepToward(v *world.View, a *world.Army, goal world.Cell) world.Cell {
	best, least := a.At, squareDistance(v.Grid, a.At, goal)
	for c := range v.LegalMoves(a).All() {
		if d := squareDistance(v.Grid, c, goal); d < least && !defended(v, c) {
			best, least = c, d
		}
	}
	return best
}

func defended(v *world.View, c world.Cell) bool {
	return v.EnemyArmies.Has(c) || v.TownSites.Has(c) && !v.Owns(c)
}

func squareDistance(g *grid.Grid, a, b world.Cell) int {
	ax, ay := g.XY(a)
	bx, by := g.XY(b)
	return (ax-bx)*(ax-bx) + (ay-by)*(ay-by)
}
