package agents_test

import (
	"fmt"
	"log"

	"github.com/marchlands/marchlands/agents"
	"github.com/marchlands/marchlands/mapgen"
	"github.com/marchlands/marchlands/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleDefine() {
	bold := must(agents.Define("dominion", map[string]any{"aggressiveness": 80, "recruit": "wesnoth"}))
	idle := must(agents.Define("idle", nil))
	board := sim.NewBoard(must(must(mapgen.New(nil)).Generate(1)), must(sim.NewRules(nil)))

	var game sim.Game
	if err := game.Play(board, 1, bold.New(), idle.New()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.State().Winner())
	// Output: 0 true
}
