package bot

import "github.com/marchlands/marchlands/sim"

// New returns an agent that can play game after game, one at a time.
func (s *Spec) New() sim.Agent { panic("bots cannot be started yet") }
