package dominion

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/base/rng"
	"github.com/marchlands/marchlands/internal/game/grid"
	"github.com/marchlands/marchlands/internal/game/overlay"
	"github.com/marchlands/marchlands/internal/testkit/games"
	"github.com/marchlands/marchlands/sim"
)

// checked compares desirability with its twin before each turn's moves.
type checked struct {
	*tactics
	t *testing.T
}

func (k checked) Move(t *part.Turn) {
	wanted := rowsInReach(t)
	got, want := k.desire.evaluate(t, wanted), plainDesirability(t, &k.desire.weights)
	agree := func(what string, got []int, in rows) {
		for c, end := in.cells(t.Grid); c < end; c++ {
			if t.Passable.Has(c) && got[c] != want[c] {
				x, y := t.XY(c)
				k.t.Fatalf("turn %d: %s of %d,%d is %d, want %d", t.Turn, what, x, y, got[c], want[c])
			}
		}
	}
	agree("desirability", got, wanted)
	k.tactics.Move(t)
	if t.Sheet != nil {
		k.Draw(t, t.Sheet)
		agree("a replay's desirability", t.Sheet.Desirability, rows{0, t.Height})
	}
}

func TestDesirabilityAgreesWithItsTwinThroughWholeGames(t *testing.T) {
	for name, c := range map[string]struct{ land, rules, agent settings }{
		"defaults":              {},
		"wars that end":         {land: settings{"nations": 4}, agent: settings{"dominion.olive_branch": true, "aggressiveness": 90}},
		"famine":                {rules: settings{"economy.farm_food": 0.05, "economy.town_food": 0, "turns": 25}},
		"tall and shortsighted": {land: settings{"width": 17, "height": 60}, rules: settings{"sight": 1}},
		"islands":               {land: settings{"generator": "islands"}},
		"a settled start":       {rules: settings{"start.kind": "settled", "turns": 40}},
		"no fog":                {rules: settings{"fog": false, "turns": 40}},
		"other weights": {agent: settings{
			"dominion.town_value": 30, "dominion.own_land_scale": 0.3, "dominion.value_divisor": 3,
			"dominion.people_per_point": 7, "dominion.capital_factor": 0, "dominion.enemy_neighbour_value": 4,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			nations, _ := c.land["nations"].(int)
			var agents []sim.Agent
			var players []*Player
			for range max(nations, 2) {
				p := newPlayer(t, c.agent)
				players = append(players, p)
				p.parts.Tactics = checked{p.parts.Tactics.(*tactics), t}
				agents = append(agents, seat(p, (*Player).Play))
			}
			play := func() {
				for seed := range uint64(2) {
					if err := new(sim.Game).Play(games.Board(t, c.land, c.rules, seed), seed, agents...); err != nil {
						t.Fatal(err)
					}
				}
			}
			play()
			for _, p := range players {
				p.Watch(new(overlay.Sheet))
			}
			play()
		})
	}
}

func TestSpillAgreesWithItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := grid.New(rapid.IntRange(1, 20).Draw(t, "width"), rapid.IntRange(1, 20).Draw(t, "height"))
		dice := rng.Stream(rapid.Uint64().Draw(t, "seed"))
		visible := slices.Clone(g.Inside)
		visible[dice.Intn(len(visible))] &= dice.Uint64()
		var s spill
		s.start(g)
		for range 4 {
			// Few changes are drawn as squares, and many as diagonals.
			for range dice.Intn(2*g.Width*g.Height + 1) {
				s.set(g.At(dice.Intn(g.Width), dice.Intn(g.Height)), dice.Between(0, min(g.Width, g.Height)+1), visible)
			}
			s.flush()
			got, want, zeros := make([]int, g.Cells), make([]int, g.Cells), make([]int32, g.Cells)
			s.addUp(got, rows{0, g.Height}, zeros, 0)
			for c := range g.Inside.All() {
				base := int(s.peaks[c].Base)
				if want[c] += base * base; visible.Has(c) {
					plainSpill(g, want, c, base)
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestRatiosAgreeWithDivision(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, numerator := rapid.IntRange(0, 1<<17).Draw(t, "n"), rapid.IntRange(0, 1<<45).Draw(t, "numerator")
		denominator := rapid.IntRange(1, 1<<46).Draw(t, "denominator")
		if got, want := newRatio(numerator, denominator).of(n), n*numerator/denominator; got != want {
			t.Fatalf("ratio gives %d, want %d", got, want)
		}
	})
}

func TestPickerAgreesWithItsTwin(t *testing.T) {
	g := grid.New(9, 9)
	rapid.Check(t, func(t *rapid.T) {
		dice := rng.Stream(rapid.Uint64().Draw(t, "seed"))
		values, spread := make([]int, g.Cells), rapid.IntRange(1, 30).Draw(t, "spread")
		for c := range values {
			values[c] = dice.Intn(spread) - 1
		}
		some := grid.Window{Lo: rapid.Uint64().Draw(t, "lo"), Hi: rapid.Uint64().Draw(t, "hi")}
		reach := grid.Reach{Start: g.At(4, 4), Window: some.And(g.Window(g.Inside, g.At(4, 4))).Or(grid.Square(0))}

		var ties []grid.Cell
		for c := range g.Each(reach.Window, reach.Start) {
			if len(ties) == 0 || values[c] > values[ties[0]] {
				ties = []grid.Cell{c}
			} else if values[c] == values[ties[0]] {
				ties = append(ties, c)
			}
		}
		var p picker
		p.start(g, dice)
		if got := p.best(&reach, values); !slices.Contains(ties, got) {
			t.Fatalf("got cell %d, want one of %d", got, ties)
		}
	})
}

func TestPickerFavoursNoneOfEqualSectors(t *testing.T) {
	g := grid.New(9, 9)
	reach, values := grid.Reach{Start: g.At(4, 4), Window: grid.Square(4)}, make([]int, g.Cells)
	var p picker
	picks := map[grid.Cell]int{}
	for game := range 810 {
		p.start(g, rng.New(uint64(game), "ties"))
		for range 40 {
			picks[p.best(&reach, values)]++
		}
	}
	for c := range g.Inside.All() {
		if picks[c] < 300 || picks[c] > 500 { // 400, give or take 5 standard deviations
			t.Errorf("cell %d was picked %d times, want about 400", c, picks[c])
		}
	}
}
