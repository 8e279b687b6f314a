package sweep

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A column is a parameter of a listed design. Its slices go by distinct row.
type column struct {
	*Effect
	// values is nil for a choice or a switch.
	ranks, values []float64
	levels        []int32
	// heights are what its levels are compared by, and fitted has their mean in each row's level.
	heights, fitted []float64
}

// distinctRows groups the measured points that are one row, repeated or under other conditions.
func (s *Sweep) distinctRows() (rows [][]int) {
	listed, places := s.sampled(), map[string]int{}
	for i, p := range s.Points {
		if slices.ContainsFunc(s.Effects[:listed], func(e Effect) bool { return heightOf(p.Measured, e.Within) == nil }) {
			continue
		}
		key := fmt.Sprint(p.Values[:listed])
		if _, seen := places[key]; !seen {
			places[key], rows = len(rows), append(rows, nil)
		}
		rows[places[key]] = append(rows[places[key]], i)
	}
	return rows
}

func (s *Sweep) columnOf(e *Effect, rows [][]int) *column {
	c, position := &column{Effect: e}, positionOn(s.Vary[e.Axis])
	_, g := s.levels(e.Axis, 2, mostBins)
	sums, counts := make([]float64, g.groups), make([]float64, g.groups)
	for _, points := range rows {
		value, level, height := s.Points[points[0]].Values[e.Axis], g.of[points[0]], 0.0
		for _, point := range points {
			height += *heightOf(s.Points[point].Measured, e.Within) / float64(len(points))
		}
		c.ranks, c.levels, c.heights = append(c.ranks, position(value)), append(c.levels, level), append(c.heights, height)
		if x, numeric := value.(float64); numeric {
			c.values = append(c.values, x)
		}
		sums[level], counts[level] = sums[level]+height, counts[level]+1
	}
	for _, level := range c.levels {
		c.fitted = append(c.fitted, sums[level]/counts[level])
	}
	return c
}

// steps has a term for each level, and one for a number's rank.
func (c *column) steps() [][]float64 {
	terms := make([][]float64, len(c.Levels))
	for level := range terms {
		terms[level] = make([]float64, len(c.levels))
	}
	for row, level := range c.levels {
		terms[level][row] = 1
	}
	if c.values != nil {
		terms = append(terms, c.ranks)
	}
	return terms
}

// line has a number's rank alone, or a choice's steps.
func (c *column) line() [][]float64 {
	if c.values == nil {
		return c.steps()
	}
	return [][]float64{c.ranks}
}

// curve has terms enough for most shapes that its effect might have.
func (c *column) curve() [][]float64 {
	if c.values == nil {
		return c.steps()
	}
	smooth := [][]float64{c.ranks, floats.MulTo(make([]float64, len(c.ranks)), c.ranks, c.ranks), c.values}
	if len(c.Levels) <= 2 {
		return smooth
	}
	return append(smooth, c.steps()...)
}
