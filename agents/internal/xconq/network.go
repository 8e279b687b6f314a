package xconq

import (
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// load is what some sectors make each turn, and the men who eat from them.
type load struct{ rations, men int }

func (l load) plus(m load) load  { return load{l.rations + m.rations, l.men + m.men} }
func (l load) minus(m load) load { return load{l.rations - m.rations, l.men - m.men} }
func (l load) unfed() int        { return max(l.men-l.rations, 0) }

// post is an army's load, at the sector where it draws on a zone.
type post struct {
	at world.Cell
	load
}

// network is one nation's supply, as far as it is known.
type network struct {
	members, land grid.Bits
	posts         []post
}

// station adds an army to the network, if it stands in it or beside it.
func (n *network) station(v *world.View, at world.Cell, armyType world.TypeID, men int) {
	var l load
	switch {
	case isSoldiers(v, armyType):
		l.men = men
	case armyType == world.Wagon:
		l = load{wagonRations(v, men), men}
	default:
		return
	}
	if at = inlet(v.Board, n.members, at); at != grid.Nowhere {
		n.posts = append(n.posts, post{at, l})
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
