package xconq

import (
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// crossings says where terrain lets supply cross, by word of a grid.Bits.
type crossings []ring

// ring says, for 64 sectors, which steps around each of them supply can take.
// Places on the ring are those of Grid.Around.
type ring struct {
	spoke  [8]uint64 // from the sector to a place
	rim    [8]uint64 // from a place to the one before it
	corner [4]uint64 // from a side to the side before it
}

type crossingsKey struct{}

func crossingsOf(b *world.Board) crossings {
	return world.Analysis(b, crossingsKey{}, func() (crossings, int) {
		words := make(crossings, len(b.Dry))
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

// west is the place on the ring of the sector before, in the same row.
const west = 6

// around returns, by place, the sectors of word i that are linked to a
// neighbour in the set.
func (open crossings) around(g *grid.Grid, set grid.Bits, i int) [8]uint64 {
	first, stride, spoke := grid.Cell(i<<6), grid.Cell(g.Stride), &open[i].spoke
	north, here, south := set.From(first-stride), set[i], set.From(first+stride)
	bit := func(c grid.Cell) uint64 { return set[c>>6] >> (c & 63) & 1 }
	return [8]uint64{
		spoke[0] & north,
		spoke[1] & (north>>1 | bit(first-stride+64)<<63),
		spoke[2] & (here>>1 | set[i+1]<<63),
		spoke[3] & (south>>1 | bit(first+stride+64)<<63),
		spoke[4] & south,
		spoke[5] & (south<<1 | bit(first+stride-1)),
		spoke[6] & (here<<1 | set[i-1]>>63),
		spoke[7] & (north<<1 | bit(first-stride-1)),
	}
}

// spread makes dst, another set, the land in src or one step of supply from it.
func (open crossings) spread(b *world.Board, dst, src grid.Bits) {
	for i, dry := range b.Dry {
		if dst[i] = src[i]; dry&^src[i] != 0 {
			held := open.around(b.Grid, src, i)
			dst[i] |= held[0] | held[1] | held[2] | held[3] | held[4] | held[5] | held[6] | held[7]
		}
	}
}

// keepNecks removes from suspects the sectors whose neighbours in members are
// joined to one another around them. Such a sector cannot split a zone, and few
// others are left. It reports whether any are.
func (open crossings) keepNecks(g *grid.Grid, members, suspects grid.Bits) (found bool) {
	for i, word := range suspects {
		if word == 0 {
			continue
		}
		w := &open[i]
		held := open.around(g, members, i)
		// An arc starts at a neighbour that is joined to none before it.
		var oneArc, twoArcs uint64
		for side := 0; side < 8; side += 2 {
			atSide := held[side] &^ (held[(side+7)%8]&w.rim[side] | held[(side+6)%8]&w.corner[side/2])
			atCorner := held[side+1] &^ (held[side] & w.rim[side+1])
			twoArcs |= oneArc&(atSide|atCorner) | atSide&atCorner
			oneArc |= atSide | atCorner
		}
		// Four sides can close a loop, which is an arc with no start.
		suspects[i] &= twoArcs | oneArc&held[0]&held[2]&held[4]&held[6]
		found = found || suspects[i] != 0
	}
	return found
}
