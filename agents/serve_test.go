package agents_test

import (
	"log"
	"os"

	"github.com/marchlands/marchlands/agents"
	"github.com/marchlands/marchlands/sim"
)

// settler sets a tax, and sends each army to take land that nobody owns.
type settler struct{ tax int }

func (settler) Start(*sim.View) error { return nil }

func (s settler) Turn(v *sim.View) error {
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
	return v.SetTax(s.tax)
}

func (settler) Retreat(_ *sim.View, _ sim.ArmyID, options []sim.Sector) (sim.Sector, error) {
	return options[0], nil
}

// This is a whole bot. In an experiment, it is command = ["./settler"], with
// params.tax = 20.
func ExampleServe() {
	err := agents.Serve(os.Stdin, os.Stdout, func(params map[string]any, _ []string) (sim.Agent, error) {
		tax, _ := params["tax"].(float64)
		return settler{tax: int(tax)}, nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
