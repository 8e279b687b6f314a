package sweep

import (
	"math"
	"slices"

	"github.com/marchlands/marchlands/internal/analysis/scored"
	"github.com/marchlands/marchlands/internal/plan/design"
	"github.com/marchlands/marchlands/internal/run/store"
)

// Level is one value of a parameter, or a bin of neighbouring values.
type Level struct {
	// Value is a bin's middle, on the axis's scale. For listed numbers, which have no scale, it is their mean.
	Value any `json:"value"`
	// From and To are the least and the most that its points have.
	From any `json:"from"`
	To   any `json:"to"`
}

// A grouping puts each point of a design in one group.
type grouping struct {
	of     []int32
	groups int
}

// crossed has a group for each of g's with each of h's, which turn fastest.
func (g grouping) crossed(h grouping) grouping {
	both := grouping{make([]int32, len(g.of)), g.groups * h.groups}
	for point := range both.of {
		both.of[point] = g.of[point]*int32(h.groups) + h.of[point]
	}
	return both
}

// levelsOf groups the points by one axis. Numbers share at most so many bins of
// one width on the axis's scale, and a bin that no point fell in is left out.
func levelsOf(points []store.Point, axes []design.Axis, axis, most int) ([]Level, grouping) {
	a := axes[axis]
	bins := len(a.Values)
	if bins == 0 || a.Numeric() && bins > most {
		bins = most
	}
	levels, sums, counts := make([]Level, bins), make([]float64, bins), make([]float64, bins)
	numbers := make([]float64, bins)
	g := grouping{of: make([]int32, len(points))}
	position := positionOn(a)
	for i, p := range points {
		value := p.Values[axis]
		at := position(value)
		bin := min(int(at*float64(bins)), bins-1)
		if l := &levels[bin]; counts[bin] == 0 {
			l.From, l.To = value, value
		} else if a.Numeric() {
			l.From, l.To = min(l.From.(float64), value.(float64)), max(l.To.(float64), value.(float64))
		}
		if x, numeric := value.(float64); numeric {
			numbers[bin] += x
		}
		g.of[i], sums[bin], counts[bin] = int32(bin), sums[bin]+at, counts[bin]+1
	}
	var filled []Level
	renumbered := make([]int32, bins)
	for bin, l := range levels {
		if counts[bin] > 0 {
			l.Value, renumbered[bin] = a.At(sums[bin]/counts[bin]), int32(len(filled))
			if len(a.Values) > 0 && l.From != l.To {
				l.Value = scored.Rounded(numbers[bin] / counts[bin])
			}
			filled = append(filled, l)
		}
	}
	for i, bin := range g.of {
		g.of[i] = renumbered[bin]
	}
	g.groups = len(filled)
	return filled, g
}

// positionOn gives the middle of a value's cell, without the search through every
// value that a long list would cost.
func positionOn(a design.Axis) func(value any) float64 {
	places := make(map[any]int, len(a.Values))
	for i, value := range a.Values {
		places[value] = i
	}
	return func(value any) float64 {
		if i, listed := places[value]; listed {
			return (float64(i) + 0.5) / float64(len(a.Values))
		}
		middle, _ := a.Cell(value)
		return middle
	}
}

// LevelOf finds the level that holds a value, or gives -1.
func LevelOf(levels []Level, value any) int {
	return slices.IndexFunc(levels, func(l Level) bool {
		if x, numeric := value.(float64); numeric {
			return l.From.(float64) <= x && x <= l.To.(float64)
		}
		return l.From == value
	})
}

// mostLevels bounds a grid's levels. Sampled points need bins wide enough to average in.
const mostLevels, mostBins, mostPairBins = 32, 12, 8

// levels gives a sampled axis about √(draws/sparseness) bins. A few listed values keep one each, if there are draws enough.
func (s *Sweep) levels(axis int, sparseness float64, most int) ([]Level, grouping) {
	bins := mostLevels
	if s.isSampled(axis) {
		room := float64(len(s.Points)/s.perDraw()) / sparseness
		bins = min(max(int(math.Sqrt(room)), 2), most)
		if listed := len(s.Vary[axis].Values); listed <= min(int(room), most) {
			bins = max(bins, listed)
		}
	}
	return levelsOf(s.Points, s.Vary, axis, bins)
}

// base is the level that the others are set against: that of the axis's own value, or else the first.
func (s *Sweep) base(axis int, levels []Level) int {
	return max(LevelOf(levels, s.Vary[axis].Default), 0)
}
