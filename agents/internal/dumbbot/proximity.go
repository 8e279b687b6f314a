package dumbbot

import (
	"math/bits"

	"github.com/marchlands/marchlands/internal/game/grid"
	"github.com/marchlands/marchlands/internal/game/vector"
	"github.com/marchlands/marchlands/internal/game/world"
)

// proximity keeps each phase's field: by cell, the weighted sum of the layers,
// in fixed point so that the faint outer layers are not rounded away.
type proximity struct {
	board  *world.Board
	config *config
	// fractionBits is as many as the greatest possible field leaves room for.
	fractionBits uint8
	fields       [phases]field
	// zero is layer 0, and layers has the two that the rest are worked out in by turns.
	zero   []int
	layers [2][]int
	// builds is by cell. At the towns it has the sum of the latest layers, weighted as for a build.
	builds []int
	// passable is by cell, and 0 for water.
	passable []uint8
}

type field struct {
	sum []int
	// pool is the sum of the stamps of all neutral towns, which change value
	// together. sum includes it poolWeight times.
	pool       []int
	poolWeight int
	stamped    []stamped // by town
	stamps     []stamp
}

// stamped is how many times a town's stamp is in a sum on its own, and in the pool.
type stamped struct{ alone, pooled int }

func (p *proximity) start(b *world.Board, c *config) {
	p.board, p.config = b, c
	greatest := 0
	for ph := range phases {
		w, f := &c.weights[ph], &p.fields[ph]
		gain := 0 // of a map with 1 in every sector of layer 0
		for n := c.depth - 1; n >= 0; n-- {
			gain = gain*9/c.divisor + 1 + w.layers[n]
		}
		greatest = max(greatest, gain*c.size(len(b.Towns))*max(w.attack, w.defence), gain)
		*f = field{sum: grid.Zeroed(f.sum, b.Cells), pool: f.pool[:0], stamped: grid.Zeroed(f.stamped, len(b.Towns))}
	}
	p.fractionBits = uint8(min(62-bits.Len(uint(greatest)), 24))
	if c.landShare > 0 {
		p.zero, p.layers = grid.Zeroed(p.zero, b.Cells), [...][]int{grid.Zeroed(p.layers[0], b.Cells), grid.Zeroed(p.layers[1], b.Cells)}
		p.builds = grid.Zeroed(p.builds, b.Cells)
		p.passable = grid.Zeroed(p.passable, b.Cells)
		for c := range b.Passable.All() {
			p.passable[c] = 1
		}
	}
}

// whole drops the fraction from an entry of a field.
func (p *proximity) whole(entry int) int { return entry >> (p.fractionBits & 63) }

// ofLand is step 6 from the layer 0 in zero, whose values' bitwise or is bound: each further
// layer is the sum of the one before over a sector and its neighbours, divided by the divisor.
// It also fills in builds.
func (p *proximity) ofLand(ph phase, bound int) []int {
	b, sum, weights := p.board, p.fields[ph].sum, p.config.weights[ph].layers[:p.config.depth]
	clear(sum)
	vector.AddScaled(sum, p.zero, len(sum), 0, weights[0])
	corner, layer := int(b.At(0, 0)), p.zero
	blur := vector.Blur{
		Sum: sum[corner:], Ground: p.passable[corner:], Divisor: p.config.divisor, Bound: bound,
		Width: (b.Width + 3) &^ 3, Height: b.Height, Stride: b.Stride,
	}
	for _, c := range b.Towns {
		p.builds[c] = 0
	}
	p.addToBuilds(0, layer)
	for n, weight := range weights[1:] {
		next := p.layers[n%2]
		blur.From, blur.To, blur.Weight = layer[corner-b.Stride-1:], next[corner:], weight
		blur.Run()
		layer = next
		p.addToBuilds(n+1, layer)
	}
	return sum
}

func (p *proximity) addToBuilds(n int, layer []int) {
	weight := p.config.weights[build].layers[n]
	for _, c := range p.board.Towns {
		p.builds[c] += weight * layer[c]
	}
}

// fillLayerZero is steps 2 to 5 for every sector. Most have the worth of all their owner's
// plain land, so only towns and threatened sectors are valued one by one.
func (b *bot) fillLayerZero(v *world.View, w *weights) (bound int) {
	zero, shift := b.proximity.zero, b.proximity.fractionBits&63
	var plain [16]int // by 1 more than the owner
	for owner := world.Nobody; owner < v.Nations; owner++ {
		plain[owner+1] = b.landShare.Of(w.weigh(b.stakeOf(v, owner, 0))) << shift
		bound |= plain[owner+1]
	}
	for i, dry := range v.Dry {
		for owners, zero := (*[64]int8)(v.Owner[i<<6:]), (*[64]int)(zero[i<<6:]); dry != 0; dry &= dry - 1 {
			at := bits.TrailingZeros64(dry) & 63
			zero[at] = plain[(owners[at]+1)&15]
		}
	}
	for _, cells := range [...][]world.Cell{v.Towns, b.reachCounts.threatened} {
		for _, c := range cells {
			zero[c] = b.shareOf(v, c, w.weigh(b.stakeIn(v, c))) << shift
			bound |= zero[c]
		}
	}
	return bound
}

// ofTowns is ofLand when only towns have a value. The field is linear in layer
// 0, so it adds a town's stamp times the change in that town, if there is any.
// The many towns with the neutral stake change together, and share one stamp.
func (p *proximity) ofTowns(ph phase, stakes []stake, neutral stake) []int {
	w, f := &p.config.weights[ph], &p.fields[ph]
	stamps, stride := p.stampsFor(ph), p.board.Stride
	if len(f.pool) == 0 {
		f.pool = grid.Zeroed(f.pool, len(f.sum))
	}
	for town, s := range stakes {
		was, now := f.stamped[town], stamped{alone: w.weigh(s)}
		if s == neutral {
			now = stamped{pooled: 1}
		}
		if now != was {
			joins := now.pooled - was.pooled
			stamps[town].addTo(f.pool, stride, joins)
			stamps[town].addTo(f.sum, stride, now.alone-was.alone+joins*f.poolWeight)
			f.stamped[town] = now
		}
	}
	if change := w.weigh(neutral) - f.poolWeight; change != 0 {
		vector.AddScaled(f.sum, f.pool, len(f.pool), 0, change)
		f.poolWeight += change
	}
	return f.sum
}

// atTowns is ofTowns for only the sectors of some towns; the rest of the result is
// stale. Influence between two towns is symmetric, so a town's own stamp gives
// every term of its sum. A phase must use only one of atTowns and ofTowns.
func (p *proximity) atTowns(ph phase, stakes []stake, land grid.Bits) []int {
	w, sum, stamps := &p.config.weights[ph], p.fields[ph].sum, p.stampsFor(ph)
	for c := range land.Both(p.board.TownSites) {
		sum[c] = 0
		for _, near := range stamps[p.board.TownAt[c]].towns {
			sum[c] += w.weigh(stakes[near.town]) * near.entry
		}
	}
	return sum
}

func (p *proximity) stampsFor(ph phase) []stamp {
	c, f := p.config, &p.fields[ph]
	if f.stamps == nil {
		f.stamps = stampsOf(p.board, stampKey{c.weights[ph].layers, c.depth, c.divisor, p.fractionBits})
	}
	return f.stamps
}
