package metrics

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestHolm(t *testing.T) {
	for _, c := range []struct{ p, want []float64 }{
		{nil, nil},
		{[]float64{0.03}, []float64{0.03}},
		// 0.04 is multiplied by 1, but may not pass 0.03, multiplied by 2.
		{[]float64{0.01, 0.04, 0.03, 0.005}, []float64{0.03, 0.06, 0.06, 0.02}},
		{[]float64{0.02, 0.02, 0}, []float64{0.04, 0.04, 0}},
		{[]float64{0.9, 0.6}, []float64{1, 1}},
	} {
		p := slices.Clone(c.p)
		if got := Holm(p); !floats.EqualApprox(got, c.want, 1e-12) || !slices.Equal(p, c.p) {
			t.Errorf("Holm(%v) = %v and leaves %v, want %v", c.p, got, p, c.want)
		}
	}
}
