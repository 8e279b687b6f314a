package xconq

import (
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// markDry starts the field, lowering the sectors far from any producing zone.
func (q *quartermaster) markDry(v *world.View) {
	clear(q.field)
	copy(q.near, q.supply.producing)
	q.widen(v.Grid, q.near, q.dryRange)
	q.near.AndNot(v.Dry, q.near)
	for c := range q.near.All() {
		q.field[c] = int16(-q.dryPercent)
	}
}

// markPoor lowers each zone by the share of its men that it cannot feed.
func (q *quartermaster) markPoor(v *world.View) {
	for c := range q.supply.Members().All() {
		if l := q.supply.load(q.supply.Of(c)); l.unfed() > 0 {
			q.field[c] = min(q.field[c], int16(-q.poorPercent*l.unfed()/l.men))
		}
	}
}

// markOwnCuts raises the nation's own cut vertices that a seen enemy is near.
func (q *quartermaster) markOwnCuts(v *world.View) {
	if q.guardPercent == 0 || v.Enemies == 0 {
		return
	}
	copy(q.near, v.EnemyArmies)
	q.widen(v.Grid, q.near, q.threatRange)
	copy(q.net.members, q.supply.Members())
	q.net.land, q.net.posts = v.Own(), q.net.posts[:0]
	for i := range v.Armies {
		a := &v.Armies[i]
		q.net.station(v, a.At, a.Type, a.Men)
	}
	q.raise(q.finder.find(v, q.open, &q.net, q.near), q.guardPercent)
}

// markEnemyCuts raises each enemy's cut vertices that are in sight.
func (q *quartermaster) markEnemyCuts(v *world.View) {
	for seat, land := range v.Land {
		if q.cutPercent == 0 || !v.Enemies.Has(seat) {
			continue
		}
		for i := range land {
			// Supply may run through whatever has never been seen.
			q.net.members[i] = land[i]&v.Peopled[i] | v.Dry[i]&^v.Explored[i]
		}
		q.net.land, q.net.posts = land, q.net.posts[:0]
		for i := range v.Seen {
			if a := &v.Seen[i]; a.Seat == seat {
				q.net.station(v, a.At, a.Type, a.Men)
			}
		}
		q.near.And(land, v.Visible)
		q.raise(q.finder.find(v, q.open, &q.net, q.near), q.cutPercent)
	}
}

func (q *quartermaster) raise(cuts []cut, percent int) {
	for _, c := range cuts {
		if stake := min(c.starved+q.severedWeight.Of(c.severed), q.fullStake); stake > 0 {
			q.field[c.at] = int16(percent * stake / q.fullStake)
		}
	}
}

// station adds an army to the network, if it stands in it or beside it.
func (n *network) station(v *world.View, at world.Cell, armyType world.TypeID, men int) {
	if armyType == world.Wagon || !eats(v, armyType) {
		return
	}
	if at = inlet(v.Board, n.members, at); at != grid.Nowhere {
		n.posts = append(n.posts, post{at, load{men: men}})
	}
}

// inlet returns a sector of a set from which supply reaches c, or Nowhere.
func inlet(b *world.Board, set grid.Bits, c world.Cell) world.Cell {
	if set.Has(c) {
		return c
	}
	for _, step := range &b.Around {
		if set.Has(c+step) && linked(b, c, c+step) {
			return c + step
		}
	}
	return grid.Nowhere
}
