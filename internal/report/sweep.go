package report

import (
	"github.com/marchlands/marchlands/internal/scored"
	"github.com/marchlands/marchlands/metrics"
)

// A sweep is a pairing in which one side won every game. The error of a rating
// gap grows with the gap there, so its own test needs far too many maps.
type sweep struct {
	metrics.Mean // of either side: 0 or 1
	runMaps      int
}

// sweep finds one that bears out i's fitted lead over j. Inside a cycle of three
// it says nothing of which is the stronger, and does not count.
func (a *analysis) sweep(i, j int, lead float64) (sweep, bool) {
	if lead < 0 {
		i, j = j, i
	}
	if mean, met := a.against.mean(i, j); !met || mean < 1 || scored.Rounded(lead) == 0 {
		return sweep{}, false
	}
	beats := func(x, y int) bool {
		mean, met := a.against.mean(x, y)
		return met && mean > 0.5
	}
	for third := range a.names {
		if beats(j, third) && beats(third, i) {
			return sweep{}, false
		}
	}
	s, _ := a.against.of(i, j)
	return sweep{s.Mean, a.maps}, true
}

// P is two-sided, against a mean result of one half.
func (s sweep) P() float64 {
	return min(1, 2*s.PAbove(0.5, 0, 1), 2*s.PBelow(0.5, 0, 1))
}

// MapsToSettle supposes that the sweep goes on, and that the two meet as often as so far.
func (s sweep) MapsToSettle(alpha float64) (more int, ok bool) {
	met := s.Maps()
	for s.P() >= alpha {
		s.Add(s.Value())
	}
	return ((s.Maps()-met)*s.runMaps + met - 1) / met, true
}
