package overlay

import (
	"github.com/marchlands/marchlands/internal/game/grid"
	"github.com/marchlands/marchlands/internal/game/world"
)

// Explain adds an army's reason. As its last order stands, so does its last reason.
func (s *Sheet) Explain(r Reason) {
	if earlier := s.ReasonOf(r.Army); earlier != nil {
		*earlier = r
	} else {
		s.Reasons = append(s.Reasons, r)
	}
}

// ReasonOf returns an army's reason, or nil. It holds until the next Explain.
func (s *Sheet) ReasonOf(army world.ArmyID) *Reason {
	for i := range s.Reasons {
		if s.Reasons[i].Army == army {
			return &s.Reasons[i]
		}
	}
	return nil
}

// Offer adds an option. A sector that is offered twice keeps its better value.
func (r *Reason) Offer(at world.Cell, value int) {
	for i := range r.Options {
		if o := &r.Options[i]; o.At == at {
			if r.beats(value, o.Value) {
				o.Value = value
			}
			return
		}
	}
	r.Options = append(r.Options, Option{at, value})
}

// OfferWindow makes the sectors of a window the options.
func (r *Reason) OfferWindow(g *grid.Grid, w grid.Window, around world.Cell, value func(world.Cell) int) {
	r.Options = make([]Option, 0, w.Count())
	for c := range g.Each(w, around) {
		r.Options = append(r.Options, Option{c, value(c)})
	}
}

// Standing counts the options that are better than a value, and those that equal it.
func (r *Reason) Standing(value int) (better, equal int) {
	for _, o := range r.Options {
		if r.beats(o.Value, value) {
			better++
		} else if o.Value == value {
			equal++
		}
	}
	return better, equal
}

// Best returns the first of the best options. There must be one.
func (r *Reason) Best() Option {
	best := r.Options[0]
	for _, o := range r.Options {
		if r.beats(o.Value, best.Value) {
			best = o
		}
	}
	return best
}

func (r *Reason) beats(value, other int) bool {
	if r.Least {
		return value < other
	}
	return value > other
}
