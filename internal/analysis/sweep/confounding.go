package sweep

import (
	"cmp"
	"math"
	"slices"

	"github.com/marchlands/marchlands/internal/plan/design"
	"gonum.org/v1/gonum/stat"
)

const (
	// confoundingT is the t of a correlation that a random sample of points would seldom have.
	confoundingT = 2.5
	// inStep is the correlation from which chance, or the edges of bins, may decide
	// which of two columns shows the effect that one of them has.
	inStep = 0.8
	// An effect is adjusted for at most mostAdjusted other columns. One that explains
	// leastShare of it is named as what it could be.
	mostAdjusted, leastShare = 4, 0.2
)

// findConfounded withdraws effects that could be another's. The tests take listed points
// for a random sample, which a user's rows need not be. s.Effects is in the order of the axes.
func (s *Sweep) findConfounded() {
	if s.Design != design.Listed || s.Factorial {
		return
	}
	rows := s.distinctRows()
	var columns []*column
	for i := range s.sampled() {
		if c := s.columnOf(&s.Effects[i], rows); len(rows) > 0 && slices.Min(c.ranks) < slices.Max(c.ranks) {
			columns = append(columns, c)
		}
	}
	// An effect must remain once the others are allowed for. If it does not, it is
	// simply theirs if one of them is shown, and otherwise it could be any one's.
	suspects := map[*column][]*column{}
	for _, c := range columns {
		if c.Matters && len(columns) > 1 {
			suspects[c] = c.adjust(columns)
		}
	}
	var pairs [][2]*column
	for i, c := range columns {
		if !slices.ContainsFunc(suspects[c], func(rival *column) bool { return rival.Matters }) {
			for _, rival := range suspects[c] {
				pairs = append(pairs, [2]*column{c, rival})
			}
		}
		for _, other := range columns[:i] {
			if c.movesWith(other) {
				pairs = append(pairs, [2]*column{c, other})
			}
		}
	}
	for _, pair := range pairs {
		for i, c := range pair {
			if other := pair[1-i].Parameter; !slices.Contains(c.ConfoundedWith, other) {
				c.Matters, c.ConfoundedWith = false, append(c.ConfoundedWith, other)
			}
		}
	}
}

// adjust tests an effect again, beside the columns that best explain it, as many as
// the rows leave room for. If it fails, adjust returns those that it could be due to.
func (c *column) adjust(columns []*column) (suspects []*column) {
	shares := map[*column]float64{}
	rivals := slices.DeleteFunc(slices.Clone(columns), func(other *column) bool { return other == c })
	for _, rival := range rivals {
		shares[rival] = newRegression(c.fitted).add(rival.curve()).explained()
	}
	slices.SortStableFunc(rivals, func(a, b *column) int { return cmp.Compare(shares[b], shares[a]) })
	fit, own := newRegression(c.heights), newRegression(c.ranks)
	for i, rival := range rivals[:min(len(rivals), mostAdjusted)] {
		if i > 0 && 3*fit.freedom() < 2*len(c.heights) && shares[rival] < leastShare {
			break
		}
		fit.add(rival.curve())
		if own.add(rival.line()); shares[rival] >= leastShare || own.isInStep() {
			suspects = append(suspects, rival)
		}
	}
	terms := c.steps()
	if c.values != nil && 2*len(terms) > fit.freedom() {
		terms = [][]float64{c.values} // the rows have no room for its shape
	}
	c.P = figure(max(*c.P, fit.test(terms)))
	// A column that follows from others, as their sum does, would be credited with their interaction.
	if c.Matters = *c.P < alpha && !own.isInStep(); c.Matters {
		return nil
	}
	return suspects
}

// movesWith reports whether two columns are in step, or both have effects that rise
// and fall together beyond chance.
func (c *column) movesWith(other *column) bool {
	for _, pair := range [...][2]*column{{c, other}, {other, c}} {
		// Choices have no order, so a choice is in step with any column that it predicts.
		if pair[0].values == nil && newRegression(pair[1].ranks).add(pair[0].line()).isInStep() {
			return true
		}
	}
	if math.Abs(stat.Correlation(c.ranks, other.ranks, nil)) >= inStep {
		return true
	}
	if !c.Matters || !other.Matters {
		return false
	}
	r := stat.Correlation(c.fitted, other.fitted, nil)
	return r*math.Sqrt(float64(len(c.fitted)-2)) > confoundingT*math.Sqrt(max(1-r*r, 0))
}

// isInStep reports whether the terms predict a column's ranks as well as one in step with it would.
func (r *regression) isInStep() bool { return r.explained() >= inStep*inStep }
