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
	b.options = options{list: b.options.list[:0], best: math.MinInt, salt: b.dice.Intn(labelMask + 1)}
}

func newOption(label, value int) option {
	return option(max(min(value, maxValue), -maxValue)<<labelBits | label)
}

func (o *options) add(label, value int) {
	added := newOption(label^o.salt, value)
	o.list, o.best = append(o.list, added), max(o.best, added)
}

// addMoves fills a new list with each sector of a window, at its moveValue as
// supplied. It is the innermost loop, so it keeps what it can in registers.
func (b *bot) addMoves(t *part.Turn, w grid.Window, around world.Cell) {
	o, field := &b.options, b.field
	strength, competition := b.contest.strength[:len(field)], b.contest.competition[:len(field)]
	list, best, n := world.Resized(o.list, w.Count()), o.best, 0
	g, c, shift, logistics := t.Grid, b.config, b.proximity.fractionBits&63, t.Logistics != nil
	for half, word := range [2]uint64{w.Lo, w.Hi} {
		for ; word != 0; word &= word - 1 {
			at := g.Cell(around, grid.Spot(half<<6+bits.TrailingZeros64(word)))
			value := field[at]>>shift + c.strengthWeight*int(strength[at]) - c.competitionWeight*int(competition[at])
			if logistics {
				value = supplied(t, at, value)
			}
			list[n] = newOption(int(at)^o.salt, value)
			best = max(best, list[n])
			n++
		}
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
