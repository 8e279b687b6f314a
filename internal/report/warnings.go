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
	for _, first := range outclassed(s) {
		warn("the agents from %s down lost every game to those above, so the gap in Elo may be any amount wider", first)
	}
	return list
}

// outclassed finds where a pool splits into two groups, of which the lower never
// scored against the upper, and names the first agent of the lower. Groups of
// one are left to their one-sided bounds.
func outclassed(s *Summary) (firsts []string) {
	place := map[string]int{}
	for i, row := range s.Standings {
		place[row.Agent] = i
	}
	// lowest is, for each agent, the lowest place that scored against it.
	lowest := map[string]int{}
	for _, p := range s.HeadToHead {
		if p.MeanResult < 1 {
			lowest[p.Agent] = max(lowest[p.Agent], place[p.Opponent])
		}
	}
	for _, pool := range s.Pools {
		reach := 0
		for i, agent := range pool {
			if i >= 2 && i <= len(pool)-2 && reach < place[agent] {
				firsts = append(firsts, agent)
			}
			reach = max(reach, lowest[agent])
		}
	}
	return firsts
}

func count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
