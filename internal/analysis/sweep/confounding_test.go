package sweep

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/marchlands/marchlands/internal/plan/design"
	"github.com/marchlands/marchlands/internal/plan/spec"
	"github.com/marchlands/marchlands/internal/run/store"
)

// correlatedColumns lists points of two parameters, each uniform from 0 to 100.
func correlatedColumns(rows int, correlation float64, seed uint64) []design.Axis {
	random, axes := rand.New(rand.NewPCG(seed, 3)), ranges(2)
	for range rows {
		first := random.NormFloat64()
		for i, z := range []float64{first, correlation*first + math.Sqrt(1-correlation*correlation)*random.NormFloat64()} {
			axes[i].Values = append(axes[i].Values, math.Round(50+50*math.Erf(z/math.Sqrt2)))
		}
	}
	for i := range axes {
		a, column := &axes[i], slices.Clone(axes[i].Values)
		slices.SortFunc(a.Values, func(x, y any) int { return int(x.(float64) - y.(float64)) })
		a.Values, a.From, a.To = slices.Compact(a.Values), nil, nil
		for _, value := range column {
			a.Rows = append(a.Rows, slices.Index(a.Values, value))
		}
	}
	return axes
}

func TestSimulatedColumnsThatMoveTogether(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	for _, c := range []struct {
		rows                int
		correlation, second float64
	}{{32, 0, 0.3}, {32, 0, 0}, {32, 0.3, 0}, {32, 0.5, 0}, {32, -0.7, 0}, {32, 0.9, 0}, {9, 0.5, 0}, {9, -0.7, 0}, {9, -1, 0}, {5, 0, 0}, {5, -0.7, 0}, {5, -1, 0}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			var mistakes, withdrawn float64
			for trial := range uint64(*simulatedSweeps) {
				madeUp{
					Search: spec.Search{Design: design.Listed, Vary: correlatedColumns(c.rows, c.correlation, trial)}, maps: 30, shared: 0.5, seed: trial,
					chance: func(v []any, _ int) float64 { return 0.2 + 0.003*v[0].(float64) + c.second/100*v[1].(float64) },
				}.with(func(run *store.Run) {
					s, err := Analyse(run)
					must(t, err)
					e := s.Effects[slices.IndexFunc(s.Effects, func(e Effect) bool { return e.Axis == 1 })]
					if len(e.ConfoundedWith) > 0 {
						withdrawn++
					}
					if c.second == 0 && e.Matters || c.second > 0 && len(e.ConfoundedWith) > 0 {
						mistakes++
					}
				})
			}
			n := float64(*simulatedSweeps)
			t.Logf("%d rows, correlation %g, second effect %g: mistaken %.1f%%, called confounded %.1f%%", c.rows, c.correlation, c.second, 100*mistakes/n, 100*withdrawn/n)
			if mistakes/n > alpha+3*math.Sqrt(alpha*(1-alpha)/n) {
				t.Errorf("too many mistakes at a correlation of %g", c.correlation)
			}
		})
	}
}

func TestColumnsInStepAreConfoundedWhicheverShowsAnEffect(t *testing.T) {
	for _, rows := range []int{2, 3, 4, 5, 9} {
		for _, correlation := range []float64{-1, 1} {
			madeUp{
				Search: spec.Search{Design: design.Listed, Vary: correlatedColumns(rows, correlation, 1)}, maps: 30, shared: 0.5, seed: 1,
				chance: func(v []any, _ int) float64 { return 0.1 + 0.008*v[0].(float64) },
			}.with(func(run *store.Run) {
				s, err := Analyse(run)
				must(t, err)
				for _, e := range s.Effects {
					if e.Matters || len(e.ConfoundedWith) != 1 {
						t.Errorf("%d rows at a correlation of %g: %s matters %v, confounded with %v", rows, correlation, e.Parameter, e.Matters, e.ConfoundedWith)
					}
				}
			})
		}
	}
}
