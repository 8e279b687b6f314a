package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/marchlands/marchlands/internal/analysis/sweep"
	"github.com/marchlands/marchlands/internal/plan/spec"
	doc "github.com/marchlands/marchlands/internal/render/document"
	"github.com/marchlands/marchlands/internal/run/store"
)

// verdict says which setting is best and where, and then what the parameters do.
func (s *sweepPage) verdict() []doc.Block {
	if len(s.summary.Effects) == 0 {
		return []doc.Block{lead("No point has been scored on a whole map, so there is nothing to say yet.")}
	} else if len(s.summary.Top) == 0 {
		none := lead("No setting is named the best: none has scored games under all of its conditions, and the subject's own to set them against.")
		return slices.Concat([]doc.Block{none}, s.mattering(), s.confounded(), s.interacting(), s.idle())
	}
	blocks := s.headline()
	if best := s.summary.Top[0]; s.ChosenBy != "" {
		most := map[string]string{spec.GoalMax: "highest", spec.GoalMin: "lowest"}[s.Goal]
		measure, amount := s.measure(), s.amount(*best.Mean)
		if !s.summary.Crossed && best.Difference != nil {
			measure, amount = "difference in "+measure+" from the subject's own settings", s.change(*best.Difference)
		}
		blocks = []doc.Block{lead("The %s %s was %s, for %s, but being chosen flatters it.", most, measure, amount, s.setting(best.Point, best.Values)), s.notChosen()}
		if !slices.ContainsFunc(s.Points, func(p store.Point) bool { return p.Mean != nil && *p.Mean != *best.Mean }) {
			return []doc.Block{lead("Every point had the same %s, %s.", s.measure(), s.amount(*best.Mean))}
		}
	}
	return slices.Concat(blocks, s.caveats(), s.rivalry(), s.holding(), s.mattering(), s.confounded(), s.interacting(), s.idle())
}

// mattering names the parameters with an effect. A condition's is not the subject's doing, and is left to the tables.
func (s *sweepPage) mattering() []doc.Block {
	var matter []string
	for _, e := range s.summary.Effects {
		if e.Matters && !s.Vary[e.Axis].Condition {
			matter = append(matter, e.Parameter)
		}
	}
	if len(matter) == 0 {
		return nil
	}
	verb := "matters:"
	if len(matter) > 1 {
		verb = "matter. For the strongest,"
	}
	return []doc.Block{say("%s %s %s.", named(matter), verb, s.extremes(s.summary.Effects[0]))}
}

// confounded names the first few groups of parameters whose effects the points cannot separate.
func (s *sweepPage) confounded() (blocks []doc.Block) {
	var told []string
	for _, e := range s.summary.Effects {
		if len(e.ConfoundedWith) == 0 || slices.Contains(told, e.Parameter) {
			continue
		}
		group := append([]string{e.Parameter}, e.ConfoundedWith...)
		told = append(told, group...)
		blocks = append(blocks, say("These points cannot say what %s do to the %s: they move together, so the effect of one may be another's. Add points that vary them apart.", named(group), s.measure()))
	}
	if len(blocks) > mostNamed {
		blocks = append(blocks[:mostNamed], say("The table of effects marks the other parameters that are confounded."))
	}
	return blocks
}

// extremes says where an effect is lowest and highest.
func (s *sweepPage) extremes(e sweep.Effect) string {
	if e.Sobol != nil {
		share := func(index float64) string { return percent(min(index, 1)) }
		return fmt.Sprintf("about %s (%s to %s) of the variance in %s involves it", share(e.Sobol.Total), share(e.Sobol.TotalLow), share(e.Sobol.TotalHigh), s.measure())
	}
	least, most := -1, -1
	for i := range e.Means {
		if e.Height(i) != nil && (least < 0 || *e.Height(i) < *e.Height(least)) {
			least = i
		}
		if e.Height(i) != nil && (most < 0 || *e.Height(i) > *e.Height(most)) {
			most = i
		}
	}
	what, spell := s.measure(), s.amount
	if e.Within {
		what, spell = "difference from own settings", s.change
	}
	at := func(i int) string { return e.Levels[i].Name() + " (" + spell(*e.Height(i)) + ")" }
	return fmt.Sprintf("the %s is lowest at %s and highest at %s", what, at(least), at(most))
}

// interacting says what each parameter's effect is shown to depend on.
func (s *sweepPage) interacting() (blocks []doc.Block) {
	var firsts []string
	partners := map[string][]string{}
	for _, in := range s.summary.Interactions {
		if a, b := in.Parameters[0], in.Parameters[1]; in.Matters {
			if partners[a] = append(partners[a], b); len(partners[a]) == 1 {
				firsts = append(firsts, a)
			}
		}
	}
	var sentences []string
	var args []any
	for _, name := range first(firsts, mostNamed) {
		sentences, args = append(sentences, "What %s does depends on %s."), append(args, doc.Strong(name), named(partners[name]))
	}
	shown := len(slices.Concat(slices.Collect(maps.Values(partners))...))
	switch tested := len(s.summary.Interactions); {
	case tested == 0:
		return nil
	case shown == 0 && tested == 1:
		p := s.summary.Interactions[0].Parameters
		return []doc.Block{say("What %s does is not shown to depend on %s.", doc.Strong(p[0]), doc.Strong(p[1]))}
	case shown == 0:
		return []doc.Block{say("None of the %d interactions tested is shown: the effects may simply add up.", tested)}
	case shown < tested:
		sentences, args = append(sentences, "That is %d of the %d interactions tested."), append(args, shown, tested)
	}
	return []doc.Block{say(strings.Join(sentences, " "), args...)}
}

// idle names the parameters that are not shown to do anything, alone or in an interaction.
func (s *sweepPage) idle() []doc.Block {
	var idle []string
	for _, e := range s.summary.Effects {
		interacts := slices.ContainsFunc(s.summary.Interactions, func(in sweep.Interaction) bool { return in.Matters && slices.Contains(in.Axes[:], e.Axis) })
		// A lone value was compared with no other.
		if !e.Matters && len(e.ConfoundedWith) == 0 && !interacts && !s.Vary[e.Axis].Condition && len(e.Levels) > 1 && !s.isSettled(e.Axis) {
			idle = append(idle, e.Parameter)
		}
	}
	if len(idle) == 0 {
		return nil
	}
	what, several := "effect", "effects"
	if s.hasIndices() {
		what, several = "total Sobol index", "total Sobol indices"
	} else if len(s.Vary) > 1 {
		what, several = "average effect", "average effects"
	}
	how := "it"
	if len(idle) > 1 {
		what, how = several, "they"
	}
	or := "too little for this sweep to show"
	if !s.summary.Factorial && len(s.Vary) > 1 {
		or = "the points or maps may be too few to show it"
	}
	return []doc.Block{say("The %s of %s cannot be told from zero: among the values tried %s may do nothing, or %s.", what, named(idle), how, or)}
}
