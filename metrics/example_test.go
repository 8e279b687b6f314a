package metrics_test

import (
	"fmt"
	"slices"

	"github.com/marchlands/marchlands/metrics"
)

func ExampleMean() {
	var result metrics.Mean
	for range 200 {
		result.Add(1) // won from both seats
	}
	low, high := result.Interval(0, 1)
	fmt.Printf("%.3f [%.3f, %.3f]\n", result.Value(), low, high)
	// Output: 1.000 [0.985, 1.000]
}

func ExampleRate() {
	// On each of 100 maps, player 0 wins one game and draws the other.
	maps := slices.Repeat([][]metrics.Outcome{{{A: 0, B: 1, Result: 1}, {A: 1, B: 0, Result: 0.5}}}, 100)
	for _, rating := range metrics.Rate(2, metrics.NoAnchor, slices.Values(maps)) {
		fmt.Printf("%+.0f\n", rating.Elo())
	}
	// Output:
	// +95
	// -95
}

func ExampleNash() {
	// Rock, paper, and two copies of scissors.
	fmt.Printf("%.3f\n", metrics.Nash([][]float64{
		{0, -1, 1, 1},
		{1, 0, -1, -1},
		{-1, 1, 0, 0},
		{-1, 1, 0, 0},
	}))
	// Output: [0.333 0.333 0.167 0.167]
}
