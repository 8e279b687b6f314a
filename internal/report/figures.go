package report

import (
	"fmt"

	"github.com/marchlands/marchlands/internal/plots"
	"github.com/marchlands/marchlands/internal/store"
)

func savePlots(run *store.Run, a *analysis, s *Summary) error {
	coloured := plots.Agents(a.names)
	var agents []plots.Agent
	var rows []plots.Standing
	for place, row := range s.Standings {
		agents = append(agents, coloured[a.order[place]])
		rows = append(rows, plots.Standing{
			Agent:  agents[place],
			Result: plots.Estimate{Value: row.MeanResult, Low: row.ResultLow, High: row.ResultHigh},
			Elo:    plots.Estimate{Value: row.Elo, Low: row.EloLow, High: row.EloHigh},
		})
	}
	evidence := fmt.Sprintf("%s on %s.", count(s.ScoredGames, "game"), count(s.Maps, "map"))
	caption := evidence
	if len(s.Pools) > 1 {
		caption += fmt.Sprintf(" Each of %d pools is rated apart.", len(s.Pools))
	}
	if err := plots.Standings(rows, caption).Save("plots/standings", run.WriteFile); err != nil {
		return err
	}
	result := func(row, column int) plots.Estimate { return a.against[a.order[row]][a.order[column]].estimate() }
	return plots.HeadToHead(agents, result, evidence).Save("plots/head_to_head", run.WriteFile)
}
