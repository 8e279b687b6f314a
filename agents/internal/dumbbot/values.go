package dumbbot

import (
	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/game/world"
)

// maxSize is a power's size at about 1,450 towns by default.
const maxSize = 1 << 21

// maxLogistics is the most percent that logistics can add without overflow.
const maxLogistics = 1000

// sizes holds each power's size. The neutral towns count as one more power.
type sizes struct {
	of      [world.MaxNations]int
	neutral int
}

// Step 1.
func (c *config) size(towns int) int {
	return min(c.sizeSquare*towns*towns+c.sizeLinear*towns+c.sizeConstant, maxSize)
}

func (c *config) measurePowers(v *world.View) (s sizes) {
	neutral := len(v.Towns)
	for seat, towns := range v.TownCounts[:v.Nations] {
		s.of[seat] = c.size(towns)
		neutral -= towns
	}
	s.neutral = c.size(neutral)
	return s
}

// stake is what there is to win or lose in a sector. One of the two is 0.
type stake struct{ attack, defence int }

// Steps 2 and 3: what a town in this sector is worth.
func (b *bot) stakeIn(v *world.View, c world.Cell) stake {
	return b.stakeOf(v, int(v.Owner[c]), b.reachCounts.threats[c])
}

// stakeOf is that for a sector with some owner, which some rivals can reach.
func (b *bot) stakeOf(v *world.View, owner int, rivals world.Seats) (s stake) {
	switch {
	case owner == v.Seat:
		for seat := 0; rivals>>seat != 0; seat++ {
			if rivals.Has(seat) {
				s.defence = max(s.defence, b.sizes.of[seat])
			}
		}
	case v.Enemies.Has(owner):
		s.attack = b.sizes.of[owner]
	case !v.Living.Has(owner):
		s.attack = b.sizes.neutral
	}
	return s
}

// Step 4: a sector with no town has a small share of a town's worth.
func (b *bot) shareOf(v *world.View, c world.Cell, worth int) int {
	if v.TownSites.Has(c) {
		return worth
	}
	return b.landShare.Of(worth)
}

// Step 5: layer 0.
func (w *weights) weigh(s stake) int { return s.attack*w.attack + s.defence*w.defence }

// fieldFor returns, by cell, the weighted sum of a phase's layers (step 6). A build's
// holds only in the nation's towns, and may leave the field for the turn's moves in b.field.
func (b *bot) fieldFor(v *world.View, p phase) []int {
	w := &b.weights[p]
	switch moves := &b.weights[season(v.Turn)]; {
	case b.landShare > 0 && p == build && w.attack == moves.attack && w.defence == moves.defence:
		// The turn's moves have the same layers, as they do by default in spring.
		b.field = b.fieldFor(v, season(v.Turn))
		return b.proximity.builds
	case b.landShare > 0:
		return b.proximity.ofLand(p, b.fillLayerZero(v, w))
	case p == build:
		return b.proximity.atTowns(p, b.stakes, v.Own())
	}
	return b.proximity.ofTowns(p, b.stakes, stake{attack: b.sizes.neutral})
}

func season(turn int) phase {
	if turn%2 == 1 {
		return spring
	}
	return fall
}

// Step 9: a sector's value to a move or a retreat, before logistics.
func (b *bot) moveValue(c world.Cell) int {
	k := &b.reachCounts
	return b.proximity.whole(b.field[c]) + b.strengthWeight*k.strength.at(c) - b.competitionWeight*k.competition.at(c)
}

// homeValue is a sector's value to a build or a disband.
func (b *bot) homeValue(t *part.Turn, p phase, field []int, c world.Cell) int {
	threat := b.shareOf(t.View, c, b.weights[p].threat*b.stakeIn(t.View, c).defence)
	return withLogistics(t, c, b.proximity.whole(field[c])+threat)
}

// Step 10: logistics raises or lowers a value by a percent of its magnitude.
func withLogistics(t *part.Turn, c world.Cell, value int) int {
	if t.Logistics == nil {
		return value
	}
	return value + max(value, -value)/100*min(int(t.Logistics[c]), maxLogistics)
}
