package dumbbot

import (
	"math"

	"github.com/marchlands/marchlands/internal/param"
	"github.com/marchlands/marchlands/internal/world"
)

// Step 11: choose starts at the best option and steps down the list for as long
// as the dice say so. It returns the label of the one where it stops.
func (b *bot) choose() int {
	current := b.options.below(math.MaxInt)
	for range len(b.options.list) - 1 {
		roll := param.Milli(b.dice.Intn(int(param.One)))
		if roll >= b.alternativeChance {
			break // however close the next one is
		}
		next := b.options.below(current)
		if roll >= b.stepChance(current.value(), next.value()) {
			break
		}
		current = next
	}
	return b.options.label(current)
}

// stepChance is the chance of passing over an option for the next, which is no better.
func (c *config) stepChance(value, next int) param.Milli {
	if value == 0 {
		return c.alternativeChance
	}
	magnitude := max(value, -value)
	lost := world.MulDiv(int(c.alternativeFalloff), min(value-next, magnitude), magnitude)
	return param.Milli(c.alternativeChance.Of(max(int(param.One)-lost, 0)))
}

// options is a list to choose from. A choice seldom gets past the second best,
// so the list is scanned for each step instead of being sorted.
type options struct {
	list []option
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
	b.options.list, b.options.salt = b.options.list[:0], b.dice.Intn(labelMask+1)
}

func (o *options) add(label, value int) {
	o.list = append(o.list, option(max(min(value, maxValue), -maxValue)<<labelBits|(label^o.salt)))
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
