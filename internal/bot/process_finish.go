package bot

import "github.com/marchlands/marchlands/sim"

// Finish tells an agent that its game is over, if it cares to know: a bot gives
// back its process. After an error, whoever's it was, it is shown no position.
func Finish(agent sim.Agent, end *sim.State, err error) {
	if a, ok := agent.(interface{ Finish(*sim.State) }); ok {
		if err != nil {
			end = nil
		}
		a.Finish(end)
	}
}
