package dumbbot

import (
	"math"
	"math/bits"

	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// options is a list to choose from. A choice seldom gets past the second best,
// so the list is scanned for each step instead of being sorted.
type options struct {
	list []option
	best option
	// salt scrambles the labels, so that ties favour no direction.
	salt int
}

// An option is a value above a label, so that one comparison ranks two of them.
type option int

const (
	labelBits = 17 // room for any cell or army index
	labelMask = 1<<labelBits - 1
	// maxValue is beyond any value under default weights. Greater ones tie.
	maxValue = 1<<(62-labelBits) - 1
)

func (o option) value() int { return int(o >> labelBits) }

// newList starts an empty list of options.
func (b *bot) newList() {
	o := &b.options
	o.list = o.list[:0]
	o.best, o.salt = math.MinInt, b.dice.Intn(labelMask+1)
}

func newOption(label, value int) option {
	return option(max(min(value, maxValue), -maxValue)<<labelBits | label)
}

func (o *options) add(label, value int) {
	added := newOption(label^o.salt, value)
	o.list, o.best = append(o.list, added), max(o.best, added)
}

// rateMoves works out moveValue, as supplied, once for all the armies that can
// reach a sector.
func (b *bot) rateMoves(t *part.Turn) {
	shift, gain, loss := b.proximity.fractionBits&63, b.strengthWeight, b.competitionWeight
	for word, strength := range b.contest.strength {
		if strength == 0 {
			continue
		}
		competition, first := b.contest.competition[word], word*lanes
		rated := (*[lanes]option)(b.rated[first:])
		for lane, entry := range (*[lanes]int)(b.field[first:]) {
			value := entry>>shift + gain*int(strength&laneMask) - loss*int(competition&laneMask)
			rated[lane] = newOption(first+lane, supplied(t, world.Cell(first+lane), value))
			strength, competition = strength>>laneBits, competition>>laneBits
		}
	}
}

// addMoves fills a new list with the rated sectors of a window.
func (b *bot) addMoves(g *grid.Grid, w grid.Window, around world.Cell) {
	o, rated, salt := &b.options, b.rated, option(b.options.salt)
	list, best, n := world.Resized(o.list, w.Count()), o.best, 0
	for word := w.Lo; word != 0; word, n = word&(word-1), n+1 {
		list[n] = rated[g.Cell(around, grid.Spot(bits.TrailingZeros64(word)))] ^ salt
		best = max(best, list[n])
	}
	for word := w.Hi; word != 0; word, n = word&(word-1), n+1 {
		list[n] = rated[g.Cell(around, grid.Spot(64+bits.TrailingZeros64(word)))] ^ salt
		best = max(best, list[n])
	}
	o.list, o.best = list, best
}

func (o *options) label(of option) int { return int(of)&labelMask ^ o.salt }

// below returns the best option that ranks under limit.
func (o *options) below(limit option) option {
	// Those at or over the limit wrap round to the greatest gaps.
	gap := uint64(math.MaxUint64)
	for _, candidate := range o.list {
		gap = min(gap, uint64(limit-1-candidate))
	}
	return limit - 1 - option(gap)
}
