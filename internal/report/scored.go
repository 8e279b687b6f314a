package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/marchlands/marchlands/internal/store"
	"github.com/marchlands/marchlands/metrics"
)

// A game is what the statistics need of a stored one.
type game struct {
	seats  []seat
	failed bool
}

type seat struct {
	agent  int // its place in the experiment
	rank   int32
	result float64
}

// lineUp is the same for all games among the same agents, however seated.
func (g game) lineUp() string {
	var agents []int
	for _, s := range g.seats {
		agents = append(agents, s.agent)
	}
	slices.Sort(agents)
	return fmt.Sprint(agents)
}

// outcomes reads each game's ranks as a result between every two of its agents.
func outcomes(games []game) []metrics.Outcome {
	all := make([]metrics.Outcome, 0, len(games))
	for _, g := range games {
		for i, a := range g.seats {
			for _, b := range g.seats[i+1:] {
				if a.agent != b.agent {
					all = append(all, metrics.Outcome{A: a.agent, B: b.agent, Result: float64(1+cmp.Compare(b.rank, a.rank)) / 2})
				}
			}
		}
	}
	return all
}

// A reader streams the games of a run that count, as often as it is asked.
type reader struct {
	run    *store.Run
	agents map[string]int
	// limit ends later passes where the first did, as a live run keeps growing.
	limit int64
	err   error
}

func newReader(run *store.Run, names []string) *reader {
	r := &reader{run: run, agents: map[string]int{}, limit: -1}
	for i, name := range names {
		r.agents[name] = i
	}
	return r
}

// maps yields each map's scored games, and shows every stored game to see if
// that is not nil. It stops early when it sets r.err.
func (r *reader) maps(see func(*store.Record)) iter.Seq[[]game] {
	return func(yield func([]game) bool) {
		var games []game
		var read, current int64
		previous := 0 // games on the map before
		for record, err := range r.run.Games() {
			if read == r.limit {
				break
			}
			var g game
			if err == nil {
				g, err = r.convert(record)
			}
			if err != nil {
				r.err = err
				return
			}
			if see != nil {
				see(record)
			}
			if record.Game.Map != current && len(games) > 0 {
				if !yieldScored(games, yield) {
					return
				}
				previous, games = len(games), games[:0]
			}
			read, current, games = read+1, record.Game.Map, append(games, g)
		}
		r.limit = read
		// A map that was cut short would favour the seats that happened to be played.
		if r.run.Manifest.Complete || len(games) >= previous {
			yieldScored(games, yield)
		}
	}
}

// yieldScored passes on one map's games, less every line-up that had an error
// there: its other games would count one seating without the rest.
func yieldScored(games []game, yield func([]game) bool) bool {
	spoiled := map[string]bool{}
	for _, g := range games {
		if g.failed {
			spoiled[g.lineUp()] = true
		}
	}
	if len(spoiled) > 0 {
		games = slices.DeleteFunc(games, func(g game) bool { return spoiled[g.lineUp()] })
	}
	return len(games) == 0 || yield(games)
}

func (r *reader) convert(record *store.Record) (game, error) {
	g := game{seats: make([]seat, len(record.Seats)), failed: record.Failed()}
	for i, s := range record.Seats {
		agent, known := r.agents[s.Agent]
		if !known {
			return g, fmt.Errorf("game %d in %s has the agent %q, which its manifest does not list", s.Game, r.run.Dir, s.Agent)
		}
		g.seats[i].agent = agent
		if g.failed {
			continue
		}
		if s.Rank == nil || s.Result == nil {
			return g, fmt.Errorf("game %d in %s has neither a result nor an error", s.Game, r.run.Dir)
		}
		g.seats[i].rank, g.seats[i].result = *s.Rank, *s.Result
	}
	return g, nil
}
