package metrics

import "testing"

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
