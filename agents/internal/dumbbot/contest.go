package dumbbot

import (
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// contest counts the armies that can get to each sector this turn.
type contest struct {
	at []contenders // by cell

	ground [world.Terrains]grid.Bits
	// stops is where the path of an enemy must end.
	stops grid.Bits
	reach grid.Reach
}

type contenders struct {
	strength, competition int16
	// running counts the armies of the enemy last added to rivals.
	running int16
	rivals  world.Seats
}

func (k *contest) start(b *world.Board) {
	k.at = grid.Zeroed(k.at, b.Cells)
	b.Reset(&k.stops)
	for terrain := range k.ground {
		b.Reset(&k.ground[terrain])
	}
	for c := range b.Dry.All() {
		k.ground[b.Terrain[c]].Set(c)
	}
}

// Step 7: strength is the number of the nation's armies that can reach a sector.
func (k *contest) countStrength(v *world.View) {
	at := k.at
	for i := range v.Armies {
		if a := &v.Armies[i]; a.Type != world.Wagon {
			for c := range v.LegalMoves(a).All() {
				at[c].strength++
			}
		}
	}
}

// Step 8: competition is the most armies of any one enemy that can reach it.
// This starts a turn's counts afresh.
func (k *contest) countCompetition(v *world.View, militia int) {
	at := k.at
	clear(at)
	seat := world.Nobody
	for i := range v.Seen { // each nation's armies come together
		a := &v.Seen[i]
		if !v.Enemies.Has(a.Seat) || a.Type == world.Wagon {
			continue
		}
		if a.Seat != seat {
			seat = a.Seat
			k.markStops(v, seat)
		}
		for c := range k.movesOf(v, a).All() {
			here := &at[c]
			if !here.rivals.Has(seat) {
				here.running = 0
			}
			here.running++
			here.rivals, here.competition = here.rivals.With(seat), max(here.competition, here.running)
		}
	}
	for _, c := range v.Towns {
		if !v.Owns(c) {
			at[c].competition += int16(militia)
		}
	}
}

func (k *contest) markStops(v *world.View, enemy int) {
	k.stops.AndNot(v.TownSites, v.Land[enemy])
	for i := range v.Armies {
		k.stops.Set(v.Armies[i].At)
	}
}

// movesOf returns an enemy army's legal moves, as far as the nation can tell: it
// knows nothing of the enemy's other wars and treaties.
func (k *contest) movesOf(v *world.View, a *world.Sighting) *grid.Reach {
	t, rules := &v.Rules.Types[a.Type], &v.Rules.Move
	home, inRange := v.Window(v.Land[a.Seat], a.At), grid.Square(rules.Radius)
	var enter grid.EntryCosts
	var dry grid.Window
	for terrain := world.Plain; terrain < world.Terrains; terrain++ {
		ground := v.Window(k.ground[terrain], a.At).And(inRange)
		dry = dry.Or(ground)
		cost := rules.Cost[t.Class][terrain]
		enter[cost] = enter[cost].Or(ground.And(home))
		if cost += rules.ForeignCost; cost <= t.Move {
			enter[cost] = enter[cost].Or(ground.AndNot(home))
		}
	}
	v.Search(&k.reach, a.At, t.Move, &enter, v.Window(k.stops, a.At), dry)
	return &k.reach
}
