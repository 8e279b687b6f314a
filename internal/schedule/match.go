package schedule

import (
	"fmt"

	"github.com/marchlands/marchlands/internal/experiment"
	"github.com/marchlands/marchlands/internal/store"
	"github.com/marchlands/marchlands/metrics"
)

// Match plays pairs of games until its test decides. The test sees them in
// schedule order, so it stops at the same game however they were played.
type Match struct {
	fixed
	test     metrics.SPRT
	counts   [5]int64
	decision metrics.Decision

	// The subject's points on the current map, which an error spoils.
	points  float64
	spoiled bool
}

func newMatch(e *experiment.Experiment) *Match {
	test, _ := metrics.NewSPRT(e.SPRT.Elo[0], e.SPRT.Elo[1], e.SPRT.Alpha, e.SPRT.Beta) // checked with the experiment
	return &Match{fixed: fixed{games: gauntlet(e)}, test: test, decision: metrics.Undecided}
}

// Ahead returns the games up to the cap, or none once the test has decided.
func (m *Match) Ahead() Batch {
	if m.decision != metrics.Undecided {
		return Batch{}
	}
	return m.fixed.Ahead()
}

// See tests after each pair.
func (m *Match) See(record *store.Record) bool {
	m.spoiled = m.spoiled || record.Failed()
	for _, seat := range record.Seats {
		if seat.IsSubject && seat.Result != nil {
			m.points += *seat.Result
		}
	}
	if m.seen++; m.seen%2 == 1 {
		return true
	}
	if !m.spoiled {
		m.counts[int(2*m.points)]++
		m.decision = m.test.Decide(m.counts)
	}
	m.points, m.spoiled = 0, false
	return m.decision == metrics.Undecided
}

// Decision is the verdict so far.
func (m *Match) Decision() metrics.Decision { return m.decision }

// Status says where the test stands.
func (m *Match) Status() string {
	lower, upper := m.test.Bounds()
	return fmt.Sprintf("LLR %.2f (%.2f, %.2f)", m.test.LLR(m.counts), lower, upper)
}
