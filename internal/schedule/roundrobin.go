package schedule

import (
	"github.com/marchlands/marchlands/internal/experiment"
	"github.com/marchlands/marchlands/internal/store"
)

// RoundRobin has every pair of agents play each map from both seats, and every
// mirror once. It goes map by map, so more maps only add to its end.
func RoundRobin(e *experiment.Experiment) Batch {
	entrants := make([]Entrant, len(e.Agents))
	// Small indices: a thousand agents make a million seatings.
	var seatings [][2]uint16
	for i, agent := range e.Agents {
		entrants[i] = Entrant{Name: agent.Name, New: agent.Spec.New}
		a := uint16(i)
		if agent.Mirror {
			seatings = append(seatings, [2]uint16{a, a})
		}
		for b := a + 1; int(b) < len(e.Agents); b++ {
			seatings = append(seatings, [2]uint16{a, b}, [2]uint16{b, a})
		}
	}
	perMap := int64(len(seatings))
	return Batch{Len: perMap * int64(e.Maps), Game: func(i int64) Game {
		index, seating := i/perMap, seatings[i%perMap]
		mapSeed := MapSeed(uint64(e.Seed), store.StageMain, index)
		return Game{
			Number: i, Stage: store.StageMain,
			Map: index, MapSeed: mapSeed, Seed: GameSeed(mapSeed),
			Generator: e.Generator, Rules: e.Rules,
			Seats: []Seat{{Entrant: &entrants[seating[0]]}, {Entrant: &entrants[seating[1]]}},
		}
	}}
}
