package present

import (
	"cmp"
	"slices"

	doc "github.com/marchlands/marchlands/internal/document"
	"github.com/marchlands/marchlands/internal/store"
)

// mostPairings keeps the page small: 1,000 agents make half a million.
const mostPairings = 200

func (t *tournament) headToHead() []doc.Block {
	if len(t.HeadToHead) == 0 {
		return nil
	}
	list := table([]string{"agent", "against"}, "games", "result", "95% interval")
	for _, p := range first(t.HeadToHead, mostPairings) {
		if p.Opponent == t.Subject {
			p.Agent, p.Opponent, p.Result = p.Opponent, p.Agent, reversed(p.Result)
		}
		list.Rows = append(list.Rows, cells(p.Agent, p.Opponent, number(p.Games), share(p.MeanResult), shareInterval(&p.ResultLow, &p.ResultHigh)))
	}
	summary := "Every pairing, with its interval"
	if len(t.HeadToHead) > mostPairings {
		summary = "The first " + number(mostPairings) + " of " + count(len(t.HeadToHead), "pairing") + "; summary.json has them all"
	}
	pairings := folded(summary, list)
	if len(list.Rows) < len(t.Standings) && len(list.Rows) <= mostRows { // too few to fill the matrix
		pairings = list
	}
	return slices.Concat(t.cycles(), t.nash(), []doc.Block{t.matrixFigure(), pairings})
}

func (t *tournament) cycles() []doc.Block {
	if t.Subject != "" || len(t.Standings) < 3 {
		return nil
	}
	if len(t.Cycles) == 0 {
		return []doc.Block{say("No cycle was found, in which one agent beats a second, the second a third, and the third the first.")}
	}
	var rings doc.List
	for _, c := range t.Cycles {
		var links []doc.Text
		for i, agent := range c.Agents {
			links = append(links, doc.Textf("%s scored %s against %s", doc.Strong(agent), share(c.Results[i]), c.Agents[(i+1)%len(c.Agents)]))
		}
		certainty := "At least one link may be chance."
		if c.Real {
			certainty = "Every link's interval lies above one half."
		}
		rings = append(rings, doc.Textf("%s. %s", series(links), certainty))
	}
	return []doc.Block{say("Some results run in a cycle, which no single rating can express:"), rings}
}

func (t *tournament) nash() []doc.Block {
	mix := slices.DeleteFunc(slices.Clone(t.Standings), func(row store.Standing) bool { return row.Nash == nil || *row.Nash < 0.005 })
	if len(mix) == 0 || len(t.Standings) < 3 {
		return nil
	}
	if len(mix) == 1 {
		return []doc.Block{say("All the Nash weight is on %s: in these games no agent outscored it head to head.", doc.Strong(mix[0].Agent))}
	}
	slices.SortStableFunc(mix, func(a, b store.Standing) int { return cmp.Compare(*b.Nash, *a.Nash) })
	var parts []doc.Text
	for _, row := range first(mix, mostNamed) {
		parts = append(parts, doc.Textf("%s %s", percent(*row.Nash), doc.Strong(row.Agent)))
	}
	if len(mix) > mostNamed {
		parts = append(parts, doc.Plain(count(len(mix)-mostNamed, "other")))
	}
	return []doc.Block{say("The Nash weights are the mix of agents that no single one outscored: %s. They have no intervals, "+
		"and swing when results are close.", series(parts))}
}
