package sim_test

import (
	"fmt"
	"log"

	"github.com/marchlands/marchlands/agents"
	"github.com/marchlands/marchlands/mapgen"
	"github.com/marchlands/marchlands/sim"
)

// settler sends each army to take land that nobody owns.
type settler struct{}

func (settler) Start(*sim.View) error { return nil }

func (settler) Turn(v *sim.View) error {
	for _, army := range v.Armies() {
		for _, to := range v.LegalMoves(army.ID) {
			if v.Land(to).Owner < 0 {
				if err := v.Occupy(army.ID, to); err != nil {
					return err
				}
				break
			}
		}
	}
	return nil
}

func (settler) Retreat(_ *sim.View, _ sim.ArmyID, options []sim.Sector) (sim.Sector, error) {
	return options[0], nil
}

// An agent of your own plays a built-in one.
func Example() {
	rules, err := sim.NewRules(map[string]any{"turns": 20})
	if err != nil {
		log.Fatal(err)
	}
	generator, err := mapgen.New(nil)
	if err != nil {
		log.Fatal(err)
	}
	land, err := generator.Generate(1)
	if err != nil {
		log.Fatal(err)
	}
	idle, err := agents.Define("idle", nil)
	if err != nil {
		log.Fatal(err)
	}

	var game sim.Game
	if err := game.Play(sim.NewBoard(land, rules), 1, settler{}, idle.New()); err != nil {
		log.Fatal(err)
	}
	end := game.State()
	fmt.Println(end.EndReason(), "after", end.Turn(), "turns")
	fmt.Println("the settler's rank:", end.Rank(0))
	// Output:
	// turn_limit after 20 turns
	// the settler's rank: 1
}

func ExampleRules_Parameters() {
	rules, err := sim.NewRules(map[string]any{"turns": "20"})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range rules.Parameters() {
		if p.Name == "turns" {
			fmt.Println(p.Name, p.Type, p.Default, p.Value)
		}
	}
	// Output: turns int 100 20
}
