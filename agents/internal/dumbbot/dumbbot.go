// Package dumbbot is David Norman's DumbBot, a Diplomacy player, as a tactics
// part. It gives every sector a value, then orders each army by those values.
// Comments number the steps as docs/reference/algorithms/dumbbot.md does.
//
// Read reference.go first, for the field of values in its plain form, then
// values.go and moves.go. proximity.go and stamp.go make the same field faster.
package dumbbot

import (
	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/base/rng"
	"github.com/marchlands/marchlands/internal/game/grid"
	"github.com/marchlands/marchlands/internal/game/world"
	"github.com/marchlands/marchlands/internal/param"
)

// Declare declares DumbBot's parameters.
func Declare(s *param.Set) func() part.Tactics {
	c := new(config)
	c.declare(s.Sub("dumbbot"))
	return func() part.Tactics { return &bot{config: c} }
}

type bot struct {
	part.DefaultTactics
	*config
	dice rng.Stream

	// The first stage: values.
	sizes         sizes
	reachCounts   reachCounts
	stakes        []stake // by town
	assaults      assaults
	proximity     proximity
	townDistances townDistances
	// field is the one that this turn's moves and retreats go by, or nil until that is worked out.
	field []int
	// rated holds, for each cell that an army can reach, the option of moving there.
	rated []int

	// The second stage: orders.
	options options
	plan    plan
	// crowded marks where armies stand, or retreat to, after the battles of crowdedOn.
	crowded   grid.Bits
	crowdedOn int

	counted [counters]int
}

func (b *bot) Start(t *part.Turn) {
	b.dice = rng.New(t.Seed, "dumbbot")
	b.stakes = grid.Zeroed(b.stakes, len(t.Towns))
	b.rated = world.Resized(b.rated, t.Cells)
	b.reachCounts.start(t.Board)
	b.proximity.start(t.Board, b.config)
	b.townDistances.start(t.Board)
	b.plan.start(t.Board)
	b.crowdedOn = 0
	part.OpenCounters(t.View, counterNames[:]...)
}

// Evaluate does what moves, builds and disbands all need. The rest waits until
// one of them asks for it.
func (b *bot) Evaluate(t *part.Turn) {
	b.sizes, b.field = b.measurePowers(t.View), nil
	defended := t.TownSites
	if b.landShare > 0 {
		defended = t.Dry
	}
	b.reachCounts.countCompetition(t.View, defended)
	b.countMilitias(t)
	for town, c := range t.Towns {
		b.stakes[town] = b.stakeIn(t.View, c)
	}
}
