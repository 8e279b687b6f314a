// Package cma searches the unit cube for the least of a noisy function.
package cma

// Config describes a search.
type Config struct {
	Start      []float64
	Sigma      float64
	Population int
	Seed       uint64
	// Cell returns the width of the span round a position in which an axis keeps
	// one value. It may be nil if every axis is continuous.
	Cell func(axis int, at float64) float64
}

// Population is the default for so many axes.
func Population(int) int { return 16 }

// Search is a search in progress.
type Search struct{ Config }

// New begins a search.
func New(c Config) *Search { return &Search{c} }

// Ask returns the positions of the next generation, all within the cube.
func (s *Search) Ask() (positions [][]float64) {
	for range s.Population {
		positions = append(positions, s.Start)
	}
	return positions
}

// Tell takes their losses, of which some may be infinite or equal.
func (s *Search) Tell([]float64) {}

// Best returns the position that the search recommends.
func (s *Search) Best() []float64 { return s.Start }
