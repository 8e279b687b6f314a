package sweep

import (
	"math"
	"slices"

	"github.com/marchlands/marchlands/internal/plan/design"
	"github.com/marchlands/marchlands/internal/run/store"
	"gonum.org/v1/gonum/stat"
)

const (
	// confoundingT is the t of a correlation that a random sample of points would seldom have.
	confoundingT = 2.5
	// inStep is the correlation from which chance, or the edges of bins, may decide
	// which of two columns shows the effect that one of them has.
	inStep = 0.8
)

// findConfounded withdraws effects that could each be another's. The tests take listed
// points for a random sample, which a user's rows need not be.
func (s *Sweep) findConfounded() {
	if s.Design != design.Listed || s.Factorial {
		return
	}
	columns := make([]column, len(s.Effects))
	for i := range s.Effects {
		columns[i] = s.columnOf(&s.Effects[i])
	}
	rows := len(s.Points) / s.perDraw()
	for i, x := range columns {
		for j, y := range columns[:i] {
			if x.confounds(y, rows) {
				a, b := &s.Effects[i], &s.Effects[j]
				a.Matters, a.ConfoundedWith = false, append(a.ConfoundedWith, b.Parameter)
				b.Matters, b.ConfoundedWith = false, append(b.ConfoundedWith, a.Parameter)
			}
		}
	}
}

// A column has, for each point, the rank of a parameter's value and the height of its level.
type column struct {
	// fitted is nil if a level was not measured.
	ranks, fitted []float64
	shown         bool
}

func (s *Sweep) columnOf(e *Effect) column {
	c, position := column{shown: e.Matters}, positionOn(s.Vary[e.Axis])
	for _, p := range s.Points {
		c.ranks = append(c.ranks, position(p.Values[e.Axis]))
	}
	if !slices.ContainsFunc(e.Means, func(m store.Measured) bool { return heightOf(m, e.Within) == nil }) {
		_, g := s.levels(e.Axis, 2, mostBins)
		for _, level := range g.of {
			c.fitted = append(c.fitted, *e.Height(int(level)))
		}
	}
	return c
}

// confounds reports whether two columns move in step, or an effect that is shown does so
// with the other's, or both are shown and rise and fall together beyond chance.
func (c column) confounds(other column, rows int) bool {
	if slices.Min(c.ranks) == slices.Max(c.ranks) || slices.Min(other.ranks) == slices.Max(other.ranks) {
		return false
	}
	if math.Abs(stat.Correlation(c.ranks, other.ranks, nil)) >= inStep {
		return true
	}
	if c.fitted == nil || other.fitted == nil || !c.shown && !other.shown {
		return false
	}
	r := stat.Correlation(c.fitted, other.fitted, nil)
	return r >= inStep || c.shown && other.shown && r*math.Sqrt(float64(rows-2)) > confoundingT*math.Sqrt(1-r*r)
}
