package sweep

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/marchlands/marchlands/internal/param"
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
	return asRows(axes)
}

// asRows turns axes whose values are a file's columns into a listed design.
func asRows(axes []design.Axis) []design.Axis {
	for i := range axes {
		a, column := &axes[i], slices.Clone(axes[i].Values)
		if a.Numeric() {
			slices.SortFunc(a.Values, func(x, y any) int { return int(x.(float64) - y.(float64)) })
		}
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
			var mistakes, withdrawn, found float64
			for trial := range uint64(*simulatedSweeps) {
				madeUp{
					Search: spec.Search{Design: design.Listed, Vary: correlatedColumns(c.rows, c.correlation, trial)}, maps: 30, shared: 0.5, seed: trial,
					chance: func(v []any, _ int) float64 { return 0.2 + 0.003*v[0].(float64) + c.second/100*v[1].(float64) },
				}.with(func(run *store.Run) {
					s, err := Analyse(run)
					must(t, err)
					e := s.Effects[slices.IndexFunc(s.Effects, func(e Effect) bool { return e.Axis == 1 })]
					if slices.ContainsFunc(s.Effects, func(e Effect) bool { return e.Axis == 0 && e.Matters }) {
						found++
					}
					if len(e.ConfoundedWith) > 0 {
						withdrawn++
					}
					if c.second == 0 && e.Matters || c.second > 0 && len(e.ConfoundedWith) > 0 {
						mistakes++
					}
				})
			}
			n := float64(*simulatedSweeps)
			t.Logf("%d rows, correlation %g, second effect %g: mistaken %.1f%%, called confounded %.1f%%, first effect shown %.1f%%", c.rows, c.correlation, c.second, 100*mistakes/n, 100*withdrawn/n, 100*found/n)
			if c.rows == 32 && c.correlation == 0 && found/n < 0.8 {
				t.Error("a clear effect is too seldom shown")
			}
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

func TestAnIdleColumnIsNotCreditedWithTheOthersEffects(t *testing.T) {
	var oneAtATime, farFromBase, sum, halfFactorial [][]any
	for i := 0.0; i <= 10; i++ {
		oneAtATime = append(oneAtATime, []any{10 * i, 0.0}, []any{0.0, 10 * i})
		farFromBase = append(farFromBase, []any{80 + 2*i, 0.0}, []any{0.0, 10 * i})
	}
	for i := range 16 {
		x, y := float64(i/4*15), float64(i%4*15)
		sum = append(sum, []any{x, y, x + y})
		halfFactorial = append(halfFactorial, [][]any{{0.0, 0.0, 9.0}, {0.0, 50.0, 0.0}, {50.0, 0.0, 0.0}, {50.0, 50.0, 9.0}}...)
	}
	for name, c := range map[string]struct {
		rows [][]any
		// want has each column's verdict. The last column is idle.
		want []string
	}{
		"one at a time":     {oneAtATime, []string{"matters", "unproven"}},
		"far from the base": {farFromBase, []string{"matters", "unproven"}},
		"a sum":             {sum, []string{"confounded", "confounded", "confounded"}},
		"a choice":          {[][]any{{0.0, "a"}, {2.0, "a"}, {90.0, "b"}, {92.0, "b"}, {4.0, "c"}, {6.0, "c"}}, []string{"confounded", "confounded"}},
		"repeated rows":     {halfFactorial, []string{"unproven", "unproven", "unproven"}},
	} {
		axes := ranges(len(c.want))
		for _, row := range c.rows {
			for i, value := range row {
				if axes[i].Values = append(axes[i].Values, value); value == "a" {
					axes[i].Type, axes[i].Default = param.TypeChoice, value
				}
			}
		}
		madeUp{
			Search: spec.Search{Design: design.Listed, Vary: asRows(axes)}, maps: 200, shared: 0.9, seed: 1,
			chance: func(v []any, _ int) float64 {
				total := 0.0
				for _, x := range v[:len(v)-1] {
					total += x.(float64) / 100
				}
				return 0.05 + 0.9*total*total
			},
		}.with(func(run *store.Run) {
			s, err := Analyse(run)
			must(t, err)
			got := slices.Repeat([]string{"unproven"}, len(c.want))
			for _, e := range s.Effects {
				if e.Matters {
					got[e.Axis] = "matters"
				} else if len(e.ConfoundedWith) > 0 {
					got[e.Axis] = "confounded"
				}
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%s: got %v, want %v", name, got, c.want)
			}
		})
	}
}
