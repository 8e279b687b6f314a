package dominion

import (
	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/base/rng"
	"github.com/marchlands/marchlands/internal/game/grid"
	"github.com/marchlands/marchlands/internal/game/world"
	"github.com/marchlands/marchlands/internal/param"
)

// crowding is how an army lowers the desirability of the sector that it goes to.
type crowding uint8

const (
	crowdingOfText crowding = iota
	crowdingOfProgram
)

// tactics fills its slot with algorithms 7 and 10.
type tactics struct {
	part.DefaultTactics
	patrolPercent  int
	patrolsAtHome  bool
	crowding       crowding
	crowdingFactor param.Milli

	desire desirability
	// homes is what patrols that stay at home go by, in place of desirability.
	homes []int
	pick  picker

	counts [counters]int
	// uncrowded is kept only for a replay: the values before any army chose.
	uncrowded []int
}

// DeclareTactics declares Dominion's way of moving armies.
func DeclareTactics(s *param.Set) func() part.Tactics {
	var declared tactics
	s = s.Sub("dominion")
	s.Int(&declared.patrolPercent, "patrol_percent", 10, 0, 100, "share of soldiers that it drafts as patrols: npc_iso (step 3.7)")
	s.Bool(&declared.patrolsAtHome, "patrols_stay_home", false, "whether patrols seek their own people, and not desirability (step 7.3)")
	param.Choice(s, &declared.crowding, "crowding", crowdingOfText, []string{"text", "program"},
		"whether an army divides a sector's desirability by the factor times size/optimal, or by 1 + size/optimal (step 7.2)")
	if declared.crowding == crowdingOfText {
		s.Decimal(&declared.crowdingFactor, "crowding_factor", 2, 0, 100, "the factor in the text's way of crowding (step 7.2)")
	} else {
		s.Unread("crowding_factor", "dominion.crowding is text")
	}
	declared.desire.declare(s)
	return func() part.Tactics {
		m := declared
		return &m
	}
}

func (m *tactics) Start(t *part.Turn) {
	m.pick.start(t.Grid, rng.New(t.Seed, "dominion tactics"))
	m.desire.start(t)
	part.OpenCounters(t.View, counterNames[:]...)
	if m.patrolsAtHome {
		m.homes = grid.Zeroed(m.homes, t.Cells)
	}
}

// Evaluate does nothing: desirability depends on the armies yet to be drafted, so
// Move works it out.
func (*tactics) Evaluate(*part.Turn) {}

// isPatrol reports whether an army was drafted as a patrol, now or earlier.
func isPatrol(a *world.Army) bool { return a.Patrolling || a.Order == world.Patrol }

// Move is algorithm 7.
func (m *tactics) Move(t *part.Turn) {
	// 7.1: value every sector that an army could come to. A replay shows the whole map's.
	var values []int
	if t.Sheet == nil {
		values = m.desire.evaluate(t, rowsInReach(t))
	} else {
		values = m.desire.evaluate(t, rows{0, t.Height})
		m.uncrowded = append(m.uncrowded[:0], values...)
	}

	// 7.2: each army occupies the best sector in reach, leaving it less attractive.
	for i := range t.Armies {
		if a := &t.Armies[i]; a.Order == world.NoOrder && !a.Patrolling {
			to := m.pick.best(t.LegalMoves(a), values)
			part.Must(t.Move(a.ID, to, world.Occupy))
			m.record(t, a, values)
			values[to] = m.crowded(values[to], a.Men, t.OptimalSize)
		}
	}

	// 7.3: each patrol does likewise, and leaves nothing around it for the next.
	if m.patrolsAtHome {
		values = m.peopleAtHome(t)
	}
	for i := range t.Armies {
		if a := &t.Armies[i]; a.Order == world.Patrol || a.Order == world.NoOrder {
			to := m.pick.best(t.LegalMoves(a), values)
			part.Must(t.Move(a.ID, to, world.Patrol))
			m.record(t, a, values)
			values[to] = min(values[to], 0)
			for _, step := range &t.Around {
				values[to+step] = min(values[to+step], 0)
			}
		}
	}
	part.Report(t.View, counterNames[:], m.counts[:])
}

// record counts the order that an army has just chosen by these values, and explains it to a replay.
func (m *tactics) record(t *part.Turn, a *world.Army, values []int) {
	m.counts[counterOf(t, a)]++
	if t.Sheet != nil {
		m.explain(t, a, values)
	}
}

// rowsInReach spans every move, and every retreat after one.
func rowsInReach(t *part.Turn) rows {
	north, south := t.Capital, t.Capital
	for i := range t.Armies {
		north, south = min(north, t.Armies[i].At), max(south, t.Armies[i].At)
	}
	_, top := t.XY(north)
	_, bottom := t.XY(south)
	margin := t.Rules.Move.Radius + 1
	return rows{max(top-margin, 0), min(bottom+margin+1, t.Height)}
}

// crowded returns a sector's value once an army is bound for it. A small army
// never makes it more attractive.
func (m *tactics) crowded(value, men, optimal int) int {
	if m.crowding == crowdingOfProgram {
		return value * optimal / (optimal + men)
	}
	return value * optimal / max(m.crowdingFactor.Of(men), optimal)
}

// peopleAtHome values own sectors by their people, and all others below any of those.
func (m *tactics) peopleAtHome(t *part.Turn) []int {
	for c := range m.homes {
		m.homes[c] = -1
	}
	for c := range t.Own().All() {
		m.homes[c] = int(t.People[c])
	}
	return m.homes
}

// Retreat takes the option that the turn's moves left most desirable.
func (m *tactics) Retreat(_ *part.Turn, _ *world.Army, options []world.Cell) world.Cell {
	best := options[0]
	for _, c := range options[1:] {
		if m.desire.values[c] > m.desire.values[best] {
			best = c
		}
	}
	return best
}
