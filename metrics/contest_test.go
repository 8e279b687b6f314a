package metrics

import (
	"math"
	"math/rand/v2"
)

// A contest makes up maps on which each pair's expected result is exactly what
// Bradley and Terry's model says for the true ratings.
type contest struct {
	name string
	elo  []float64
	play format
}

// A format returns the outcomes on one map.
type format func(r *rand.Rand, elo []float64) []Outcome

func (c contest) sample(r *rand.Rand, count int) [][]Outcome {
	maps := make([][]Outcome, count)
	for i := range maps {
		maps[i] = c.play(r, c.elo)
	}
	return maps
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

// pairings has each of the first few players meet all later ones from both seats.
func pairings(subjects int, seated float64) format {
	return func(r *rand.Rand, elo []float64) []Outcome {
		outcomes := make([]Outcome, 0, len(elo)*(len(elo)-1))
		for a := range min(subjects, len(elo)) {
			for b := a + 1; b < len(elo); b++ {
				result := playMap(r, logistic((elo[a]-elo[b])/eloPerLogit), seated)
				outcomes = append(outcomes, Outcome{a, b, math.Ceil(result)}, Outcome{a, b, math.Floor(result)})
			}
		}
		return outcomes
	}
}

func roundRobin(seated float64) format { return pairings(math.MaxInt, seated) }

// freeForAll draws a line-up and plays as many games as it has nations. A game
// ranks them by strength plus Gumbel noise, whose differences are logistic. With
// the chance repeated, a game ends as the one before did, because of the map.
func freeForAll(nations int, repeated float64) format {
	return func(r *rand.Rand, elo []float64) []Outcome {
		lineUp, form := r.Perm(len(elo))[:nations], make([]float64, len(elo))
		outcomes := make([]Outcome, 0, nations*nations*(nations-1)/2)
		for game := range nations {
			if game == 0 || r.Float64() >= repeated {
				for _, a := range lineUp {
					form[a] = elo[a]/eloPerLogit - math.Log(r.ExpFloat64())
				}
			}
			for i, a := range lineUp {
				for _, b := range lineUp[:i] {
					outcomes = append(outcomes, Outcome{a, b, 0.5 + math.Copysign(0.5, form[a]-form[b])})
				}
			}
		}
		return outcomes
	}
}
