package sweep

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// A regression is a least-squares fit that grows term by term, by Gram-Schmidt.
type regression struct {
	basis     [][]float64
	residuals []float64
	// total is the sum of squares about the mean.
	total float64
}

// negligible is a share of a length, or of a sum of squares, that is only rounding.
const negligible = 1e-9

func newRegression(y []float64) *regression {
	r := &regression{residuals: slices.Clone(y)}
	r.add([][]float64{slices.Repeat([]float64{1}, len(y))})
	r.total = r.left()
	return r
}

// add passes over a term that the earlier ones span.
func (r *regression) add(terms [][]float64) *regression {
	for _, term := range terms {
		v := slices.Clone(term)
		for _, b := range r.basis {
			floats.AddScaled(v, -floats.Dot(v, b), b)
		}
		if length := floats.Norm(v, 2); length > negligible*floats.Norm(term, 2) {
			floats.Scale(1/length, v)
			floats.AddScaled(r.residuals, -floats.Dot(r.residuals, v), v)
			r.basis = append(r.basis, v)
		}
	}
	return r
}

func (r *regression) left() float64 { return floats.Dot(r.residuals, r.residuals) }

func (r *regression) freedom() int { return len(r.residuals) - len(r.basis) }

// explained is R².
func (r *regression) explained() float64 {
	if r.total == 0 {
		return 0
	}
	return 1 - r.left()/r.total
}

// test adds some terms, and returns the p of the F test that they explain nothing more.
func (r *regression) test(terms [][]float64) float64 {
	left, freedom := r.left(), r.freedom()
	r.add(terms)
	gain, added := left-r.left(), float64(freedom-r.freedom())
	if r.freedom() == 0 || gain <= negligible*r.total {
		return 1
	}
	f := gain / added / (max(r.left(), negligible*r.total) / float64(r.freedom()))
	return distuv.F{D1: added, D2: float64(r.freedom())}.Survival(f)
}
