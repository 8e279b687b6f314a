package xconq

import (
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// crossings says, for 64 sectors, which steps on the ring around each of them
// supply can take. Places on the ring are those of Grid.Around.
type crossings struct {
	spoke  [8]uint64 // from the sector to a place
	rim    [8]uint64 // from a place to the one before it
	corner [4]uint64 // from a side to the side before it
}

type crossingsKey struct{}

func crossingsOf(b *world.Board) []crossings {
	return world.Analysis(b, crossingsKey{}, func() ([]crossings, int) {
		words := make([]crossings, len(b.Dry))
		for c := range b.Dry.All() {
			w, bit := &words[c>>6], uint64(1)<<(c&63)
			for place, step := range &b.Around {
				if linked(b, c, c+step) {
					w.spoke[place] |= bit
				}
				if linked(b, c+step, c+b.Around[(place+7)%8]) {
					w.rim[place] |= bit
				}
				if place%2 == 0 && linked(b, c+step, c+b.Around[(place+6)%8]) {
					w.corner[place/2] |= bit
				}
			}
		}
		return words, len(words) * 20 * 8
	})
}

// linked reports whether terrain lets supply cross between two neighbours.
func linked(b *world.Board, x, y world.Cell) bool {
	return !b.Rules.Supply.Barrier[b.Terrain[x]][b.Terrain[y]]
}

// keepNecks removes from suspects the sectors whose neighbours in members are
// joined to one another around them. Such a sector cannot split a zone, and few
// others are left. It reports whether any are.
func keepNecks(g *grid.Grid, open []crossings, members, suspects grid.Bits) (found bool) {
	for i, word := range suspects {
		if word == 0 {
			continue
		}
		w := &open[i]
		var ring [8]uint64
		for place, step := range &g.Around {
			ring[place] = members.From(grid.Cell(i<<6)+step) & w.spoke[place]
		}
		// An arc starts at a neighbour that is joined to none before it.
		var oneArc, twoArcs uint64
		for side := 0; side < 8; side += 2 {
			atSide := ring[side] &^ (ring[(side+7)%8]&w.rim[side] | ring[(side+6)%8]&w.corner[side/2])
			atCorner := ring[side+1] &^ (ring[side] & w.rim[side+1])
			twoArcs |= oneArc&(atSide|atCorner) | atSide&atCorner
			oneArc |= atSide | atCorner
		}
		// Four sides can close a loop, which is an arc with no start.
		suspects[i] &= twoArcs | oneArc&ring[0]&ring[2]&ring[4]&ring[6]
		found = found || suspects[i] != 0
	}
	return found
}
