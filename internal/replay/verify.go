package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"

	"github.com/marchlands/marchlands/internal/runner"
	"github.com/marchlands/marchlands/internal/schedule"
	"github.com/marchlands/marchlands/internal/store"
)

// mismatchesKept bounds a report: under other rules every game differs.
const mismatchesKept = 10

// Report is what Verify found.
type Report struct {
	Stored  int64 `json:"stored"`
	Checked int64 `json:"checked"`
	Differ  int64 `json:"differ"`
	// Mismatches has the first few of those that differ.
	Mismatches []*Mismatch `json:"mismatches"`
}

// Verify plays stored games again and compares them: a sample of so many, which
// is the same each time, or all of them if sample is 0.
func (r *Run) Verify(ctx context.Context, sample int64, workers int, progressOut io.Writer) (Report, error) {
	report := Report{Mismatches: []*Mismatch{}}
	for _, err := range r.Games() {
		if err != nil {
			return report, err
		}
		report.Stored++
	}
	if report.Stored == 0 {
		return report, &NoSuchGame{Dir: r.Dir}
	}
	if report.Stored > r.games.Len {
		return report, fmt.Errorf("%s holds %d games, but its manifest describes %d", r.Dir, report.Stored, r.games.Len)
	}
	games := schedule.Batch{Len: report.Stored, Game: r.games.Game}
	if sample > 0 && sample < games.Len {
		chosen := choose(sample, games.Len)
		games = schedule.Batch{Len: sample, Game: func(i int64) schedule.Game { return r.games.Game(chosen[i]) }}
	}

	next, stop := iter.Pull2(r.Games())
	defer stop()
	progress := runner.NewProgress(progressOut, 0, games.Len)
	defer progress.Close()
	check := func(played *store.Record) error {
		for {
			stored, err, ok := next()
			if err != nil {
				return err
			} else if !ok {
				return fmt.Errorf("%s lacks game %d", r.Dir, played.Game.Game)
			} else if stored.Game.Game == played.Game.Game {
				progress.Step()
				report.count(cmp.Or(compare(stored, outcomeOf(played)), compareRows(stored, played)))
				return nil
			}
		}
	}
	for {
		// Errors are games to compare like any other, however many come in a row.
		err := runner.Play(ctx, games.From(report.Checked), workers, check)
		if !errors.Is(err, runner.ErrFailing) {
			return report, err
		}
	}
}

func (r *Report) count(m *Mismatch) {
	r.Checked++
	if m == nil {
		return
	}
	if r.Differ++; r.Differ <= mismatchesKept {
		r.Mismatches = append(r.Mismatches, m)
	}
}

// choose draws n of the numbers below total, in order, by Knuth's selection
// sampling. A fixed stride could fall in step with the schedule and see only one
// line-up.
func choose(n, total int64) []int64 {
	random := rand.New(rand.NewPCG(uint64(n), uint64(total)))
	chosen := make([]int64, 0, n)
	for i := range total {
		if random.Int64N(total-i) < n-int64(len(chosen)) {
			chosen = append(chosen, i)
		}
	}
	return chosen
}
