package schedule

import (
	"math"

	"github.com/marchlands/marchlands/internal/store"
)

// A tally averages the response of a run of points, signed so that less is better.
type tally struct {
	response    func(*store.Record) float64
	sign        float64
	firstPoint  int
	sums, games []float64

	// The line-up in hand, which counts only if none of its games fails.
	sum     float64
	played  int
	spoiled bool
}

func newTally(s store.Search, firstPoint, points int) *tally {
	t := &tally{response: store.Response(s.Response), sign: -1, firstPoint: firstPoint, sums: make([]float64, points), games: make([]float64, points)}
	if s.Goal == store.GoalMin {
		t.sign = 1
	}
	return t
}

func (t *tally) add(record *store.Record) {
	if t.spoiled = t.spoiled || record.Failed(); !t.spoiled {
		t.sum += t.response(record)
	}
	if t.played++; t.played < len(record.Seats) {
		return
	}
	if point := record.Game.Point; point != nil && !t.spoiled {
		t.sums[int(*point)-t.firstPoint] += t.sum
		t.games[int(*point)-t.firstPoint] += float64(t.played)
	}
	t.sum, t.played, t.spoiled = 0, 0, false
}

// losses is infinite for a point with no game that counts.
func (t *tally) losses() []float64 {
	losses := make([]float64, len(t.sums))
	for i := range losses {
		if losses[i] = math.Inf(1); t.games[i] > 0 {
			losses[i] = t.sign * t.sums[i] / t.games[i]
		}
	}
	return losses
}
