package metrics

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"testing"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func knownAnswers[Case any](t *testing.T, file string) []Case {
	t.Helper()
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	var known struct{ Cases []Case }
	if err := json.Unmarshal(data, &known); err != nil || len(known.Cases) == 0 {
		t.Fatalf("no cases in %s: %v", file, err)
	}
	return known.Cases
}

func TestMeanInterval(t *testing.T) {
	for _, c := range []struct {
		name                   string
		values                 []float64
		times                  int
		least, mean, low, high float64
	}{
		{"all wins", []float64{1}, 200, 0, 1, 0.985, 1},
		{"all losses", []float64{0}, 200, 0, 0, 0, 0.015},
		{"all splits", []float64{0.5}, 200, 0, 0.5, 0.493, 0.507},
		{"no difference", []float64{0}, 200, -1, 0, -0.014, 0.014},
		// Padded: six of 1, five of 0.5, one of 0. Mean 0.7083, s 0.3343, t(9) 2.262.
		{"mixed", []float64{1, 0.5}, 5, 0, 0.75, 0.490, 0.927},
		{"one map", []float64{1}, 1, 0, 1, 0, 1},
		{"no maps", nil, 0, 0, 0, 0, 1},
	} {
		var m Mean
		for range c.times {
			for _, v := range c.values {
				m.Add(v)
			}
		}
		low, high := m.Interval(c.least, 1)
		near(t, c.name+": mean", m.Value(), c.mean, 0)
		near(t, c.name+": low", low, c.low, 5e-4)
		near(t, c.name+": high", high, c.high, 5e-4)
	}
}

// playMap returns the mean of a pair of games with the given expectation. A share
// of the maps, seated, go to whoever has the better seat and so are split.
func playMap(r *rand.Rand, expected, seated float64) float64 {
	switch {
	case r.Float64() < seated:
		return 0.5
	case r.Float64() < (expected-seated/2)/(1-seated):
		return 1
	}
	return 0
}

func TestMeanCoverage(t *testing.T) {
	const trials = 4000
	r := rand.New(rand.NewPCG(1, 2))
	for _, maps := range []int{30, 200} {
		for _, c := range []struct{ truth, seated float64 }{{0.5, 0}, {0.6, 0.5}, {0.97, 0.02}, {0.995, 0}, {0.51, 0.97}} {
			covered := 0.0
			for range trials {
				var m Mean
				for range maps {
					m.Add(playMap(r, c.truth, c.seated))
				}
				if low, high := m.Interval(0, 1); low <= c.truth && c.truth <= high {
					covered++
				}
			}
			t.Logf("%d maps, %+v: %.1f%%", maps, c, 100*covered/trials)
			if covered < 0.93*trials {
				t.Errorf("%d maps, %+v: covered only %v of %d", maps, c, covered, trials)
			}
		}
	}
}
