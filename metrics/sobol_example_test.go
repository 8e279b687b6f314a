package metrics_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/marchlands/marchlands/metrics"
)

func ExampleSobol() {
	random := rand.New(rand.NewPCG(1, 1))
	// Ten groups of maps each measure 2x + y, with noise of their own.
	groups := make([][]float64, 10)
	for range 4000 {
		ax, ay, bx, by := random.Float64(), random.Float64(), random.Float64(), random.Float64()
		for _, point := range [][2]float64{{ax, ay}, {bx, by}, {bx, ay}, {ax, by}} {
			for g := range groups {
				groups[g] = append(groups[g], 2*point[0]+point[1]+random.NormFloat64())
			}
		}
	}
	for _, s := range metrics.Sobol(2, groups, 1) {
		fmt.Printf("%.1f\n", s.Total)
	}
	// Output:
	// 0.8
	// 0.2
}
