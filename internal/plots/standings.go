package plots

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	mostStandings            = 60
	standingHeight vg.Length = 17
	panelWidth     vg.Length = 185
	panelGap       vg.Length = 22
	axisHeight     vg.Length = 30
)

// Standing is one row of the standings figure.
type Standing struct {
	Agent
	Result, Elo Estimate
}

// Standings draws each agent's mean result and rating, with their intervals,
// in the order given.
func Standings(rows []Standing, caption string) Figure {
	var agents []Agent
	var results, ratings []Estimate
	for _, row := range rows[:min(len(rows), mostStandings)] {
		agents, results, ratings = append(agents, row.Agent), append(results, row.Result), append(ratings, row.Elo)
	}
	names := namesWidth(agents)
	return Figure{
		title:   firstOf("Standings", len(agents), len(rows)),
		caption: caption + " Bars are 95% intervals.",
		width:   names + 2*panelWidth + panelGap,
		height:  vg.Length(len(agents))*standingHeight + axisHeight,
		body: func(s sheet) {
			s.drawNames(agents, s.Max.Y, standingHeight)
			panel := s.Canvas
			panel.Min.X += names
			panel.Max.X = panel.Min.X + panelWidth
			forest{agents, results, 0.5}.draw(panel, "Mean result", 0, 1, 0.25)

			panel.Min.X, panel.Max.X = panel.Max.X+panelGap, panel.Max.X+panelGap+panelWidth
			least, most, step := eloAxis(ratings)
			forest{agents, ratings, 0}.draw(panel, "Elo rating", least, most, step)
		},
		data: func(yield func([]string) bool) {
			more := yield([]string{"agent", "mean_result", "result_low", "result_high", "elo", "elo_low", "elo_high"})
			for _, row := range rows {
				more = more && yield(slices.Concat([]string{csvText(row.Name)}, row.Result.csv(), row.Elo.csv()))
			}
		},
	}
}

// eloAxis spans 0 and every estimate in a few round steps, with room for arrows.
func eloAxis(ratings []Estimate) (least, most, step float64) {
	least, most = -1, 1
	for _, e := range ratings {
		for _, v := range []*float64{e.Value, e.Low, e.High} {
			if v != nil {
				least, most = min(least, *v), max(most, *v)
			}
		}
	}
	span := most - least
	step = math.Pow(10, math.Floor(math.Log10(span/6)))
	for _, multiple := range []float64{1, 2, 5, 10} {
		if span/(step*multiple) <= 6 {
			step *= multiple
			break
		}
	}
	return least - span/12, most + span/12, step
}

// A forest plots one estimate a row, against a line at an even result.
type forest struct {
	agents    []Agent
	estimates []Estimate
	even      float64
}

func (f forest) draw(c draw.Canvas, name string, least, most, step float64) {
	var ticks plot.ConstantTicks
	for i := int(math.Ceil(least / step)); float64(i)*step <= most; i++ {
		v := float64(i) * step
		ticks = append(ticks, plot.Tick{Value: v, Label: strconv.FormatFloat(v, 'g', 6, 64)})
	}
	p := newPlot()
	p.Add(f)
	p.HideY()
	p.X.Min, p.X.Max, p.X.Label.Text, p.X.Tick.Marker = least, most, name, ticks
	p.Y.Min, p.Y.Max = 0, 1
	p.Draw(c)
}

// Plot implements plot.Plotter. Rows hang from the top, level with their names.
func (f forest) Plot(c draw.Canvas, p *plot.Plot) {
	x, _ := p.Transforms(&c)
	for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
		line := draw.LineStyle{Color: faint, Width: 0.5}
		if tick.Value == f.even {
			line.Color = muted
		}
		c.StrokeLine2(line, x(tick.Value), c.Min.Y, x(tick.Value), c.Max.Y)
	}
	for i, e := range f.estimates {
		if e.Value == nil {
			continue
		}
		y := c.Max.Y - (vg.Length(i)+0.5)*standingHeight
		line := draw.LineStyle{Color: f.agents[i].colour, Width: 1.3}
		whisker := func(end *float64, edge, inward vg.Length) {
			if end != nil {
				c.StrokeLines(line, []vg.Point{{X: x(*e.Value), Y: y}, {X: x(*end), Y: y}},
					[]vg.Point{{X: x(*end), Y: y - 3.5}, {X: x(*end), Y: y + 3.5}})
				return
			}
			// An open end runs to the edge and points beyond it.
			c.StrokeLine2(line, x(*e.Value), y, edge+inward, y)
			c.FillPolygon(line.Color, []vg.Point{{X: edge, Y: y}, {X: edge + inward, Y: y + 3}, {X: edge + inward, Y: y - 3}})
		}
		if e.Low != nil || e.High != nil {
			whisker(e.Low, c.Min.X, 6)
			whisker(e.High, c.Max.X, -6)
		}
		dot(c, line.Color, vg.Point{X: x(*e.Value), Y: y})
	}
}
