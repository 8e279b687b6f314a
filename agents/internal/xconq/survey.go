package xconq

import (
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// survey is the nation's zones as they would be with no wagons, since those are
// placed afresh each turn.
type survey struct {
	world.SupplyZones
	// men counts, by zone, the soldiers who draw on it.
	men []int
	// producing marks the zones that make rations.
	producing grid.Bits
}

func (s *survey) take(v *world.View) {
	s.Trace(v.Board, &v.Sectors, v.Seat, nil, v.EnemyArmies)
	s.men = grid.Zeroed(s.men, s.Count)
	for i := range v.Armies {
		if a := &v.Armies[i]; a.Type != world.Wagon && eats(v, a.Type) {
			if zone := s.Serving(a.At); zone != grid.NoZone {
				s.men[zone] += a.Men
			}
		}
	}
	clear(s.producing)
	for c := range s.Members().All() {
		if s.Rations[s.Of(c)] >= v.Rules.Capture.Men {
			s.producing.Set(c)
		}
	}
}

func (s *survey) load(zone int) load {
	if zone == grid.NoZone {
		return load{}
	}
	return load{s.Rations[zone], s.men[zone]}
}
