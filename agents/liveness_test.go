package agents_test

import (
	"fmt"
	"testing"

	"github.com/marchlands/marchlands/agents"
)

func TestEveryParameterPlaysAtBothEnds(t *testing.T) {
	board, rival := newBoard(t, smallMap, newRules(t, settings{"turns": 30}), 3), define(t, "dominion", settings{"aggressiveness": 90}).New()
	tried := map[string]bool{}
	for _, name := range agents.Names() {
		for _, p := range define(t, name, nil).Parameters() {
			if tried[p.Name] {
				continue
			}
			tried[p.Name] = true
			for _, value := range ends(p) {
				given := settings{p.Name: value}
				play(t, fmt.Sprint(name, given), board, define(t, name, given).New(), rival)
			}
		}
	}
}
