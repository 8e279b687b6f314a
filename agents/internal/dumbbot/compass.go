package dumbbot

import (
	"slices"

	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// compass guides the armies that the field does not reach (step 18).
type compass struct {
	// cost gives, by cell, the way on foot to the nearest of goals.
	cost          []int32
	goals, latest []world.Cell
	setOn         int
	traveller     grid.Traveller
}

func (k *compass) start(b *world.Board) {
	k.cost, k.goals, k.setOn = grid.Zeroed(k.cost, b.Cells), k.goals[:0], 0
}

// guides reports whether a town of value can be reached from a sector.
func (k *compass) guides(v *world.View, stakes []stake, from world.Cell) bool {
	if k.setOn != v.Turn {
		k.setOn = v.Turn
		k.set(v, stakes)
	}
	return len(k.goals) > 0 && k.cost[from] != grid.Unreachable
}

func (k *compass) set(v *world.View, stakes []stake) {
	k.latest = k.latest[:0]
	for town, s := range stakes {
		if s != (stake{}) {
			k.latest = append(k.latest, v.Towns[town])
		}
	}
	if !slices.Equal(k.latest, k.goals) {
		k.goals, k.latest = k.latest, k.goals
		k.traveller.Costs(v.Grid, k.cost, v.Entry[world.Foot], k.goals...)
	}
}
