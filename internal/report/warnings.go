package report

import "fmt"

// fewMaps is the fewest maps at which the intervals' coverage is tested.
const fewMaps = 30

// warnings lists what a reader should know before quoting a summary.
func warnings(s *Summary, plannedMaps int) []string {
	list := []string{}
	warn := func(format string, args ...any) { list = append(list, fmt.Sprintf(format, args...)) }
	if !s.Complete {
		warn("unfinished: these results cover %d of %s", s.Maps, count(plannedMaps, "map"))
	}
	if s.Errors > 0 {
		warn("%s ended in an error; a line-up is not scored on a map where that happened, so %d of %s count",
			count(s.Errors, "game"), s.ScoredGames, count(s.Games, "game"))
	}
	if s.Maps < fewMaps {
		warn("under %d maps: intervals are rough; play more with --maps", fewMaps)
	}
	if len(s.Pools) > 1 {
		warn("%d pools of agents never met: ratings compare only within a pool", len(s.Pools))
	}
	if len(s.Pools) > 0 && s.Standings[0].Nash == nil {
		warn("no Nash weights: they need every pair of agents to have met")
	}
	for _, row := range s.Standings {
		switch {
		case row.Elo == nil:
			warn("%s has no scored game against another agent, and so no rating", row.Agent)
		case row.EloHigh == nil:
			warn("%s won every game, so its rating has only a lower bound", row.Agent)
		case row.EloLow == nil:
			warn("%s lost every game, so its rating has only an upper bound", row.Agent)
		}
	}
	return list
}

func count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
