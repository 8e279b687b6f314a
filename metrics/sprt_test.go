package metrics

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func newSPRT(t testing.TB, elo0, elo1 float64) SPRT {
	t.Helper()
	test, err := NewSPRT(elo0, elo1, 0.05, 0.05)
	if err != nil {
		t.Fatal(err)
	}
	return test
}

func TestLLRMatchesFishtest(t *testing.T) {
	type known struct {
		Name            string
		Counts          [5]int64
		Elo0, Elo1, LLR float64
	}
	for _, c := range knownAnswers[known](t, "sprt.json") {
		near(t, c.Name, newSPRT(t, c.Elo0, c.Elo1).LLR(c.Counts), c.LLR, 1e-9)
	}
}

func TestBounds(t *testing.T) {
	test, _ := NewSPRT(0, 10, 0.01, 0.2)
	lower, upper := test.Bounds()
	near(t, "lower", lower, math.Log(0.2/0.99), 1e-12)
	near(t, "upper", upper, math.Log(0.8/0.01), 1e-12)
}

func TestNewSPRTSaysWhatIsAllowed(t *testing.T) {
	for want, cases := range map[string][][4]float64{
		"from -1000 to 1000":            {{0, 1001, 0.05, 0.05}, {math.NaN(), 0, 0.05, 0.05}, {math.Inf(-1), 0, 0.05, 0.05}},
		"first must be below":           {{10, 0, 0.05, 0.05}, {5, 5, 0.05, 0.05}},
		"it must be above 0 and below ": {{0, 10, 0, 0.05}, {0, 10, 0.5, 0.05}, {0, 10, 0.05, 1}, {0, 10, 0.05, math.NaN()}},
	} {
		for _, c := range cases {
			if _, err := NewSPRT(c[0], c[1], c[2], c[3]); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%v: got %v, want %q", c, err, want)
			}
		}
	}
}

// Swapping the players negates the ratio, which a search that stopped short of
// its maximum would not do.
func TestLLRIsFiniteAndSymmetric(t *testing.T) {
	count := rapid.OneOf(rapid.Just[int64](0), rapid.Int64Range(0, 300), rapid.Int64Min(0))
	rapid.Check(t, func(r *rapid.T) {
		var counts, swapped [5]int64
		var total float64
		for i := range counts {
			counts[i] = count.Draw(r, "count")
			swapped[4-i] = counts[i]
			total += float64(counts[i])
		}
		elo0 := rapid.Float64Range(-1000, 999).Draw(r, "elo0")
		elo1 := rapid.Float64Range(elo0+1, 1000).Draw(r, "elo1")
		llr, mirrored := newSPRT(t, elo0, elo1).LLR(counts), newSPRT(t, -elo1, -elo0).LLR(swapped)
		if !(math.Abs(llr+mirrored) <= 1e-9+1e-11*total) {
			r.Fatalf("%v, but %v with the players swapped", llr, mirrored)
		}
	})
}

// With one kind of pair the ratio is all but linear in the pairs: each split one
// adds ln(2 min(s₁, 1-s₁)) - ln(2 min(s₀, 1-s₀)), and each won one ln(s₁/s₀).
func TestPairsToDecideWhenAllAreAlike(t *testing.T) {
	for _, c := range []struct {
		name       string
		cell       int
		elo0, elo1 float64
		pairs      int64
		want       Decision
	}{
		{"identical agents, stronger?", 2, 0, 10, 102, Rejected},
		{"identical agents, no worse?", 2, -10, 0, 102, Accepted},
		{"all wins", 4, 0, 10, 104, Accepted},
		{"all losses", 0, 0, 10, 101, Rejected},
	} {
		test := newSPRT(t, c.elo0, c.elo1)
		var counts [5]int64
		for counts[c.cell] < 1000 && test.Decide(counts) == Undecided {
			counts[c.cell]++
		}
		if got := test.Decide(counts); got != c.want || counts[c.cell] != c.pairs {
			t.Errorf("%s: %v after %d pairs, want %v after %d", c.name, got, counts[c.cell], c.want, c.pairs)
		}
	}
}

func BenchmarkLLR(b *testing.B) {
	test := newSPRT(b, 0, 10)
	for name, counts := range map[string][5]int64{"mixed": {120, 260, 540, 255, 125}, "split": {2: 100}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				test.LLR(counts)
			}
		})
	}
}
