package report

import (
	"fmt"
	"slices"

	"github.com/marchlands/marchlands/internal/analysis/sweep"
	"github.com/marchlands/marchlands/internal/base/words"
	"github.com/marchlands/marchlands/internal/param"
	"github.com/marchlands/marchlands/internal/plan/design"
	doc "github.com/marchlands/marchlands/internal/render/document"
	"github.com/marchlands/marchlands/internal/render/plots"
)

// These bound a figure of main effects. More levels than mostBars get a band.
const mostPanels, mostDots, mostBars = 24, 1000, 12

func (s *sweepPage) caption(more string) string {
	return fmt.Sprintf("%s on the same %s. %s", words.Count(s.summary.PointCount, "point"), words.Count(s.Maps, "map"), more)
}

func (s *sweepPage) effects() []doc.Block {
	all := s.summary.Effects
	if len(all) == 1 {
		return []doc.Block{
			s.show("effect", "The "+s.measure()+" at each value of "+all[0].Parameter+", with 95% intervals", s.effectFigure(all[0])),
			s.levelTable(all[0]),
			note("Every point played the same maps as the subject's own settings, so \"vs own\" is a difference taken map by map."),
		}
	}
	figure := plots.Curves{Title: "Main effects", Caption: s.caption("Each panel averages over all else that varied. Differences are taken map by map from the value whose point lies on the line, with 95% intervals.")}
	if s.summary.Design == design.Listed && !s.summary.Factorial {
		figure.Caption += " The points were listed, so one parameter's curve may show another's effect."
	}
	if len(all) > mostPanels {
		figure.Title += fmt.Sprintf(": the first %d of %d", mostPanels, len(all))
	}
	var tables []doc.Block
	for i, e := range all {
		if tables = append(tables, s.levelTable(e)); i < mostPanels {
			panel := s.differencePanel(e.Axis, e.Levels, e.Base)
			panel.Series = []plots.Series{seriesOf(e.Levels, func(level int) plots.Estimate { return changeOf(e.Differences[level]) })}
			if s.Vary[e.Axis].Numeric() && len(e.Levels) <= mostBars {
				panel.Series[0].Style = plots.Joined
			}
			figure.Panels = append(figure.Panels, panel)
		}
	}
	blocks := []doc.Block{s.show("main_effects", "The difference in "+s.measure()+" at each value of each parameter, with 95% intervals", figure.Figure())}
	if !s.hasIndices() {
		blocks = append(blocks, s.effectTable(), note("Swing is a parameter's highest mean less its lowest; noise alone gives some. "+
			"It matters if p, corrected for testing them all, is under 0.05. One that helps as often as it hurts shows only in an interaction."))
	}
	if slices.ContainsFunc(all, func(e sweep.Effect) bool { return e.Within }) {
		blocks = append(blocks, note("The settings played under different conditions, so their levels and swings go by the difference from own settings, in place of the mean."))
	}
	if !s.summary.Factorial {
		blocks = append(blocks, note("Neighbouring values share a bin. Its interval also allows for which values of the other parameters fell in it."))
	}
	return append(blocks, doc.Details{Summary: "The means of each parameter", Blocks: tables})
}

// effectFigure is for a sweep of one parameter.
func (s *sweepPage) effectFigure(e sweep.Effect) plots.Figure {
	a, title := s.Vary[e.Axis], s.labelOf(s.Subject)+" by "+s.labelOf(e.Parameter)
	difference := plots.Axis{Label: "Difference from own settings"}
	if !a.Numeric() {
		return plots.Intervals{
			Title: title, Caption: s.caption("Bars are 95% intervals; lines mark the subject's own settings."), RowName: "value", Rows: s.labels(e.Axis, e.Levels),
			Panels: []plots.IntervalPanel{
				{Axis: s.responseAxis(), Reference: s.Reference.Mean, At: func(row, _ int) plots.Estimate { return meanOf(e.Means[row]) }},
				{Axis: difference, Reference: new(0.0), At: func(row, _ int) plots.Estimate { return differenceOf(e.Means[row]) }},
			},
		}.Figure()
	}
	mean := s.panel(e.Axis, e.Levels, s.responseAxis(), seriesOf(e.Levels, func(level int) plots.Estimate { return meanOf(e.Means[level]) }))
	paired := s.panel(e.Axis, e.Levels, difference, seriesOf(e.Levels, func(level int) plots.Estimate { return differenceOf(e.Means[level]) }))
	if paired.YRules = []plots.Rule{{At: 0}}; s.Reference.Mean != nil {
		mean.YRules = []plots.Rule{{At: *s.Reference.Mean, Label: "own settings"}}
	}
	if len(e.Levels) < len(s.Points) && len(s.Points) <= mostDots {
		dots := plots.Series{Agent: plots.Agent{Name: "single points"}, Style: plots.Scatter}
		for _, p := range s.Points {
			dots.Points = append(dots.Points, plots.Point{X: p.Values[0].(float64), Estimate: plots.Estimate{Value: p.Mean}})
		}
		mean.Series = append(mean.Series, dots)
	}
	return plots.Curves{Title: title, Caption: s.caption("Bands are 95% intervals."), Panels: []plots.CurvePanel{mean, paired}}.Figure()
}

// own finds the level that holds a parameter's own setting, or gives -1.
func (s *sweepPage) own(axis int, levels []sweep.Level) int {
	if s.Vary[axis].Condition {
		return -1
	}
	return sweep.LevelOf(levels, s.Vary[axis].Default)
}

func (s *sweepPage) labels(axis int, levels []sweep.Level) []plots.Agent {
	labels := make([]plots.Agent, len(levels))
	for i, l := range levels {
		if labels[i].Name = l.Name(); l.From == l.To && i == s.own(axis, levels) {
			labels[i].Name = s.labelOf(labels[i].Name) + " (own)"
		}
	}
	return labels
}

func seriesOf(levels []sweep.Level, at func(level int) plots.Estimate) (line plots.Series) {
	for i, l := range levels {
		x, numeric := l.Value.(float64)
		if !numeric {
			x = float64(i)
		}
		if !numeric || len(levels) == 1 {
			line.Style = plots.ErrorBars
		}
		line.Points = append(line.Points, plots.Point{X: x, Estimate: at(i)})
	}
	return line
}

// differencePanel is for differences from one level of a parameter.
func (s *sweepPage) differencePanel(axis int, levels []sweep.Level, base int) plots.CurvePanel {
	p := s.panel(axis, levels, plots.Axis{Label: "Difference in " + s.responseOr(s.measure())})
	// The base's own mark shows where the differences start, and a rule there would strike through it.
	if p.YRules = []plots.Rule{{At: 0}}; s.own(axis, levels) == base && levels[base].From == levels[base].To {
		p.XRules = nil
	}
	return p
}

// panel sets series against a parameter, with its own setting marked if that was in reach.
func (s *sweepPage) panel(axis int, levels []sweep.Level, y plots.Axis, series ...plots.Series) plots.CurvePanel {
	a := s.Vary[axis]
	p := plots.CurvePanel{X: plots.Axis{Label: a.Parameter}, Y: y, Series: series}
	if !a.Numeric() {
		for _, label := range s.labels(axis, levels) {
			p.X.Categories = append(p.X.Categories, label.Name)
		}
		return p
	}
	p.X.Log, p.X.Whole = a.Scale == design.Log, a.Type == param.TypeInt
	p.X.Round = slices.ContainsFunc(levels, func(l sweep.Level) bool { return l.From != l.To })
	least, most := levels[0].From.(float64), levels[len(levels)-1].To.(float64)
	if a.From != nil {
		least, most = min(least, *a.From), max(most, *a.To)
	}
	if own, ok := a.Default.(float64); ok && !a.Condition && least <= own && own <= most {
		p.XRules = []plots.Rule{{At: own, Label: "own: " + param.Format(own)}}
	}
	return p
}
