package metrics

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Holm adjusts p-values for having been tested together, after Holm (1979), "A
// simple sequentially rejective multiple test procedure". With the m values in
// rising order, the kth becomes
//
//	min(1, max over j ≤ k of (m-j+1) pⱼ)
//
// Calling real whatever then lies below α raises a false alarm anywhere in the
// family with a chance of at most α, however the tests depend on one another.
// The result is a new slice in the order of p.
func Holm(p []float64) []float64 {
	rising, places := slices.Clone(p), make([]int, len(p))
	floats.Argsort(rising, places)
	adjusted := make([]float64, len(p))
	var highest float64
	for k, place := range places {
		highest = max(highest, float64(len(p)-k)*rising[k])
		adjusted[place] = min(highest, 1)
	}
	return adjusted
}
