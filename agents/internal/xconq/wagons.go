package xconq

import (
	"math"

	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// want is a force that its zone cannot feed, or that has none.
type want struct {
	at    world.Cell
	zone  int
	unfed int
}

func (q *quartermaster) listWants(v *world.View) {
	q.wants = q.wants[:0]
armies:
	for i := range v.Armies {
		a := &v.Armies[i]
		if a.Type == world.Wagon || !eats(v, a.Type) {
			continue
		}
		w := want{a.At, q.supply.Serving(a.At), a.Men}
		if w.zone != grid.NoZone {
			if w.unfed = q.supply.load(w.zone).unfed(); w.unfed == 0 {
				continue
			}
			for _, other := range q.wants {
				if other.zone == w.zone {
					continue armies
				}
			}
		}
		q.wants = append(q.wants, w)
	}
}

// wagonFeeds returns the men that a wagon feeds besides its own.
func wagonFeeds(v *world.View, men int) int {
	return v.Rules.Supply.WagonRations*men/v.Rules.Types[world.Wagon].Men - men
}

func (q *quartermaster) draftWagon(v *world.View) {
	men := max(v.Rules.Types[world.Wagon].Men, v.Rules.Battle.SmallestArmy)
	feeds := wagonFeeds(v, men)
	unfed, wagons, worst := 0, 0, want{}
	for _, w := range q.wants {
		if unfed += w.unfed; w.unfed > worst.unfed {
			worst = w
		}
	}
	for i := range v.Armies {
		if a := &v.Armies[i]; a.Type == world.Wagon {
			unfed -= wagonFeeds(v, a.Men)
			wagons++
		}
	}
	if feeds <= 0 || unfed <= q.wagonNeed.Of(feeds) || wagons >= q.maxWagons ||
		!v.CanDraft(world.Wagon) || v.Affordable(world.Wagon) < men || len(v.Armies) >= world.MaxArmies {
		return
	}
	clear(q.near)
	for town := range v.Own().Both(v.TownSites) {
		if int(v.People[town]) >= men {
			q.near.Set(town)
		}
	}
	if town := nearest(v.Grid, q.near, worst.at); town != grid.Nowhere {
		_, err := v.Draft(town, world.Wagon, men)
		part.Must(err)
	}
}

func (q *quartermaster) sendWagons(v *world.View) {
	for i := range v.Armies {
		a := &v.Armies[i]
		if a.Type != world.Wagon {
			continue
		}
		var chosen *want
		least := math.MaxInt
		for j := range q.wants {
			if w := &q.wants[j]; w.unfed > 0 && v.Distance(a.At, w.at) < least {
				chosen, least = w, v.Distance(a.At, w.at)
			}
		}
		if chosen == nil {
			part.Must(v.Hold(a.ID))
			continue
		}
		chosen.unfed -= wagonFeeds(v, a.Men)
		part.Must(v.Move(a.ID, stepToward(v, a, chosen.at), world.March))
	}
}
