package metrics

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestNashMatchesOpenSpiel(t *testing.T) {
	type known struct {
		Name   string
		Payoff [][]float64
		Nash   []float64
	}
	for _, c := range knownAnswers[known](t, "nash.json") {
		got := Nash(c.Payoff)
		for i, want := range c.Nash {
			near(t, c.Name, got[i], want, 1e-4)
		}
	}
}

func TestNashRewardsTheSlightestEdge(t *testing.T) {
	const edge = 1.0 / 60000 // one game in 30,000 maps
	got := Nash([][]float64{{0, edge, 0.5}, {-edge, 0, 0.5}, {-0.5, -0.5, 0}})
	near(t, "weight of the best", got[0], 1, 1e-5)
}

func TestNashIsUnbeatenAndSplitsClones(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for trial := range 300 {
		n := 1 + r.IntN(12)
		if trial%50 == 0 {
			n = 40
		}
		steps := []int{1, 4, 200}[trial%3] // coarse results make ties and many equilibria
		payoff := make([][]float64, n)
		for i := range n {
			payoff[i] = make([]float64, n+1)
			for j := range i {
				payoff[i][j] = float64(r.IntN(2*steps+1)-steps) / float64(2*steps)
				payoff[j][i] = -payoff[i][j]
			}
		}
		for _, row := range payoff {
			row[n] = row[0]
		}
		payoff = append(payoff, slices.Clone(payoff[0]))

		weights := Nash(payoff)
		near(t, "total", floats.Sum(weights), 1, 1e-12)
		near(t, "clone's weight", weights[n], weights[0], 1e-9)
		for i, row := range payoff {
			if gain := floats.Dot(row, weights); !(gain < 1e-6) {
				t.Fatalf("trial %d: player %d beats the equilibrium by %g", trial, i, gain)
			}
		}
	}
}
