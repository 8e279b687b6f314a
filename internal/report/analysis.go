package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/marchlands/marchlands/internal/plots"
	"github.com/marchlands/marchlands/internal/store"
	"github.com/marchlands/marchlands/metrics"
)

// A score averages results within each map, and then over the maps.
type score struct {
	metrics.Mean
	games    int64
	mapGames int
	mapSum   float64
}

func (s *score) add(result float64) {
	s.games++
	s.mapGames++
	s.mapSum += result
}

// endMap closes the current map. Calling it again does nothing.
func (s *score) endMap() {
	if s.mapGames > 0 {
		s.Add(s.mapSum / float64(s.mapGames))
		s.mapGames, s.mapSum = 0, 0
	}
}

type estimate = plots.Estimate

func (s *score) estimate() estimate {
	if s.games == 0 {
		return estimate{}
	}
	low, high := s.Interval(0, 1)
	return estimate{Value: figure(s.Value(), true), Low: figure(low, true), High: figure(high, true)}
}

// figure rounds away the last digits, which vary with the processor, so that
// tables match across machines and equal agents tie. It is nil unless known.
func figure(v float64, known bool) *float64 {
	if !known {
		return nil
	}
	return new(math.Round(v*1e9)/1e9 + 0) // adding 0 turns -0 into 0
}

// An analysis holds a run's statistics. Agents go by their place in the experiment.
type analysis struct {
	names                 []string
	games, errors, scored int64
	maps                  int
	digest                string

	overall []score
	against [][]score // [agent][opponent]
	ratings []metrics.Rating
	nash    []*float64
	order   []int // of the standings
}

func analyse(run *store.Run) (*analysis, error) {
	a := &analysis{}
	n := len(run.Manifest.Experiment.Agents)
	for _, agent := range run.Manifest.Experiment.Agents {
		a.names, a.against = append(a.names, agent.Name), append(a.against, make([]score, n))
	}
	a.overall = make([]score, n)

	r, rows := newReader(run, a.names), newDigest()
	var digestErr error
	for games := range r.maps(func(record *store.Record) {
		a.games++
		if record.Failed() {
			a.errors++
		}
		digestErr = cmp.Or(digestErr, rows.add(record))
	}) {
		a.addMap(games)
	}
	if err := cmp.Or(r.err, digestErr); err != nil {
		return nil, err
	}
	a.digest = rows.String()

	a.ratings = metrics.Rate(n, metrics.NoAnchor, func(yield func([]metrics.Outcome) bool) {
		for games := range r.maps(nil) {
			if r.err != nil || !yield(outcomes(games)) {
				return
			}
		}
	})
	a.findNash()
	a.rank()
	return a, r.err
}

func (a *analysis) addMap(games []game) {
	a.maps++
	a.scored += int64(len(games))
	for _, g := range games {
		for _, s := range g.seats {
			a.overall[s.agent].add(s.result)
		}
	}
	for i := range a.overall {
		a.overall[i].endMap()
	}
	pairs := outcomes(games)
	for _, o := range pairs {
		a.against[o.A][o.B].add(o.Result)
		a.against[o.B][o.A].add(1 - o.Result)
	}
	for _, o := range pairs {
		a.against[o.A][o.B].endMap()
		a.against[o.B][o.A].endMap()
	}
}

// findNash weighs the rated agents, unless the matrix among them has a hole.
func (a *analysis) findNash() {
	a.nash = make([]*float64, len(a.names))
	var rated []int
	for i, rating := range a.ratings {
		if rating.Pool() > 0 {
			rated = append(rated, i)
		}
	}
	payoff := make([][]float64, len(rated))
	for row, i := range rated {
		payoff[row] = make([]float64, len(rated))
		for column, j := range rated {
			if s := &a.against[i][j]; s.games > 0 {
				payoff[row][column] = s.Value() - 0.5
			} else if i != j {
				return
			}
		}
	}
	for row, weight := range metrics.Nash(payoff) {
		a.nash[rated[row]] = new(math.Round(weight*1e6) / 1e6)
	}
}

// rank orders agents by pool and rating. Ties keep the experiment's order, and
// the unrated come last.
func (a *analysis) rank() {
	for i := range a.names {
		a.order = append(a.order, i)
	}
	pool := func(i int) int { return cmp.Or(a.ratings[i].Pool(), math.MaxInt) }
	elo := func(i int) float64 { return *figure(a.ratings[i].Elo(), true) }
	slices.SortStableFunc(a.order, func(i, j int) int {
		return cmp.Or(cmp.Compare(pool(i), pool(j)), cmp.Compare(elo(j), elo(i)))
	})
}

func (a *analysis) summary(m store.Manifest) *Summary {
	s := &Summary{
		Run: m.Run, Name: m.Experiment.Name, Complete: m.Complete,
		Format: m.Experiment.Format, Subject: m.Experiment.Subject, Anchor: m.Experiment.Anchor,
		Games: a.games, Errors: a.errors, ScoredGames: a.scored, Maps: a.maps, ResultsDigest: a.digest,
		Pools: [][]string{}, HeadToHead: []Pairing{},
	}
	for place, i := range a.order {
		result, rating := a.overall[i].estimate(), a.ratings[i]
		s.Standings = append(s.Standings, store.Standing{
			Agent: a.names[i], Games: a.overall[i].games,
			MeanResult: result.Value, ResultLow: result.Low, ResultHigh: result.High,
			Elo: figure(rating.Elo(), rating.Pool() > 0), EloLow: figure(rating.Low()), EloHigh: figure(rating.High()),
			Nash: a.nash[i],
		})
		if pool := rating.Pool(); pool > len(s.Pools) {
			s.Pools = append(s.Pools, []string{a.names[i]})
		} else if pool > 0 {
			s.Pools[pool-1] = append(s.Pools[pool-1], a.names[i])
		}
		for _, j := range a.order[place+1:] {
			if e := a.against[i][j].estimate(); e.Value != nil {
				s.HeadToHead = append(s.HeadToHead, Pairing{a.names[i], a.names[j], Result{a.against[i][j].games, *e.Value, *e.Low, *e.High}})
			}
		}
	}
	s.Warnings = warnings(s, m.Experiment.Maps)
	return s
}
