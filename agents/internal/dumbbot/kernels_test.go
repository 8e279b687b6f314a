package dumbbot

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/base/rng"
	"github.com/marchlands/marchlands/internal/game/grid"
	"github.com/marchlands/marchlands/internal/game/world"
	"github.com/marchlands/marchlands/internal/testkit/position"
	"github.com/marchlands/marchlands/sim"
)

// randomWar writes a position in which A fights the allies B and C, while D keeps
// out of it. With no fog, A can then know its enemies' moves exactly.
func randomWar(dice *rng.Stream) string {
	width, height := dice.Between(5, 30), dice.Between(5, 30)
	marks := strings.Fields("~ ~ ~ = = . . . . . f h m s A. A. Bf B. C. D.")
	sectors := make([]string, width*height)
	for i := range sectors {
		sectors[i] = marks[dice.Intn(len(marks))]
	}
	copy(sectors, strings.Fields("A@ B@ C@ D@ * * * A* A* B* C*"))
	rng.Shuffle(dice, sectors)
	var text strings.Builder
	for row := range slices.Chunk(sectors, width) {
		fmt.Fprintln(&text, strings.Join(row, " "))
	}
	fmt.Fprintf(&text, "\nrule fog false\nrule move.radius %d\nrule move.foreign_cost %d\nwar A B\nwar A C\n", dice.Between(1, 4), dice.Intn(3))
	for _, pair := range [...]string{"B C", "C B", "B D", "D B", "C D", "D C"} {
		fmt.Fprintf(&text, "stance %s allied\n", pair)
	}
	for range 40 {
		if i := dice.Intn(len(sectors)); sectors[i] != "~" {
			for range dice.Between(1, 3) {
				kind := [...]string{"spears", "spears", "rangers", "light_horse", "wagon"}[dice.Intn(5)]
				if kind == "wagon" && sectors[i] == "=" {
					kind = "transport"
				}
				fmt.Fprintf(&text, "%c %s 200 at %d,%d\n", 'A'+dice.Intn(3), kind, i%width, i/width)
			}
		}
	}
	return text.String()
}

// inRandomWars has DumbBots play, and calls check after each of A's turns, so
// that whatever is kept from turn to turn is checked too.
func inRandomWars(t *testing.T, given settings, check func(s scene, p *position.Position)) {
	bots := [...]*bot{newBot(t, given), newBot(t, nil), newBot(t, nil)}
	for seed := range 12 {
		dice := rng.Stream(seed)
		var p *position.Position
		var players []sim.Agent
		for _, b := range bots {
			players = append(players, position.Script(func(v *world.View) {
				s := scene{b, &part.Turn{View: v, OptimalSize: 100}}
				if v.Turn == 1 {
					s.Start(s.Turn)
				}
				s.Evaluate(s.Turn)
				if s.move(); v.Seat == 0 && !t.Failed() {
					check(s, p)
				}
			}))
		}
		p = position.New(t, randomWar(&dice), players...)
		p.Play(6)
	}
}

func heaviest(divisor int, landShare float64) settings {
	given := settings{"depth": maxDepth, "divisor": divisor, "land_share": landShare, "size_square": 100, "size_linear": 1000, "size_constant": 10_000}
	for _, name := range phaseNames {
		given[name+".attack_weight"], given[name+".defence_weight"] = 1000, 1000
		for n := range maxDepth {
			given[fmt.Sprintf("%s.proximity_%d", name, n)] = 10_000
		}
	}
	return given
}

// building gives builds their own weights for every layer, and so much for attack and defence.
func building(attack, defence int) settings {
	given := settings{"build.attack_weight": attack, "build.defence_weight": defence}
	for n := range 10 {
		given[fmt.Sprint("build.proximity_", n)] = 7 + 50*n
	}
	return given
}

func TestFieldsAgreeWithPlainLayers(t *testing.T) {
	for _, given := range []settings{
		// With a land_share of 0 the field is made of stamps.
		nil, {"land_share": 0}, {"land_share": 0, "depth": 2}, heaviest(4, 0), heaviest(4, 1), heaviest(20, 0),
		// A build has the layers of spring, of fall, and of neither.
		building(700, 300), building(600, 400), building(700, 400),
	} {
		inRandomWars(t, given, func(s scene, _ *position.Position) {
			agree := func(p phase, got []int, where grid.Bits) {
				want := s.plainField(s.View, p)
				tolerance := 1 + slices.Max(want)/1e8
				for c := range where.All() {
					if got := s.proximity.whole(got[c]); math.Abs(float64(got)-want[c]) > tolerance {
						t.Fatalf("%s field at cell %d is %d, want %f", phaseNames[p], c, got, want[c])
					}
				}
			}
			towns, moves := s.NewBits(), season(s.Turn.Turn)
			towns.And(s.Own(), s.TownSites)
			agree(moves, s.field, s.Passable)
			agree(disband, s.fieldFor(s.View, disband), s.Passable)
			agree(build, s.fieldFor(s.View, build), towns)
			agree(moves, s.field, s.Passable) // a build may have worked it out again
		})
	}
}

func TestReachCountsAgreeWithEachNationsLegalMoves(t *testing.T) {
	inRandomWars(t, settings{"land_share": 0.1, "militia_competition": 0}, func(s scene, p *position.Position) {
		for c := range s.Passable.All() {
			var armies [3]int
			var threats world.Seats
			for seat, n := range p.Nations[:len(armies)] {
				for i := range n.Armies {
					if a := &n.Armies[i]; !a.Type.IsCarrier() && n.LegalMoves(a).Has(c) {
						armies[seat]++
					}
				}
				if seat != 0 && armies[seat] > 0 && s.Owns(c) {
					threats = threats.With(seat)
				}
			}
			k := &s.reachCounts
			if k.strength.at(c) != armies[0] || k.competition.at(c) != max(armies[1], armies[2]) || k.threats[c] != threats {
				t.Fatalf("cell %d has strength %d, competition %d and threats %b, but armies %v", c, k.strength.at(c), k.competition.at(c), k.threats[c], armies)
			}
		}
	})
}

func TestTownDistancesAgreeWithShortestPaths(t *testing.T) {
	inRandomWars(t, nil, func(s scene, _ *position.Position) {
		entry, want := make([]uint8, s.Cells), make([]int32, s.Cells)
		var goals []world.Cell
		for c := range s.Passable.All() {
			if !s.Closed.Has(c) {
				entry[c] = 1
			}
			if s.TownSites.Has(c) && s.stakeIn(s.View, c) != (stake{}) {
				goals = append(goals, c)
			}
		}
		new(grid.Traveller).Costs(s.Grid, want, entry, goals...)
		for c := range s.Passable.All() {
			got := int32(grid.Unreachable)
			if s.townDistances.reaches(s.View, s.stakes, c) {
				got = s.townDistances.steps[c]
			}
			if got != want[c] {
				t.Fatalf("cell %d is %d steps from a goal, want %d", c, got, want[c])
			}
		}
	})
}

func TestListedMovesAgreeWithSortedValues(t *testing.T) {
	inRandomWars(t, nil, func(s scene, _ *position.Position) {
		if s.Turn.Turn%2 == 0 {
			s.Logistics = make([]int16, s.Cells)
			for c := range s.Logistics {
				s.Logistics[c] = int16(c%201 - 100)
			}
		}
		s.rateMoves(s.Turn)
		for _, a := range s.Armies {
			if a.Type.IsCarrier() {
				continue
			}
			moves := s.LegalMoves(&a)
			var want []int
			for c := range moves.All() {
				want = append(want, withLogistics(s.Turn, c, s.moveValue(c)))
			}
			slices.Sort(want)
			s.newList()
			s.addMoves(s.Grid, moves.Window, a.At)
			next := s.options.best
			for _, value := range slices.Backward(want) {
				if c := world.Cell(s.options.label(next)); next.value() != value || withLogistics(s.Turn, c, s.moveValue(c)) != value {
					t.Fatalf("cell %d comes next at %d, want a value of %d", c, next.value(), value)
				}
				next = s.options.below(next)
			}
		}
	})
}

func TestNoTwoArmiesMoveToOneSectorExceptToStormIt(t *testing.T) {
	inRandomWars(t, nil, func(s scene, _ *position.Position) {
		for _, a := range s.Armies {
			if (a.Order == world.NoOrder) != a.Type.IsCarrier() {
				t.Fatalf("%s have the order %s", a.Type, a.Order)
			}
			for _, other := range s.Armies {
				moves := func(a world.Army) bool { return a.Order.IsMove() && a.Target != a.At && s.CanCapture(&a) }
				if a.ID != other.ID && moves(a) && moves(other) && a.Target == other.Target && (s.Owns(a.Target) || !s.TownSites.Has(a.Target)) {
					t.Fatalf("armies %d and %d both move to cell %d", a.ID, other.ID, a.Target)
				}
			}
		}
	})
}
