package sim

import (
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// claim is one army's call on its zone for one material.
type claim struct{ zone, wants, gets int }

// depot shares out a material. A zone hands over all that is wanted or all that
// it made, whichever is less, to the last unit.
type depot struct {
	wanted []int // by zone
}

func (d *depot) share(claims []claim, made []int, sharing world.Sharing) {
	d.wanted = grid.Zeroed(d.wanted, len(made))
	for i := range claims {
		c := &claims[i]
		c.gets = c.wants
		d.wanted[c.zone] += c.wants
	}
	for zone, wanted := range d.wanted {
		switch {
		case wanted <= made[zone]:
		case sharing == world.Proportional:
			shareInProportion(claims, zone, made[zone], wanted)
		default:
			shareEqually(claims, zone, made[zone])
		}
	}
}

// shareInProportion rounds running totals, so that the shares add up exactly.
func shareInProportion(claims []claim, zone, made, wanted int) {
	asked, given := 0, 0
	for i := range claims {
		if c := &claims[i]; c.zone == zone {
			asked += c.wants
			c.gets = world.MulDiv(asked, made, wanted) - given
			given += c.gets
		}
	}
}

// shareEqually deals out equal helpings, and deals again what the satisfied leave.
func shareEqually(claims []claim, zone, left int) {
	waiting := 0
	for i := range claims {
		if c := &claims[i]; c.zone == zone && c.wants > 0 {
			c.gets = 0
			waiting++
		}
	}
	for left > 0 {
		helping := max(left/waiting, 1)
		for i := range claims {
			if c := &claims[i]; c.zone == zone && c.gets < c.wants {
				given := min(helping, c.wants-c.gets, left)
				c.gets += given
				left -= given
				if c.gets == c.wants {
					waiting--
				}
			}
		}
	}
}
