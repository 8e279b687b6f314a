// Package xconq plays the supply zones that Sami Perttu proposed for Xconq. The
// zones are a rule of the game; this is the part of an agent that minds them.
package xconq

import (
	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/param"
	"github.com/marchlands/marchlands/internal/world"
)

type config struct {
	cutPercent, guardPercent int
	fullStake, threatRange   int
	severedWeight            param.Milli
	dryPercent, poorPercent  int
	dryRange                 int
	homeTurns                param.Milli
	maxWagons                int
	wagonNeed                param.Milli
}

// Declare declares the part's parameters.
func Declare(s *param.Set) func() part.Logistics {
	c := new(config)
	s = s.Sub("xconq")
	s.Int(&c.cutPercent, "cut_percent", 100, 0, 2000, "most value added to a sector whose loss would split an enemy's zone")
	s.Int(&c.guardPercent, "guard_percent", 100, 0, 2000, "most value added to a threatened sector whose loss would split the nation's own zone")
	s.Int(&c.fullStake, "full_stake", 300, 1, 100_000, "men that a cut must starve to earn all of that value")
	s.Decimal(&c.severedWeight, "severed_weight", 0.5, 0, 10, "men that each ration cut off from the rest of its zone counts as")
	s.Int(&c.threatRange, "threat_range", 3, 1, 8, "sectors from a seen enemy army within which a line is threatened")
	s.Int(&c.dryPercent, "dry_percent", 50, 0, 100, "value taken from a sector that no producing zone is near")
	s.Int(&c.dryRange, "dry_range", 2, 0, 8, "sectors from a producing zone beyond which an army would run dry")
	s.Int(&c.poorPercent, "poor_percent", 50, 0, 100, "most value taken from a zone too poor for the men on it")
	s.Decimal(&c.homeTurns, "home_turns", 1, 0, 100, "an army outside every producing zone goes home with fewer turns of rations than this")
	s.Int(&c.maxWagons, "max_wagons", 8, 0, 100, "most wagons to keep")
	s.Decimal(&c.wagonNeed, "wagon_need", 0.5, 0, 10, "unfed men that call for a wagon, as a share of those it feeds")
	return func() part.Logistics { return &quartermaster{config: c} }
}

type quartermaster struct {
	*config
	open   []crossings
	supply survey
	finder cutFinder
	net    network
	field  []int16
	wants  []want

	// These sets are scratch.
	near, spare grid.Bits
}

func (q *quartermaster) Start(t *part.Turn) {
	q.open = crossingsOf(t.Board)
	q.field = grid.Zeroed(q.field, t.Cells)
	q.finder.neckAt = grid.Zeroed(q.finder.neckAt, t.Cells)
	for _, set := range [...]*grid.Bits{&q.near, &q.spare, &q.net.members, &q.finder.rest, &q.supply.producing} {
		t.Reset(set)
	}
}

func (q *quartermaster) Plan(t *part.Turn) {
	if t.Logistics = nil; !t.Rules.Supply.Enabled {
		return
	}
	q.supply.take(t.View)
	q.markDry(t.View)
	q.markPoor(t.View)
	q.markOwnCuts(t.View)
	q.markEnemyCuts(t.View)
	t.Logistics = q.field
}

func (q *quartermaster) Draft(t *part.Turn) {
	if t.Rules.Supply.Enabled {
		q.listWants(t.View)
		q.draftWagon(t.View)
	}
}

func (q *quartermaster) Steer(t *part.Turn) {
	if t.Rules.Supply.Enabled {
		q.sendWagons(t.View)
		q.bringHome(t.View)
	}
}

// widen adds to a set the sectors within so many steps of it.
func (q *quartermaster) widen(g *grid.Grid, set grid.Bits, steps int) {
	for range steps {
		g.Dilate(q.spare, set)
		copy(set, q.spare)
	}
}

// eats reports whether an army of some type needs rations.
func eats(v *world.View, armyType world.TypeID) bool {
	return v.Rules.Types[armyType].Role != world.Spirit
}
