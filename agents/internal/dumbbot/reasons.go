package dumbbot

import (
	"fmt"
	"slices"

	"github.com/marchlands/marchlands/agents/internal/part"
	"github.com/marchlands/marchlands/internal/game/overlay"
	"github.com/marchlands/marchlands/internal/game/world"
)

const valueMeasure = "value after strength and competition"

// explainChoice words a choice while its options are still listed: the armies that it
// waits for will list their own. explainOrder then adds what came of it.
func (b *bot) explainChoice(t *part.Turn, a *world.Army, to world.Cell) {
	r := overlay.Reason{Army: a.ID, Chosen: to}
	if earlier := t.Sheet.ReasonOf(a.ID); earlier != nil {
		r.Rule = fmt.Sprintf("It gave up %s to an army that decided first (step 16). ", part.Place(t.View, earlier.Chosen))
	}
	if b.options.byDistance() {
		b.wordDistances(t, a, &r)
	} else {
		b.wordValues(t, a, &r)
	}
	t.Sheet.Explain(r)
}

func (b *bot) wordDistances(t *part.Turn, a *world.Army, r *overlay.Reason) {
	r.Measure, r.Least = "steps to the nearest town of value", true
	for _, o := range b.options.list {
		r.Offer(world.Cell(b.options.label(o)), -o.value())
	}
	steps := int(b.townDistances.steps[r.Chosen])
	r.Rule += fmt.Sprintf("The field here is %d, under %d, so it heads for the nearest town of value (step 18), and chose %s, %s from it",
		b.proximity.whole(b.field[a.At]), b.faintField, part.Place(t.View, r.Chosen), part.Some(steps, "step", "steps")) + wordRank(t, r, steps)
}

func (b *bot) wordValues(t *part.Turn, a *world.Army, r *overlay.Reason) {
	r.Measure = valueMeasure
	r.OfferWindow(t.Grid, b.options.moves, a.At, func(c world.Cell) int { return option(b.rated[c]).value() })
	to, k := r.Chosen, &b.reachCounts
	value := option(b.rated[to]).value()
	r.Rule += fmt.Sprintf("It chose %s, worth %d (field %d, strength %+d, competition %+d)", part.Place(t.View, to), value,
		b.proximity.whole(b.field[to]), b.strengthWeight*k.strength.at(to), -b.competitionWeight*k.competition.at(to))
	r.Rule += wordRank(t, r, value) + part.LogisticsAt(t, to) + b.wordPeak(t, a, r)
}

// wordRank ends a sentence with where the chosen option stood in the list.
func wordRank(t *part.Turn, r *overlay.Reason, value int) string {
	better, _ := r.Standing(value)
	if better == 0 {
		return fmt.Sprintf(", the best of %s.", part.Some(len(r.Options), "open sector", "open sectors"))
	}
	best := r.Best()
	return fmt.Sprintf(", as the dice passed over %s, up to %s at %d (step 11).",
		part.Some(better, "better sector", "better sectors"), part.Place(t.View, best.At), best.Value)
}

// wordPeak says what kept an army from the top of the field in its reach, which is
// where someone who sees only the field expects it to go.
func (b *bot) wordPeak(t *part.Turn, a *world.Army, r *overlay.Reason) string {
	field := func(c world.Cell) int { return b.proximity.whole(b.field[c]) }
	peak := r.Chosen
	for c := range t.LegalMoves(a).All() {
		if field(c) > field(peak) {
			peak = c
		}
	}
	if peak == r.Chosen {
		return ""
	}
	var but string
	switch k, listed := &b.assaults, slices.ContainsFunc(r.Options, func(o overlay.Option) bool { return o.At == peak }); {
	case listed && option(b.rated[peak]).value() > option(b.rated[r.Chosen]).value():
		return "" // the dice passed over it, as wordRank says
	case listed:
		but = fmt.Sprintf("after the same adjustments that is worth only %d", option(b.rated[peak]).value())
	case k.hopeless.Has(peak):
		town := t.TownAt[peak]
		but = fmt.Sprintf("that town takes a force of %d, and only %d is in reach (step 16)", k.lacking[town], k.inReach[town])
	default:
		but = "another army has claimed that sector (step 16)"
	}
	return fmt.Sprintf(" The field is higher at %s, %d, but %s.", part.Place(t.View, peak), field(peak), but)
}

// explainOrder adds to an army's choice the order that came of it, unless that is a plain move.
func (b *bot) explainOrder(t *part.Turn, a *world.Army) {
	switch r := t.Sheet.ReasonOf(a.ID); {
	case a.Order == world.Support:
		r.Rule += fmt.Sprintf(" Another army will be in %s against competition of %d, so it supports that one (step 15).",
			part.Place(t.View, a.Target), b.reachCounts.competition.at(a.Target))
	case a.Order == world.Hold:
		r.Rule += " It stands in the sector that it chose, so it holds (step 13)."
	case a.Target == a.At:
		r.Rule += " It stands in the sector that it chose, and stays to take it (step 13)."
	}
}

// explainLateSupport words step 17. The options are now the neighbours that it compared there.
func (b *bot) explainLateSupport(t *part.Turn, a *world.Army) {
	r := overlay.Reason{Army: a.ID, Measure: valueMeasure, Chosen: a.Target}
	r.OfferWindow(t.Grid, b.plan.supportable(t.View, a), a.At, func(c world.Cell) int { return withLogistics(t, c, b.moveValue(c)) })
	r.Rule = fmt.Sprintf("Having chosen to hold (step 13), it supports %s against competition of %d: at %d, that is the most valuable of %s in need (step 17).",
		part.Place(t.View, a.Target), b.reachCounts.competition.at(a.Target), r.Best().Value, part.Some(len(r.Options), "neighbour", "neighbours"))
	t.Sheet.Explain(r)
}
